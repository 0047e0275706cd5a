//! What a crate declares about macros and other crates, which decides how its paths change.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;

use super::syntax::{first, places, At};
use super::{cfg, Features};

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
            if at.group().is_some() {
                self.collect(&at.content());
            } else if at.is_any(&["macro_rules", "fn"]) {
                self.declare(at, at.macro_defined().unwrap_or(at.next()));
            } else if let Some(keyword) = at.extern_crate_keyword() {
                self.declare(keyword, at);
            }
        }
    }

    fn declare(&mut self, keyword: At<'_>, name: At<'_>) {
        let attributes = keyword.attributes_before();
        let find = |name: &str| attributes.iter().find(|content| first(content).is(name));
        if cfg::removes_item(&attributes, &Features::new()) {
            return;
        }
        if name.defines_macro() {
            match find("macro_export") {
                Some(_) => self.exported_macros.extend(name.name()),
                None => self.private_macros.extend(name.name()),
            }
        } else if let Some(krate) = name.name().filter(|_| keyword.is("extern")) {
            self.extern_crates.push(ExternCrate {
                alias: name.alias().unwrap_or(krate.clone()),
                name: krate,
                imports_macros: find("macro_use").is_some(),
            });
        } else if let Some(derive) = find("proc_macro_derive") {
            self.procedural_macros
                .extend(first(&first(derive).next().content()).name());
        } else if find("proc_macro")
            .or(find("proc_macro_attribute"))
            .is_some()
        {
            self.procedural_macros.extend(name.name());
        }
    }

    pub fn macros(&self) -> impl Iterator<Item = &String> {
        self.exported_macros.union(&self.private_macros)
    }
}
