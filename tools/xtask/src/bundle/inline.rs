//! Makes a module of every crate that the program names, directly or through other crates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use judge::cache::Inputs;

use super::attributes::{self, Owner};
use super::crates::{Crate, Crates};
use super::declarations::Declarations;
use super::paths::{crate_path, unique_macro_name, Renaming, CALLER};
use super::text::{line_starts, Origin, Text};
use super::{fastout, modules, notice};

/// Of the crates' text without documentation. Pruning more would take too long, and would hardly
/// bring it under the judge's limit.
pub const MOST_BYTES: usize = 4 << 20;

/// An `a::*` in a `use`.
pub struct Glob {
    pub origin: Origin,
    pub code: String,
}

pub struct Inliner<'a> {
    crates: &'a Crates,
    workspace_root: &'a Path,
    inputs: &'a mut Inputs,
    exported_macros: BTreeMap<usize, BTreeSet<String>>,
    /// Whether a macro so far names its caller's crate.
    needs_caller: bool,
    bytes: usize,
    pub too_large: BTreeSet<usize>,
    /// Each crate comes after its dependencies.
    modules: Vec<(usize, Text)>,
}

impl<'a> Inliner<'a> {
    /// Notes in `inputs` the files that it reads.
    pub fn new(crates: &'a Crates, workspace_root: &'a Path, inputs: &'a mut Inputs) -> Self {
        Inliner {
            crates,
            workspace_root,
            inputs,
            exported_macros: BTreeMap::new(),
            needs_caller: false,
            bytes: 0,
            too_large: BTreeSet::new(),
            modules: Vec::new(),
        }
    }

    /// The program's own text, with its modules in it and its paths adjusted.
    pub fn program(
        &mut self,
        source: &Path,
        unused_globs: &dyn Fn() -> Vec<Glob>,
    ) -> Result<(Text, Declarations)> {
        let program = self.crates.program(source);
        let mut joined = modules::join(&program, self.workspace_root, self.inputs)?;
        // The library is small and the pruner knows it well, so its globs need no compiler.
        let others = program
            .dependencies
            .iter()
            .filter(|(_, &index)| index != self.crates.library);
        let others = Vec::from_iter(others.map(|(name, _)| format!("{name}::")));
        let is_foreign_glob = |line: &str| {
            line.contains('*')
                && line.contains("use ")
                && others.iter().any(|name| line.contains(name))
        };
        if joined.code.lines().any(is_foreign_glob) {
            let (globs, mut edits) = (unused_globs(), Vec::new());
            for (start, (line, origin)) in line_starts(&joined.code).zip(joined.lines()) {
                let is_here = |glob: &&Glob| {
                    Some(&glob.origin) == origin
                        && is_foreign_glob(line)
                        && line.matches(&glob.code).count() == 1
                };
                for Glob { code, .. } in globs.iter().filter(is_here) {
                    let start = start + line.find(code).unwrap_or_default();
                    edits.push((
                        start..start + code.len(),
                        format!("{{/* unused: {code} */}}").into(),
                    ));
                }
            }
            joined = joined.edited(edits);
        }
        let settled = attributes::settle(&joined, &program.features, Owner::Solution)?;
        self.relocate(&program, &settled, Owner::Solution)
    }

    /// Each crate's index and module. A crate comes before its dependencies.
    pub fn finish(mut self) -> Vec<(usize, Text)> {
        self.modules.reverse();
        self.modules
    }

    fn inline(&mut self, index: usize) -> Result<()> {
        if self.exported_macros.contains_key(&index) {
            return Ok(());
        }
        let krate = &self.crates.all[index];
        let failed = || format!("cannot inline {}", krate.name);
        let joined = modules::join(krate, self.workspace_root, self.inputs).with_context(failed)?;
        let notice = match index == self.crates.library {
            true => notice::of_library(krate, &joined.code),
            false => notice::above(krate, &joined.code),
        };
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
            self.too_large.insert(index);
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
        self.modules.push((index, module));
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
        dependencies.sort_by_key(|&index| index == self.crates.library);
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
        if self.crates.have_fastout() && text.code.contains("fastout") {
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
        crate_path(&self.crates.all[index].module)
    }
}

fn as_identifier(name: &str) -> String {
    match syn::parse_str::<syn::Ident>(name) {
        Ok(_) => name.to_owned(),
        Err(_) => format!("r#{name}"),
    }
}
