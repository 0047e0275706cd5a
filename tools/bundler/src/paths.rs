//! Points a crate's paths at the modules that crates become.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proc_macro2::TokenTree;

use crate::imports::{self, Leaf};
use crate::syntax::{first, places, At};
use crate::text::{Edit, Text};

/// Every inlined crate is a module in this one.
pub const BUNDLED: &str = "__bundled";
/// What `crate` becomes in an exported macro. Every module imports its own crate by this name.
pub const CALLER: &str = "__caller";

/// Exported macros land in the root of the bundle, so they need names of their own there.
pub fn unique_macro_name(module: &str, name: &str) -> String {
    format!("__{module}_{name}")
}

pub fn crate_path(module: &str) -> String {
    format!("crate::{BUNDLED}::{module}")
}

/// The braces of the module that holds the inlined crates.
pub fn wrapper(bundle: &[TokenTree]) -> Option<At<'_>> {
    places(bundle).find(|at| at.module_keyword().is_some() && at.previous().is(BUNDLED))
}

pub struct Renaming {
    /// The module that this crate becomes; `None` for the solution, which stays the root.
    pub own_module: Option<String>,
    pub edition: u16,
    /// The new path for each name of another crate.
    pub crates: BTreeMap<String, String>,
    /// The new path of the crate of each macro that is in scope without an import.
    pub macros: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Rewritten {
    pub edits: Vec<Edit>,
    /// The new paths of the crates that were named.
    pub used: BTreeSet<String>,
    /// Whether an exported macro says `crate`, which means the crate that calls it.
    pub names_caller: bool,
    /// Where each module's closing brace stands.
    pub module_ends: Vec<usize>,
}

/// Where an identifier stands with respect to a `use`.
#[derive(Clone, Copy, PartialEq)]
enum Import {
    Outside,
    /// It may be the first segment of a path, as `a` and `b` are in `use {a::x, b}`.
    AtRoot,
    /// It is in braces after a path, as `b` is in `use a::{b}`.
    AfterPrefix,
}

#[derive(Clone)]
struct Scope {
    import: Import,
    in_exported_macro: bool,
    /// How many modules deep the code is. In a macro that is unknown, since the code may be moved.
    depth: Option<usize>,
    /// Names of crates and of their macros that mean something else here.
    shadowed: Vec<String>,
}

impl Scope {
    fn shadows(&self, name: &str) -> bool {
        self.shadowed.iter().any(|shadowed| shadowed == name)
    }

    /// The shortest path from here to the root of the crate that becomes `module`.
    fn path_to_root(&self, module: &str) -> String {
        match self.depth {
            Some(0) => "self".to_owned(),
            Some(depth @ 1..=3) => vec!["super"; depth].join("::"),
            _ => crate_path(module),
        }
    }
}

impl Renaming {
    pub fn rewrite(&self, tokens: &[TokenTree]) -> Rewritten {
        let scope = Scope {
            import: Import::Outside,
            in_exported_macro: false,
            depth: Some(0),
            shadowed: Vec::new(),
        };
        let mut rewriter = Rewriter {
            renaming: self,
            out: Rewritten::default(),
        };
        rewriter.walk(tokens, scope);
        rewriter.out
    }

    /// Whether a bundle may need the name. An old submission has such names for the same reason.
    fn is_reserved(&self, name: &str) -> bool {
        if !name.starts_with("__") {
            return false;
        }
        let is_a_macros = |krate: &String| name.starts_with(&unique_macro_name(krate, ""));
        name.starts_with(BUNDLED) || name.starts_with(CALLER) || self.crates.keys().any(is_a_macros)
    }
}

struct Rewriter<'a> {
    renaming: &'a Renaming,
    out: Rewritten,
}

impl Rewriter<'_> {
    fn walk(&mut self, tokens: &[TokenTree], mut scope: Scope) {
        let Renaming { crates, macros, .. } = self.renaming;
        for name in local_names(tokens) {
            if crates.contains_key(&name) || macros.contains_key(&name) {
                scope.shadowed.push(name);
            }
        }
        let outer_import = scope.import;
        for at in places(tokens) {
            if at.starts_import() {
                scope.import = Import::AtRoot;
                self.offer_hidden_crates(at);
            } else if at.is_punct(';') {
                scope.import = outer_import;
            } else if let Some(brackets) = at.attribute() {
                self.rewrite_macro_attribute(at, brackets);
            } else if at.is_crate_visibility() {
                self.narrow_visibility(at, &scope);
            } else if at.group().is_some() {
                if at.module_keyword().is_some() {
                    self.out.module_ends.push(at.inner_range().end);
                }
                self.walk(&at.content(), enter(at, scope.clone()));
            } else if let Some(name) = at.name() {
                self.rewrite_identifier(at, &name, &scope);
            }
        }
    }

    fn replace(&mut self, range: Range<usize>, code: impl Into<Text>) {
        self.out.edits.push((range, code.into()));
    }

    /// Keeps what is `pub(crate)` inside the crate's module.
    fn narrow_visibility(&mut self, group: At<'_>, scope: &Scope) {
        let Some(module) = &self.renaming.own_module else {
            return;
        };
        // An exported macro writes code for another crate.
        if scope.in_exported_macro {
            return;
        }
        let root = scope.path_to_root(module);
        if root.contains("::") {
            self.replace(group.range(), format!("(in {root})"));
        } else {
            self.replace(group.range(), format!("({root})"));
        }
    }

    /// An import with a crate's name hides the crate only if it is a module or a type, which we
    /// cannot tell. So a glob beside it offers the crates too: a glob gives way to an import.
    fn offer_hidden_crates(&mut self, keyword: At<'_>) {
        let Some(import) = imports::at(keyword) else {
            return;
        };
        let names = import.leaves.iter().filter_map(imported_name);
        let paths = names.filter_map(|name| self.renaming.crates.get(name));
        let inlined = Vec::from_iter(paths.filter(|path| path.contains(BUNDLED)).cloned());
        if inlined.is_empty() {
            return;
        }
        let end = import.semicolon.range().end;
        self.replace(
            end..end,
            format!(" #[allow(unused_imports)] use {};", crate_path("*")),
        );
        self.out.used.extend(inlined);
    }

    fn rewrite_identifier(&mut self, at: At<'_>, name: &str, scope: &Scope) {
        if at.is("crate") {
            self.rewrite_crate_keyword(at, scope);
        } else if self.renaming.own_module.is_none() && self.renaming.is_reserved(name) {
            self.replace(at.range(), format!("{name}_"));
        } else if starts_path(at, scope) {
            self.rewrite_first_segment(at, name, scope);
        }
    }

    fn rewrite_first_segment(&mut self, at: At<'_>, name: &str, scope: &Scope) {
        if at.calls_macro() {
            self.rewrite_macro_call(at, name, scope);
        } else if let Some(path) = self.renaming.crates.get(name) {
            self.rewrite_crate_name(at, name, path, scope);
        } else if self.renaming.edition == 2015 {
            self.rewrite_path_of_2015(at, name, scope);
        }
    }

    fn rewrite_crate_keyword(&mut self, at: At<'_>, scope: &Scope) {
        let before = at.previous();
        let Some(module) = &self.renaming.own_module else {
            return;
        };
        if before.is("extern") {
            return;
        }
        // `use super as x` and `use super::{self}` are not allowed, so those need the whole path.
        let names_self = |next: At<'_>| places(&next.content()).any(|at| at.is("self"));
        let may_be_relative = at.next_segment().is_some_and(|next| !names_self(next));
        if may_be_relative && scope.depth.is_some() {
            self.replace(at.range(), scope.path_to_root(module));
        } else if !scope.in_exported_macro || before.is_punct('$') {
            self.replace(at.range(), crate_path(module));
        } else {
            self.out.names_caller = true;
            // `pub(in …)` takes no imported name.
            if !before.is("in") {
                self.replace(at.range(), CALLER);
            }
        }
    }

    fn rewrite_macro_call(&mut self, at: At<'_>, name: &str, scope: &Scope) {
        let Some(path) = self.renaming.macros.get(name) else {
            return;
        };
        let is_solutions_import = self.renaming.own_module.is_none() && scope.shadows(name);
        if is_solutions_import || at.leading_separator().is_some() {
            return;
        }
        self.out.used.insert(path.clone());
        // Inserting the path leaves an `r#` before the name as it is.
        let start = at.range().start;
        self.replace(start..start, format!("{path}::"));
    }

    /// `path` is the module that the crate called `name` becomes.
    fn rewrite_crate_name(&mut self, at: At<'_>, name: &str, path: &str, scope: &Scope) {
        let continues = at.next_segment().is_some_and(|next| !next.is_punct('<'));
        let is_path_or_import = continues || scope.import == Import::AtRoot;
        let is_hidden = scope.shadows(name) && at.leading_separator().is_none();
        let mut start = at.leading_separator().unwrap_or(at);
        let mut code = path.to_owned();
        if let Some(keyword) = at.extern_crate_keyword() {
            start = keyword;
            code = format!("use {path}");
        } else if !is_path_or_import || is_hidden {
            return;
        }
        // An import of the crate itself has to bind the same name as before.
        if !continues && at.alias().is_none() && !path.ends_with(&format!("::{name}")) {
            code += &format!(" as {name}");
        }
        self.out.used.insert(path.to_owned());
        self.replace(start.through(at), code);
    }

    /// In edition 2015, an import and a path with a leading `::` start at the crate's root.
    fn rewrite_path_of_2015(&mut self, at: At<'_>, name: &str, scope: &Scope) {
        let Some(module) = &self.renaming.own_module else {
            return;
        };
        let separator = at.leading_separator();
        // In `<T>::name`, the `::` continues a path.
        let is_absolute = separator.is_some_and(|start| !start.previous().is_punct('>'));
        let starts_at_root = is_absolute || scope.import == Import::AtRoot;
        if starts_at_root && !at.is_any(&["self", "super", "std", "core", "as"]) {
            let start = separator.unwrap_or(at);
            self.replace(start.through(at), format!("{}::{name}", crate_path(module)));
        }
    }

    /// Drops the `#[macro_use]` of an `extern crate`, and gives an exported macro its unique name.
    fn rewrite_macro_attribute(&mut self, pound: At<'_>, brackets: At<'_>) {
        let content = brackets.content();
        let attribute = first(&content);
        let is_keyword = |at: &At<'_>| at.name().is_some() && !at.is("pub");
        let Some(keyword) = brackets.onward().find(is_keyword) else {
            return;
        };
        if attribute.is("macro_use") && keyword.is("extern") {
            self.replace(pound.through(brackets), "");
        }
        let (Some(module), Some(defined)) = (&self.renaming.own_module, keyword.macro_defined())
        else {
            return;
        };
        if !attribute.is("macro_export") {
            return;
        }
        if let Some(name) = defined.name() {
            self.replace(pound.through(brackets), "#[macro_export]");
            self.replace(defined.range(), unique_macro_name(module, &name));
        }
    }
}

/// Whether the identifier can be the first segment of a path.
fn starts_path(at: At<'_>, scope: &Scope) -> bool {
    let is_later_segment = at.follows_separator() && at.leading_separator().is_none();
    let is_alias = scope.import == Import::AtRoot && at.previous().is("as");
    scope.import != Import::AfterPrefix && !is_later_segment && !is_alias && !at.is_metavariable()
}

/// Gives the scope inside `group`.
fn enter(group: At<'_>, mut scope: Scope) -> Scope {
    if scope.import != Import::Outside && group.follows_separator() {
        scope.import = Import::AfterPrefix;
    }
    if group.module_keyword().is_some() {
        scope.shadowed.clear();
        scope.depth = scope.depth.map(|depth| depth + 1);
    }
    if group.macro_called().is_some() || group.macro_rules_keyword().is_some() {
        scope.depth = None;
    }
    if let Some(keyword) = group.macro_rules_keyword() {
        scope.in_exported_macro |= keyword.has_attribute("macro_export");
    }
    scope
}

/// The modules, types and imports of this block. They hide crates of the same name.
fn local_names(tokens: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    for at in places(tokens) {
        if at.is_any(&["mod", "struct", "enum", "union", "type", "trait"]) {
            names.extend(at.next().name());
        }
        for leaf in imports::leaves_at(at) {
            names.extend(imported_name(&leaf).cloned());
        }
    }
    names
}

/// The name that a leaf binds, if that may hide a crate. `use dep::dep` binds a function or a
/// macro, and hides nothing.
fn imported_name(leaf: &Leaf) -> Option<&String> {
    let first_segment = leaf.path.iter().find(|segment| !segment.is_empty());
    if leaf.name.as_ref() == first_segment {
        return None;
    }
    leaf.name.as_ref()
}
