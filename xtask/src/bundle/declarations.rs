//! What a crate declares about macros and other crates, which decides how its paths change.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;

use super::cfg::{self, Features};
use super::syntax::{first, inside, places, At};

#[derive(Default)]
pub struct Declarations {
    pub exported_macros: BTreeSet<String>,
    pub private_macros: BTreeSet<String>,
    /// Macros that run in the compiler; only a `proc-macro` crate has them.
    pub procedural_macros: BTreeSet<String>,
    pub extern_crates: Vec<ExternCrate>,
}

pub struct ExternCrate {
    pub name: String,
    pub alias: String,
    pub imports_macros: bool,
}

impl Declarations {
    pub fn of(tokens: &[TokenTree]) -> Declarations {
        let mut declarations = Declarations::default();
        declarations.collect(tokens);
        declarations
    }

    fn collect(&mut self, tokens: &[TokenTree]) {
        for at in places(tokens) {
            if let Some(group) = at.group() {
                self.collect(&inside(group));
            } else if at.is_any(&["macro_rules", "extern", "fn"]) {
                self.declare(at);
            }
        }
    }

    fn declare(&mut self, keyword: At<'_>) {
        let attributes = keyword.attributes_before();
        let find = |name: &str| attributes.iter().find(|content| first(content).is(name));
        if cfg::removes_item(&attributes, &Features::new()) {
            return;
        }
        if keyword.by(2).defines_macro() {
            match find("macro_export") {
                Some(_) => self.exported_macros.extend(keyword.by(2).name()),
                None => self.private_macros.extend(keyword.by(2).name()),
            }
        } else if let Some(name) = keyword.by(2).name().filter(|_| keyword.by(1).is("crate")) {
            let alias = keyword.by(4).name().filter(|_| keyword.by(3).is("as"));
            self.extern_crates.push(ExternCrate {
                alias: alias.unwrap_or(name.clone()),
                name,
                imports_macros: find("macro_use").is_some(),
            });
        } else if let Some(derive) = find("proc_macro_derive") {
            let arguments = first(derive).by(1).group().map(inside).unwrap_or_default();
            self.procedural_macros.extend(first(&arguments).name());
        } else if find("proc_macro")
            .or(find("proc_macro_attribute"))
            .is_some()
        {
            self.procedural_macros.extend(keyword.by(1).name());
        }
    }
}
