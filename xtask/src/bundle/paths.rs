//! Points a crate's paths at the modules that crates become. Lines keep their numbers.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::Edition;
use proc_macro2::{Delimiter, TokenTree};

use super::syntax::{first, inside, places, At};
use super::text::Edit;

/// The one name that a bundle reserves; every inlined crate is a module in it.
pub const BUNDLED: &str = "__bundled";

/// Exported macros land in the root of the bundle, so they need names of their own there.
pub fn unique_macro_name(module: &str, name: &str) -> String {
    format!("__{module}_{name}")
}

pub fn crate_path(module: &str) -> String {
    format!("crate::{BUNDLED}::{module}")
}

pub struct Renaming {
    /// The module that this crate becomes; `None` for the solution, which stays the root.
    pub own_module: Option<String>,
    pub edition: Edition,
    /// The new path for each name of another crate.
    pub crates: BTreeMap<String, String>,
    /// The new path of the crate of each macro that is in scope without an import.
    pub macros: BTreeMap<String, String>,
}

pub struct Rewritten {
    pub edits: Vec<Edit>,
    /// The new paths of the crates that were named.
    pub used: BTreeSet<String>,
}

/// Where an identifier stands with respect to a `use`.
#[derive(Clone, Copy, PartialEq)]
enum Import {
    No,
    AtRoot,
    AfterPrefix,
}

impl Renaming {
    pub fn rewrite(&self, tokens: &[TokenTree]) -> Rewritten {
        let mut out = Rewritten {
            edits: Vec::new(),
            used: BTreeSet::new(),
        };
        self.walk(tokens, &[], Import::No, &mut out);
        out
    }

    fn walk(&self, tokens: &[TokenTree], outer: &[String], within: Import, out: &mut Rewritten) {
        let shadowed = [outer, &local_names(tokens)].concat();
        let mut import = within;
        for at in places(tokens) {
            if at.is("use") && !at.by(1).is_punct('<') {
                import = Import::AtRoot;
            } else if at.is_punct(';') {
                import = within;
            } else if let Some(brackets) = at.attribute() {
                self.macro_attribute(at, brackets, out);
            } else if let Some(group) = at.group() {
                let prefixed = import != Import::No && at.follows_separator();
                let import = if prefixed {
                    Import::AfterPrefix
                } else {
                    import
                };
                let visible = if at.by(-2).is("mod") {
                    &[][..]
                } else {
                    &shadowed
                };
                let is_crate_visibility = at.by(-1).is("pub") && inside(group).len() == 1;
                if !is_crate_visibility {
                    self.walk(&inside(group), visible, import, out);
                }
            } else if let Some((start, code)) =
                self.replacement(at, import, &shadowed, &mut out.used)
            {
                out.edits
                    .push((start.range().start..at.range().end, code.into()));
            }
        }
    }

    /// The new code for the identifier at `at`, and the first token that it replaces.
    fn replacement<'a>(
        &self,
        at: At<'a>,
        import: Import,
        shadowed: &[String],
        used: &mut BTreeSet<String>,
    ) -> Option<(At<'a>, String)> {
        let (name, before) = (at.name()?, at.by(-1));
        if at.is("crate") {
            let module = self.own_module.as_ref().filter(|_| !before.is("extern"))?;
            return Some((at, crate_path(module)));
        }
        if at.is("pat") && before.is_punct(':') && at.by(-3).is_punct('$') {
            // Its meaning changed in 2021.
            return (self.edition < Edition::E2021).then(|| (at, "pat_param".to_owned()));
        }
        let in_import = import == Import::AtRoot;
        let is_absolute = at.follows_separator() && !ends_path_segment(at.by(-3));
        let is_later_segment =
            import == Import::AfterPrefix || at.follows_separator() && !is_absolute;
        if is_later_segment || before.is_punct('$') || in_import && before.is("as") {
            return None;
        }
        if at.calls_macro() {
            let path = self.macros.get(&name).filter(|_| !is_absolute)?;
            used.insert(path.clone());
            return Some((at, format!("{path}::{name}")));
        }
        let start = if is_absolute { at.by(-2) } else { at };
        let Some(path) = self.crates.get(&name) else {
            // In 2015, imports and `::name` start at the crate's root.
            let module = self
                .own_module
                .as_ref()
                .filter(|_| self.edition == Edition::E2015)?;
            let from_root = in_import || is_absolute && !at.by(-3).is_punct('>');
            let is_local = from_root && !at.is_any(&["self", "super", "std", "core", "as"]);
            return is_local.then(|| (start, format!("{}::{name}", crate_path(module))));
        };
        let continues = at.by(1).is_separator() && !at.by(3).is_punct('<');
        let (start, mut code) = if before.is("crate") && at.by(-2).is("extern") {
            (at.by(-2), format!("use {path}"))
        } else if (continues || in_import) && (is_absolute || !shadowed.contains(&name)) {
            (start, path.clone())
        } else {
            return None;
        };
        if !(continues || at.by(1).is("as") || path.ends_with(&format!("::{name}"))) {
            code += &format!(" as {name}");
        }
        used.insert(path.clone());
        Some((start, code))
    }

    fn macro_attribute(&self, pound: At<'_>, brackets: At<'_>, out: &mut Rewritten) {
        let content = brackets.group().map(inside).unwrap_or_default();
        let whole = pound.range().start..brackets.range().end;
        let is_item = |at: &At<'_>| at.name().is_some() && !at.is("pub");
        let Some(keyword) = brackets.onward().find(is_item) else {
            return;
        };
        if first(&content).is("macro_use") && keyword.is("extern") {
            out.edits.push((whole, "".into()));
        } else if first(&content).is("macro_export") && keyword.by(2).defines_macro() {
            if let Some((module, name)) = self.own_module.as_ref().zip(keyword.by(2).name()) {
                out.edits.push((whole, "#[macro_export]".into()));
                let unique = unique_macro_name(module, &name);
                out.edits.push((keyword.by(2).range(), unique.into()));
            }
        }
    }
}

/// Whether a `::` after this token continues a path rather than starting one.
fn ends_path_segment(at: At<'_>) -> bool {
    let Some(name) = at.name() else {
        // In a macro, `$(…)::name` may continue one.
        return at.is_group(Delimiter::Parenthesis) && at.by(-1).is_punct('$');
    };
    let is_keyword = syn::parse_str::<syn::Ident>(&name).is_err();
    at.is_any(&["crate", "self", "Self", "super"]) || !is_keyword && !at.by(-1).is_punct('\'')
}

/// Modules and imports of this block, which hide crates of the same name.
fn local_names(tokens: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    for at in places(tokens) {
        if at.is("mod") {
            names.extend(at.by(1).name());
        }
        for leaf in at.import().map(|(leaves, _)| leaves).unwrap_or_default() {
            // `use dep::dep` imports a function or a macro, which hides nothing.
            let head = leaf.path.iter().find(|segment| !segment.is_empty());
            names.extend(leaf.name.clone().filter(|name| Some(name) != head));
        }
    }
    names
}
