//! Makes a module of every crate that the program names, directly or through other crates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};

use crate::attributes::{self, Owner};
use crate::declarations::Declarations;
use crate::paths::{crate_path, unique_macro_name, Renaming, Rewritten, CALLER};
use crate::{fastout, modules, notice, Crate, Read, Text};

/// The limit for all the crates' text, without comments. Pruning more would take too long, and
/// would hardly bring it under the judge's limit.
pub const MOST_BYTES: usize = 4 << 20;

/// A crate, as a module of the bundle.
pub struct Inlined<'a> {
    pub krate: &'a Crate,
    pub module: Text,
}

pub struct Inliner<'a> {
    program: &'a Crate,
    crates: &'a [Crate],
    root: &'a Path,
    read: Read<'a>,
    /// The names of the macros of each crate that has been inlined, by its index.
    exported_macros: BTreeMap<usize, BTreeSet<String>>,
    /// Whether a macro so far names its caller's crate.
    needs_caller: bool,
    bytes: usize,
    pub too_large: Vec<&'a Crate>,
    /// Each crate comes after its dependencies.
    pub inlined: Vec<Inlined<'a>>,
}

impl<'a> Inliner<'a> {
    pub fn new(program: &'a Crate, crates: &'a [Crate], root: &'a Path, read: Read<'a>) -> Self {
        Inliner {
            program,
            crates,
            root,
            read,
            exported_macros: BTreeMap::new(),
            needs_caller: false,
            bytes: 0,
            too_large: Vec::new(),
            inlined: Vec::new(),
        }
    }

    /// The program's own text, with its modules in it and its paths adjusted.
    pub fn program(&mut self) -> Result<(Text, Declarations)> {
        let joined = modules::join(self.program, self.root, self.read)?;
        let settled = attributes::settle(&joined, &self.program.features, Owner::Solution)?;
        self.relocate(self.program, &settled, Owner::Solution)
    }

    /// Whether the program's own text names any crate. Nothing is inlined to learn that, except a
    /// crate whose macros are imported.
    pub fn names_a_crate(&mut self) -> Result<bool> {
        let tokens = modules::join(self.program, self.root, self.read)?.tokens()?;
        let renaming = self.renaming(self.program, &Declarations::of(&tokens), Owner::Solution)?;
        Ok(!renaming.rewrite(&tokens).used.is_empty())
    }

    fn is_own_library(&self, index: usize) -> bool {
        self.crates[index].folder == self.program.folder
    }

    /// Whether Cargo's build has `#[fastout]`.
    fn has_fastout(&self) -> bool {
        self.program.dependencies.values().any(|&index| {
            let Crate { name, features, .. } = &self.crates[index];
            let has_feature = name == "proconio" && features.contains("derive");
            name == "proconio-derive" || has_feature
        })
    }

    fn inline(&mut self, index: usize) -> Result<()> {
        if self.exported_macros.contains_key(&index) {
            return Ok(());
        }
        let krate = &self.crates[index];
        let failed = || format!("cannot inline {}", krate.name);
        let joined = modules::join(krate, self.root, self.read).with_context(failed)?;
        let notice = notice::above(krate, self.is_own_library(index));
        let mut module = Text::from(format!("\n{notice}"));
        module.push(format!("pub mod {} {{\n", krate.module));

        let exported = if krate.is_procedural {
            // Each macro gets a stand-in, which can be imported. Pruning tells whether one is called.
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
            // The module stays empty, which does no harm unless the solution reaches it.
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
        self.inlined.push(Inlined { krate, module });
        Ok(())
    }

    fn settle_if_it_fits(&mut self, krate: &Crate, joined: &Text) -> Result<Option<Text>> {
        // Even if half of such a text is comments, the rest is too large.
        if joined.code.len() > 2 * MOST_BYTES {
            return Ok(None);
        }
        let settled = attributes::settle(joined, &krate.features, Owner::InlinedCrate)?;
        if self.bytes + settled.code.len() > MOST_BYTES {
            return Ok(None);
        }
        self.bytes += settled.code.len();
        Ok(Some(settled))
    }

    /// Adjusts the paths in `text`, and inlines the crates that it names.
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
        self.inline_dependencies(krate, &rewritten.used)?;
        self.needs_caller |= rewritten.names_caller;
        if self.needs_caller {
            import_caller_everywhere(&mut rewritten, &renaming, text.code.len());
        }
        let mut text = text.edited(rewritten.edits);
        if self.has_fastout() && text.code.contains("fastout") {
            text = fastout::write_out(&text)?;
        }
        Ok((text, declared))
    }

    /// `used` has the new paths of the crates that the code names.
    fn inline_dependencies(&mut self, krate: &Crate, used: &BTreeSet<String>) -> Result<()> {
        // The bundle lists the crates in reverse, and shall have the library first, then the
        // others by name.
        let mut dependencies: Vec<usize> = krate.dependencies.values().copied().rev().collect();
        dependencies.sort_by_key(|&index| self.is_own_library(index));
        for index in dependencies {
            if used.contains(&self.path_of(index)) {
                self.inline(index)?;
            }
        }
        Ok(())
    }

    fn renaming(
        &mut self,
        krate: &Crate,
        declared: &Declarations,
        owner: Owner,
    ) -> Result<Renaming> {
        let mut renaming = Renaming {
            own_module: None,
            edition: krate.edition,
            crates: BTreeMap::new(),
            macros: BTreeMap::new(),
        };
        for (name, &index) in &krate.dependencies {
            renaming.crates.insert(name.clone(), self.path_of(index));
        }
        for external in &declared.extern_crates {
            let Some(&index) = krate.dependencies.get(&external.name) else {
                continue;
            };
            renaming
                .crates
                .insert(external.alias.clone(), self.path_of(index));
            if external.imports_macros {
                self.inline(index)?;
                for name in &self.exported_macros[&index] {
                    if !declared.macros().any(|own| own == name) {
                        renaming.macros.insert(name.clone(), self.path_of(index));
                    }
                }
            }
        }
        if owner == Owner::InlinedCrate {
            rename_for_module(&mut renaming, &krate.module, declared);
        }
        Ok(renaming)
    }

    fn path_of(&self, index: usize) -> String {
        crate_path(&self.crates[index].module)
    }
}

/// Adds what changes because the crate becomes `module`, and is no longer a root.
fn rename_for_module(renaming: &mut Renaming, module: &str, declared: &Declarations) {
    renaming.own_module = Some(module.to_owned());
    for external in &declared.extern_crates {
        let path = match external.name.as_str() {
            // Only the root can declare `alloc` for all modules, and std has the same paths.
            "alloc" => "::std".to_owned(),
            "self" => crate_path(module),
            _ => continue,
        };
        renaming
            .crates
            .entry(external.alias.clone())
            .or_insert(path);
    }
    for name in &declared.exported_macros {
        renaming.macros.insert(name.clone(), crate_path(module));
    }
}

/// Has each module import its own crate as [`CALLER`]. `end` is the end of the crate's text.
fn import_caller_everywhere(rewritten: &mut Rewritten, renaming: &Renaming, end: usize) {
    let import = |path: &str| format!("#[allow(unused_imports)] use {path} as {CALLER};");
    for &module_end in &rewritten.module_ends {
        let from_parent = import(&format!("super::{CALLER}"));
        rewritten
            .edits
            .push((module_end..module_end, from_parent.into()));
    }
    let root = match &renaming.own_module {
        Some(module) => crate_path(module),
        None => "crate".to_owned(),
    };
    rewritten
        .edits
        .push((end..end, (import(&root) + "\n").into()));
}

fn as_identifier(name: &str) -> String {
    match syn::parse_str::<syn::Ident>(name) {
        Ok(_) => name.to_owned(),
        Err(_) => format!("r#{name}"),
    }
}
