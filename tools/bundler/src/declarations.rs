//! What a crate declares about macros and other crates, which decides how its paths change.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;

use crate::syntax::{first, places, At};
use crate::{cfg, Features};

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
            } else if let Some(name) = at.macro_defined() {
                self.note_macro(at, name);
            } else if let Some(keyword) = at.extern_crate_keyword() {
                self.note_extern_crate(keyword, at);
            } else if at.is("fn") {
                self.note_function(at);
            }
        }
    }

    fn note_macro(&mut self, keyword: At<'_>, name: At<'_>) {
        if is_switched_off(keyword) {
            return;
        }
        if keyword.has_attribute("macro_export") {
            self.exported_macros.extend(name.name());
        } else {
            self.private_macros.extend(name.name());
        }
    }

    fn note_extern_crate(&mut self, keyword: At<'_>, at: At<'_>) {
        let Some(name) = at.name() else {
            return;
        };
        if !is_switched_off(keyword) {
            self.extern_crates.push(ExternCrate {
                alias: at.alias().unwrap_or(name.clone()),
                name,
                imports_macros: keyword.has_attribute("macro_use"),
            });
        }
    }

    /// A function may be a procedural macro.
    fn note_function(&mut self, keyword: At<'_>) {
        for content in keyword.attributes_before() {
            let attribute = first(&content);
            let name = if attribute.is("proc_macro_derive") {
                first(&attribute.next().content()).name()
            } else if attribute.is_any(&["proc_macro", "proc_macro_attribute"]) {
                keyword.next().name()
            } else {
                continue;
            };
            if !is_switched_off(keyword) {
                self.procedural_macros.extend(name);
            }
        }
    }

    pub fn macros(&self) -> impl Iterator<Item = &String> {
        self.exported_macros.union(&self.private_macros)
    }
}

fn is_switched_off(keyword: At<'_>) -> bool {
    cfg::removes_item(&keyword.attributes_before(), &Features::new())
}
