//! Joins a crate's files into one text, by giving every `mod name;` its body.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use proc_macro2::{TokenStream, TokenTree};

use crate::cfg;
use crate::crates::Crate;
use crate::syntax::{first, places, At};
use crate::text::{Edit, Read, Text};

pub fn join(krate: &Crate, root: &Path, read: Read<'_>) -> Result<Text> {
    let mut joiner = Joiner {
        krate,
        root,
        read,
        open_files: Vec::new(),
    };
    joiner.file(&krate.root_file, folder_of(&krate.root_file))
}

struct Joiner<'a> {
    krate: &'a Crate,
    root: &'a Path,
    read: Read<'a>,
    open_files: Vec<PathBuf>,
}

/// Where a module's children are looked for.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

/// One place where a module may be. `cfg_attr` can give a module several.
struct Choice {
    /// The value of a `path` attribute. Without one, the module is where its name says.
    path: Option<PathBuf>,
    /// The predicate under which this choice holds, if only rustc can decide that.
    condition: Option<String>,
}

impl Joiner<'_> {
    /// `children` is the folder of the modules that this file declares.
    fn file(&mut self, path: &Path, children: PathBuf) -> Result<Text> {
        let text = Text::read(path, self.root, self.read)?;
        // Most of a published crate's files declare no module, and reading tokens is slow. The
        // solver's files are always read, so that a stray bracket is reported in its own file.
        if !self.krate.is_local && !text.code.lines().any(may_declare_module) {
            return Ok(text);
        }
        let identity = path.canonicalize()?;
        let is_circular = self.open_files.contains(&identity);
        ensure!(
            !is_circular,
            "{} includes itself as a module",
            path.display()
        );
        self.open_files.push(identity);
        let folders = Folders {
            by_name: children,
            by_path_attribute: folder_of(path),
        };
        let edits = self.fill_modules(&text, &text.tokens()?, &folders)?;
        self.open_files.pop();
        Ok(text.edited(edits))
    }

    fn fill_modules(
        &mut self,
        text: &Text,
        tokens: &[TokenTree],
        folders: &Folders,
    ) -> Result<Vec<Edit>> {
        let mut edits: Vec<Edit> = Vec::new();
        for at in places(tokens) {
            match at.module_keyword() {
                Some(keyword) if !at.previous().is_metavariable() => {
                    edits.extend(self.fill_module(text, keyword, at, folders)?);
                }
                _ => edits.extend(self.fill_block(text, at, folders)?),
            }
        }
        Ok(edits)
    }

    /// The pruner does not look into a function, so a module file that one declares and never names
    /// is left out here. One that reaches outside may hold an `impl` that counts, and stays.
    fn fill_block(&mut self, text: &Text, block: At<'_>, folders: &Folders) -> Result<Vec<Edit>> {
        let tokens = block.content();
        let mut edits = self.fill_modules(text, &tokens, folders)?;
        // What a macro declares may be named anywhere.
        let is_of_macro = block.macro_called().is_some() || block.previous().is_arrow_head();
        if is_of_macro {
            return Ok(edits);
        }
        for at in places(&tokens) {
            let Some(keyword) = at.module_keyword() else {
                continue;
            };
            let Some((_, body)) = edits.iter_mut().find(|(range, _)| *range == at.range()) else {
                continue;
            };
            let name = at.previous().name().unwrap_or_default();
            let is_named = times_named(&name, &tokens) > 1;
            let reaches_outside = ["crate::", "super::", "macro_"]
                .iter()
                .any(|word| body.code.contains(word));
            if !is_named && !reaches_outside && !keyword.has_attribute("macro_use") {
                *body = " {}".into();
            }
        }
        Ok(edits)
    }

    /// `body` is the `;` or the braces after the module's name.
    fn fill_module(
        &mut self,
        text: &Text,
        keyword: At<'_>,
        body: At<'_>,
        folders: &Folders,
    ) -> Result<Vec<Edit>> {
        let mut choices = self.choices_for(keyword, folders);
        if choices.is_empty() {
            return Ok(Vec::new());
        }
        let name = keyword.next().name().unwrap_or_default();
        let own_folder = folders.by_name.join(name);
        if body.group().is_some() {
            ensure!(
                choices.len() == 1,
                "the folder of the module {} depends on the target",
                own_folder.display()
            );
            let folder = choices.remove(0).path.unwrap_or(own_folder);
            let folders = Folders {
                by_name: folder.clone(),
                by_path_attribute: folder,
            };
            return self.fill_modules(text, &body.content(), &folders);
        }
        let heading = &text.code[keyword.item_start().range().start..body.range().start];
        let bodies = self.bodies(choices, heading, &own_folder)?;
        // A missing file is left for rustc to report, if its `cfg` holds.
        if bodies.code.is_empty() {
            return Ok(Vec::new());
        }
        Ok(vec![(body.range(), bodies)])
    }

    /// The last choice is the one that holds without a condition. A module that is switched off
    /// has no choices.
    fn choices_for(&self, keyword: At<'_>, folders: &Folders) -> Vec<Choice> {
        let features = &self.krate.features;
        let attributes = cfg::expand(keyword.attributes_before(), features);
        let switches_off = |attribute: &cfg::Applied| {
            attribute.condition.is_none()
                && cfg::keeps_item(&attribute.content, features) == Some(false)
        };
        if attributes.iter().any(switches_off) {
            return Vec::new();
        }
        let mut choices: Vec<Choice> = Vec::new();
        for attribute in attributes {
            let Some(path) = path_in(&attribute.content) else {
                continue;
            };
            let is_last = attribute.condition.is_none();
            let condition = attribute.condition.map(TokenStream::from_iter);
            choices.push(Choice {
                path: Some(folders.by_path_attribute.join(path)),
                condition: condition.map(|tokens| tokens.to_string()),
            });
            if is_last {
                return choices;
            }
        }
        choices.push(Choice {
            path: None,
            condition: None,
        });
        choices
    }

    /// Writes a copy of the module for each choice, under a `cfg` so that rustc keeps one of them.
    /// The first copy uses the heading that is in the text already.
    fn bodies(&mut self, choices: Vec<Choice>, heading: &str, own_folder: &Path) -> Result<Text> {
        let mut bodies = Text::default();
        let mut earlier_conditions: Vec<String> = Vec::new();
        for choice in choices {
            let file = match &choice.path {
                Some(path) => path.clone(),
                None => self.file_of(own_folder)?,
            };
            if self.exists(&file) {
                if !bodies.code.is_empty() {
                    bodies.push(format!("\n{heading}"));
                }
                bodies.push(" {\n");
                if choice.condition.is_some() || !earlier_conditions.is_empty() {
                    let earlier = earlier_conditions.join(", ");
                    let own = choice.condition.as_deref().unwrap_or_default();
                    bodies.push(format!("#![cfg(all(not(any({earlier})), {own}))]\n"));
                }
                let children = match choice.path {
                    Some(_) => folder_of(&file),
                    None => own_folder.to_owned(),
                };
                // The file is not indented, since that would change strings of several lines.
                bodies.push(self.file(&file, children)?);
                bodies.push("}");
            }
            earlier_conditions.extend(choice.condition);
        }
        Ok(bodies)
    }

    /// For the folder `a`, the module's file is `a/mod.rs` or `a.rs`.
    fn file_of(&self, own_folder: &Path) -> Result<PathBuf> {
        let inside = own_folder.join("mod.rs");
        let beside = own_folder.with_extension("rs");
        if !self.exists(&inside) {
            return Ok(beside);
        }
        ensure!(
            !self.exists(&beside),
            "a module is in both {} and {}; remove one of them",
            beside.display(),
            inside.display()
        );
        Ok(inside)
    }

    fn exists(&self, file: &Path) -> bool {
        (self.read)(file).is_ok()
    }
}

fn times_named(name: &str, tokens: &[TokenTree]) -> usize {
    let times = |at: At<'_>| usize::from(at.is(name)) + times_named(name, &at.content());
    places(tokens).map(times).sum()
}

fn may_declare_module(line: &str) -> bool {
    line.contains("mod ") && !line.trim_start().starts_with("//") && !line.ends_with('{')
}

/// The value of the attribute `path = "…"`.
fn path_in(attribute: &[TokenTree]) -> Option<String> {
    let name = first(attribute);
    if !name.is("path") {
        return None;
    }
    let (path, _) = name.assigned_string()?;
    Some(path)
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}
