//! Makes a module of every crate that the program names, directly or through other crates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::attributes::{self, Owner};
use super::declarations::Declarations;
use super::paths::{crate_path, unique_macro_name, Renaming, CALLER};
use super::{fastout, modules, notice, Crate, Text};

/// Of the crates' text without documentation. Pruning more would take too long, and would hardly
/// bring it under the judge's limit.
pub const MOST_BYTES: usize = 4 << 20;

pub struct Inliner<'a> {
    program: &'a Crate,
    crates: &'a [Crate],
    root: &'a Path,
    exported_macros: BTreeMap<usize, BTreeSet<String>>,
    /// Whether a macro so far names its caller's crate.
    needs_caller: bool,
    bytes: usize,
    pub sources: Vec<PathBuf>,
    pub too_large: Vec<&'a Crate>,
    /// Each crate comes after its dependencies.
    pub modules: Vec<(&'a Crate, Text)>,
}

impl<'a> Inliner<'a> {
    pub fn new(program: &'a Crate, crates: &'a [Crate], root: &'a Path) -> Self {
        Inliner {
            program,
            crates,
            root,
            exported_macros: BTreeMap::new(),
            needs_caller: false,
            bytes: 0,
            sources: Vec::new(),
            too_large: Vec::new(),
            modules: Vec::new(),
        }
    }

    /// The program's own text, with its modules in it and its paths adjusted.
    pub fn program(&mut self) -> Result<(Text, Declarations)> {
        let joined = modules::join(self.program, self.root, &mut self.sources)?;
        let settled = attributes::settle(&joined, &self.program.features, Owner::Solution)?;
        self.relocate(self.program, &settled, Owner::Solution)
    }

    fn is_own_library(&self, index: usize) -> bool {
        self.crates[index].folder == self.program.folder
    }

    /// Whether Cargo's build has `#[fastout]`.
    fn has_fastout(&self) -> bool {
        let mut direct = self
            .program
            .dependencies
            .values()
            .map(|&index| &self.crates[index]);
        direct.any(|krate| {
            krate.name == "proconio-derive"
                || krate.name == "proconio" && krate.features.contains("derive")
        })
    }

    fn inline(&mut self, index: usize) -> Result<()> {
        if self.exported_macros.contains_key(&index) {
            return Ok(());
        }
        let krate = &self.crates[index];
        let failed = || format!("cannot inline {}", krate.name);
        let joined = modules::join(krate, self.root, &mut self.sources).with_context(failed)?;
        let notice = notice::above(krate, self.is_own_library(index));
        let mut module = Text::from(format!("\n{notice}"));
        module.push(format!("pub mod {} {{\n", krate.module));

        let exported = if krate.is_procedural {
            // Stand-ins, which can be imported. Pruning tells whether one is called.
            let names = Declarations::of(&joined.tokens()?).procedural_macros;
            for name in &names {
                let unique = unique_macro_name(&krate.module, name);
                module.push(format!("#[macro_export]\nmacro_rules! {unique} {{ () => {{ compile_error!(\"a procedural macro\") }}; }}\n"));
            }
            names
        } else if let Some(settled) = self.settle_if_it_fits(krate, &joined)? {
            let (body, declared) = self.relocate(krate, &settled, Owner::InlinedCrate)?;
            module.push(body);
            declared.exported_macros
        } else {
            // It stays empty, which does no harm unless the solution reaches it.
            self.too_large.push(krate);
            BTreeSet::new()
        };
        for name in &exported {
            let unique = unique_macro_name(&krate.module, name);
            module.push(format!(
                "pub use crate::{unique} as {};\n",
                as_identifier(name)
            ));
        }
        module.push("}\n");
        self.exported_macros.insert(index, exported);
        self.modules.push((krate, module));
        Ok(())
    }

    fn settle_if_it_fits(&mut self, krate: &Crate, joined: &Text) -> Result<Option<Text>> {
        if joined.code.len() > 2 * MOST_BYTES {
            return Ok(None);
        }
        let settled = attributes::settle(joined, &krate.features, Owner::InlinedCrate)?;
        let fits = self.bytes + settled.code.len() <= MOST_BYTES;
        self.bytes += if fits { settled.code.len() } else { 0 };
        Ok(fits.then_some(settled))
    }

    /// Also inlines the crates that `text` names.
    fn relocate(
        &mut self,
        krate: &Crate,
        text: &Text,
        owner: Owner,
    ) -> Result<(Text, Declarations)> {
        let tokens = text.tokens()?;
        let declared = Declarations::of(&tokens);
        let renaming = self.renaming(krate, &declared, owner)?;
        let mut rewritten = renaming.rewrite(&tokens);
        // In reverse, so that the bundle lists them in order, the library first.
        let mut dependencies: Vec<usize> = krate.dependencies.values().copied().rev().collect();
        dependencies.sort_by_key(|&index| self.is_own_library(index));
        for index in dependencies {
            if rewritten.used.contains(&self.path_of(index)) {
                self.inline(index)?;
            }
        }
        self.needs_caller |= rewritten.names_caller;
        if self.needs_caller {
            let import = |path: &str| format!("#[allow(unused_imports)] use {path} as {CALLER};");
            for end in rewritten.module_ends {
                rewritten
                    .edits
                    .push((end..end, import(&format!("super::{CALLER}")).into()));
            }
            let root = renaming
                .own_module
                .map_or("crate".to_owned(), |module| crate_path(&module));
            rewritten.edits.push((
                text.code.len()..text.code.len(),
                (import(&root) + "\n").into(),
            ));
        }
        let mut text = text.edited(rewritten.edits);
        if self.has_fastout() && text.code.contains("fastout") {
            text = fastout::write_out(&text)?;
        }
        Ok((text, declared))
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
                        let names = self.exported_macros[&index].iter();
                        let names = names.filter(|name| declared.macros().all(|own| own != *name));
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
        crate_path(&self.crates[index].module)
    }
}

fn as_identifier(name: &str) -> String {
    match syn::parse_str::<syn::Ident>(name) {
        Ok(_) => name.to_owned(),
        Err(_) => format!("r#{name}"),
    }
}
