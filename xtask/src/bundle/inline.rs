//! Makes a module of every crate that the program names, directly or through other crates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};

use super::attributes::{self, Owner};
use super::crates::{Crate, Crates};
use super::declarations::Declarations;
use super::paths::{crate_path, unique_macro_name, Renaming};
use super::text::Text;
use super::{modules, notice};

pub struct Inliner<'a> {
    crates: &'a Crates,
    workspace_root: &'a Path,
    exported_macros: BTreeMap<usize, BTreeSet<String>>,
    /// Each crate comes after its dependencies.
    modules: Vec<(&'a Crate, Text)>,
}

impl<'a> Inliner<'a> {
    pub fn new(crates: &'a Crates, workspace_root: &'a Path) -> Self {
        Inliner {
            crates,
            workspace_root,
            exported_macros: BTreeMap::new(),
            modules: Vec::new(),
        }
    }

    /// The program's own text, with its modules in it and its paths adjusted.
    pub fn program(&mut self, source: &Path) -> Result<Text> {
        let program = self.crates.program(source.to_owned());
        let joined = modules::join(&program, self.workspace_root)?;
        Ok(self.relocate(&program, &joined, Owner::Solution)?.0)
    }

    /// Each crate comes before its dependencies.
    pub fn finish(mut self) -> Vec<(&'a Crate, Text)> {
        self.modules.reverse();
        self.modules
    }

    fn inline(&mut self, index: usize) -> Result<()> {
        if self.exported_macros.contains_key(&index) {
            return Ok(());
        }
        let krate = &self.crates.all[index];
        let failed = || format!("cannot inline {}", krate.package.name);
        let joined = modules::join(krate, self.workspace_root).with_context(failed)?;
        let mut module = Text::from(format!("\n{}", notice::above(&krate.package, &joined.code)));
        module.push(format!("pub mod {} {{\n", krate.module));

        let mut exported = BTreeSet::new();
        if krate.is_procedural {
            // Placeholders, by which pruning tells whether any of the macros is needed.
            for name in Declarations::of(&joined.tokens()?).procedural_macros {
                module.push(format!("pub struct {name};\n"));
            }
        } else {
            let body;
            (body, exported) = self.relocate(krate, &joined, Owner::InlinedCrate)?;
            module.push(body);
        }
        for name in &exported {
            let unique = unique_macro_name(&krate.module, name);
            module.push(format!("pub use crate::{unique} as {name};\n"));
        }
        module.push("}\n");
        self.exported_macros.insert(index, exported);
        self.modules.push((krate, module));
        Ok(())
    }

    /// Also inlines the crates that `joined` names, and returns the macros that it exports.
    fn relocate(
        &mut self,
        krate: &Crate,
        joined: &Text,
        owner: Owner,
    ) -> Result<(Text, BTreeSet<String>)> {
        let text = attributes::settle(joined, &krate.features, owner)?;
        let tokens = text.tokens()?;
        let declared = Declarations::of(&tokens);
        let renaming = self.renaming(krate, &declared, owner)?;
        let rewritten = renaming.rewrite(&tokens);
        // In reverse, so that the bundle lists them in order, the library first.
        let mut dependencies: Vec<usize> = krate.dependencies.values().copied().rev().collect();
        dependencies.sort_by_key(|&index| index == self.crates.library);
        for index in dependencies {
            if rewritten.used.contains(&self.path_of(index)) {
                self.inline(index)?;
            }
        }
        Ok((text.edited(rewritten.edits), declared.exported_macros))
    }

    fn renaming(
        &mut self,
        krate: &Crate,
        declared: &Declarations,
        owner: Owner,
    ) -> Result<Renaming> {
        let own_module = (owner == Owner::InlinedCrate).then(|| krate.module.clone());
        let (mut crates, mut macros) = (BTreeMap::new(), BTreeMap::new());
        for (name, &index) in &krate.dependencies {
            crates.insert(name.clone(), self.path_of(index));
        }
        for external in &declared.extern_crates {
            let path = match (krate.dependencies.get(&external.name), &own_module) {
                (Some(&index), _) => {
                    if external.imports_macros {
                        self.inline(index)?;
                        let names =
                            self.exported_macros[&index].difference(&declared.private_macros);
                        macros.extend(names.map(|name| (name.clone(), self.path_of(index))));
                    }
                    self.path_of(index)
                }
                // Only the root can declare `alloc` for all, and std has the same paths.
                (None, Some(_)) if external.name == "alloc" => "::std".to_owned(),
                (None, Some(module)) if external.name == "self" => crate_path(module),
                (None, _) => continue,
            };
            crates.insert(external.alias.clone(), path);
        }
        if let Some(module) = &own_module {
            let names = declared.exported_macros.iter();
            macros.extend(names.map(|name| (name.clone(), crate_path(module))));
        }
        Ok(Renaming {
            own_module,
            edition: krate.edition,
            crates,
            macros,
        })
    }

    fn path_of(&self, index: usize) -> String {
        crate_path(&self.crates.all[index].module)
    }
}
