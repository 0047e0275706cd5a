//! Points a crate's paths at the modules that crates become.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenTree;

use super::syntax::{first, places, At, Leaf};
use super::text::Edit;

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
    pub names_caller: bool,
    /// Where each module's closing brace stands.
    pub module_ends: Vec<usize>,
}

/// Where an identifier stands with respect to a `use`.
#[derive(Clone, Copy, PartialEq)]
enum Import {
    No,
    AtRoot,
    AfterPrefix,
}

#[derive(Clone)]
struct Scope {
    import: Import,
    in_exported_macro: bool,
    /// How many modules deep, unless a macro may move the code.
    depth: Option<usize>,
    /// Names of crates and of their macros that mean something else here.
    shadowed: Vec<String>,
}

impl Scope {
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
            import: Import::No,
            in_exported_macro: false,
            depth: Some(0),
            shadowed: Vec::new(),
        };
        let mut out = Rewritten::default();
        self.walk(tokens, scope, &mut out);
        out
    }

    fn walk(&self, tokens: &[TokenTree], mut scope: Scope, out: &mut Rewritten) {
        let matters =
            |name: &String| self.crates.contains_key(name) || self.macros.contains_key(name);
        scope
            .shadowed
            .extend(local_names(tokens).into_iter().filter(matters));
        let outer_import = scope.import;
        for at in places(tokens) {
            if at.is("use") && !at.next().is_punct('<') {
                scope.import = Import::AtRoot;
                self.offer_hidden_crates(at, out);
            } else if at.is_punct(';') {
                scope.import = outer_import;
            } else if let Some(brackets) = at.attribute() {
                self.macro_attribute(at, brackets, out);
            } else if at.is_crate_visibility() {
                if let Some(module) = self
                    .own_module
                    .as_ref()
                    .filter(|_| !scope.in_exported_macro)
                {
                    let root = scope.path_to_root(module);
                    let keyword = if root.contains("::") { "in " } else { "" };
                    out.edits
                        .push((at.range(), format!("({keyword}{root})").into()));
                }
            } else if at.group().is_some() {
                self.walk(&at.content(), enter(at, scope.clone(), out), out);
            } else if let Some((start, code)) = self.replacement(at, &scope, out) {
                out.edits.push((start.through(at), code.into()));
            }
        }
    }

    /// An import with a crate's name hides the crate only if it is a module or a type. A glob
    /// beside it leaves that to the compiler, since a glob gives way to an import.
    fn offer_hidden_crates(&self, keyword: At<'_>, out: &mut Rewritten) {
        let Some((leaves, end)) = keyword.import() else {
            return;
        };
        let paths = leaves
            .iter()
            .filter_map(|leaf| self.crates.get(imported_name(leaf)?));
        let paths = Vec::from_iter(paths.filter(|path| path.contains(BUNDLED)).cloned());
        if !paths.is_empty() {
            let (end, glob) = (end.range().end, crate_path("*"));
            out.edits.push((
                end..end,
                format!(" #[allow(unused_imports)] use {glob};").into(),
            ));
            out.used.extend(paths);
        }
    }

    /// The new code for the identifier at `at`, and the first token that it replaces.
    fn replacement<'a>(
        &self,
        at: At<'a>,
        scope: &Scope,
        out: &mut Rewritten,
    ) -> Option<(At<'a>, String)> {
        let (name, before) = (at.name()?, at.previous());
        if at.is("crate") {
            let module = self.own_module.as_ref().filter(|_| !before.is("extern"))?;
            // `use super as x` and `use super::{self}` are not allowed.
            if at
                .next_segment()
                .is_some_and(|next| !places(&next.content()).any(|at| at.is("self")))
                && scope.depth.is_some()
            {
                return Some((at, scope.path_to_root(module)));
            }
            if !scope.in_exported_macro || before.is_punct('$') {
                return Some((at, crate_path(module)));
            }
            out.names_caller = true;
            return (!before.is("in")).then(|| (at, CALLER.to_owned()));
        }
        if self.own_module.is_none() && self.is_reserved(&name) {
            return Some((at, name + "_"));
        }
        if at.is("pat") && at.is_fragment_kind() {
            // Its meaning changed in 2021.
            return (self.edition < 2021).then(|| (at, "pat_param".to_owned()));
        }
        let in_import = scope.import == Import::AtRoot;
        let (absolute, is_shadowed) = (at.leading_separator(), scope.shadowed.contains(&name));
        let is_later_segment =
            scope.import == Import::AfterPrefix || at.follows_separator() && absolute.is_none();
        if is_later_segment || at.is_metavariable() || in_import && before.is("as") {
            return None;
        }
        if at.calls_macro() {
            let is_own = is_shadowed && self.own_module.is_none();
            let path = self
                .macros
                .get(&name)
                .filter(|_| absolute.is_none() && !is_own)?;
            out.used.insert(path.clone());
            return Some((at, format!("{path}::{}", at.token()?)));
        }
        let start = absolute.unwrap_or(at);
        let Some(path) = self.crates.get(&name) else {
            // In 2015, imports and `::name` start at the crate's root.
            let module = self.own_module.as_ref().filter(|_| self.edition == 2015)?;
            let from_root =
                in_import || absolute.is_some_and(|start| !start.previous().is_punct('>'));
            let is_local = from_root && !at.is_any(&["self", "super", "std", "core", "as"]);
            return is_local.then(|| (start, format!("{}::{name}", crate_path(module))));
        };
        let continues = at.next_segment().is_some_and(|next| !next.is_punct('<'));
        let (start, mut code) = match at.extern_crate_keyword() {
            Some(keyword) => (keyword, format!("use {path}")),
            None if (continues || in_import) && (absolute.is_some() || !is_shadowed) => {
                (start, path.clone())
            }
            None => return None,
        };
        if !(continues || at.alias().is_some() || path.ends_with(&format!("::{name}"))) {
            code += &format!(" as {name}");
        }
        out.used.insert(path.clone());
        Some((start, code))
    }

    /// Whether a bundle may need the name, which an old submission has for the same reason.
    fn is_reserved(&self, name: &str) -> bool {
        let is_a_macros = |krate: &String| name.starts_with(&unique_macro_name(krate, ""));
        name.starts_with("__")
            && (name.starts_with(BUNDLED)
                || name.starts_with(CALLER)
                || self.crates.keys().any(is_a_macros))
    }

    fn macro_attribute(&self, pound: At<'_>, brackets: At<'_>, out: &mut Rewritten) {
        let content = brackets.content();
        let is_item = |at: &At<'_>| at.name().is_some() && !at.is("pub");
        let Some(keyword) = brackets.onward().find(is_item) else {
            return;
        };
        if first(&content).is("macro_use") && keyword.is("extern") {
            out.edits.push((pound.through(brackets), "".into()));
        } else if let Some(defined) = keyword
            .macro_defined()
            .filter(|_| first(&content).is("macro_export"))
        {
            if let Some((module, name)) = self.own_module.as_ref().zip(defined.name()) {
                out.edits
                    .push((pound.through(brackets), "#[macro_export]".into()));
                out.edits
                    .push((defined.range(), unique_macro_name(module, &name).into()));
            }
        }
    }
}

/// The scope inside `group`.
fn enter(group: At<'_>, mut scope: Scope, out: &mut Rewritten) -> Scope {
    if scope.import != Import::No && group.follows_separator() {
        scope.import = Import::AfterPrefix;
    }
    if group.module_keyword().is_some() {
        scope.shadowed.clear();
        scope.depth = scope.depth.map(|depth| depth + 1);
        out.module_ends.push(group.range().end - 1);
    }
    if group
        .macro_called()
        .or(group.macro_rules_keyword())
        .is_some()
    {
        scope.depth = None;
    }
    if let Some(keyword) = group.macro_rules_keyword() {
        scope.in_exported_macro |= keyword.has_attribute("macro_export");
    }
    scope
}

/// Modules, types and imports of this block, which hide crates of the same name.
fn local_names(tokens: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    for at in places(tokens) {
        if at.is_any(&["mod", "struct", "enum", "union", "type", "trait"]) {
            names.extend(at.next().name());
        }
        for leaf in at.import().map(|(leaves, _)| leaves).unwrap_or_default() {
            names.extend(imported_name(&leaf).cloned());
        }
    }
    names
}

/// But not for `use dep::dep`, which is a function or a macro and hides nothing.
fn imported_name(leaf: &Leaf) -> Option<&String> {
    let head = leaf.path.iter().find(|segment| !segment.is_empty());
    leaf.name.as_ref().filter(|&name| Some(name) != head)
}
