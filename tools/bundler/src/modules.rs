//! Joins a crate's files into one text, by giving every `mod name;` its body.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use proc_macro2::{TokenStream, TokenTree};

use super::cfg;
use super::crates::Crate;
use super::syntax::{first, places, At};
use super::text::{Edit, Text};

/// Adds the files that it reads to `sources`.
pub fn join(krate: &Crate, root: &Path, sources: &mut Vec<PathBuf>) -> Result<Text> {
    let mut joiner = Joiner {
        krate,
        root,
        sources,
        open_files: Vec::new(),
    };
    joiner.file(&krate.root_file, folder_of(&krate.root_file))
}

struct Joiner<'a> {
    krate: &'a Crate,
    root: &'a Path,
    sources: &'a mut Vec<PathBuf>,
    open_files: Vec<PathBuf>,
}

/// Where a module's children are looked for.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

impl Joiner<'_> {
    fn file(&mut self, path: &Path, children: PathBuf) -> Result<Text> {
        self.sources.push(path.to_owned());
        let text = Text::read(path, self.root)?;
        // Most of a published crate's files declare no module, and reading tokens is slow.
        let may_declare = |line: &str| {
            line.contains("mod ") && !line.trim_start().starts_with("//") && !line.ends_with('{')
        };
        if !self.krate.is_local && !text.code.lines().any(may_declare) {
            return Ok(text);
        }
        let identity = path.canonicalize()?;
        let circular = self.open_files.contains(&identity);
        ensure!(!circular, "{} includes itself as a module", path.display());
        self.open_files.push(identity);
        let folders = Folders {
            by_name: children,
            by_path_attribute: folder_of(path),
        };
        let mut edits = Vec::new();
        self.find_modules(&text, &text.tokens()?, &folders, &mut edits)?;
        self.open_files.pop();
        Ok(text.edited(edits))
    }

    fn find_modules(
        &mut self,
        text: &Text,
        tokens: &[TokenTree],
        folders: &Folders,
        edits: &mut Vec<Edit>,
    ) -> Result<()> {
        for at in places(tokens) {
            if let Some(keyword) = at
                .module_keyword()
                .filter(|_| !at.previous().is_metavariable())
            {
                self.module(text, keyword, at, folders, edits)?;
            } else if at.group().is_some() {
                self.find_modules(text, &at.content(), folders, edits)?;
            }
        }
        Ok(())
    }

    /// `body` is the `;` or the braces after the name.
    fn module(
        &mut self,
        text: &Text,
        keyword: At<'_>,
        body: At<'_>,
        folders: &Folders,
        edits: &mut Vec<Edit>,
    ) -> Result<()> {
        let attributes = cfg::expand(keyword.attributes_before(), &self.krate.features);
        // Each `path` with its condition, and last the place that holds without any.
        let mut choices: Vec<(Option<PathBuf>, Option<String>)> = Vec::new();
        for (content, condition) in attributes {
            if condition.is_none() && cfg::keeps_item(&content, &self.krate.features) == Some(false)
            {
                return Ok(());
            }
            if let Some((path, _)) = first(&content)
                .assigned_string()
                .filter(|_| first(&content).is("path"))
            {
                let condition = condition.map(|tokens| TokenStream::from_iter(tokens).to_string());
                choices.push((Some(folders.by_path_attribute.join(path)), condition));
            }
        }
        choices.push((None, None));
        choices.truncate(
            1 + choices
                .iter()
                .take_while(|(_, condition)| condition.is_some())
                .count(),
        );
        let own_folder = folders
            .by_name
            .join(keyword.next().name().unwrap_or_default());

        if body.group().is_some() {
            let name = own_folder.display();
            ensure!(
                choices.len() == 1,
                "the folder of the module {name} depends on the target"
            );
            let folder = choices.remove(0).0.unwrap_or(own_folder);
            let folders = Folders {
                by_name: folder.clone(),
                by_path_attribute: folder,
            };
            return self.find_modules(text, &body.content(), &folders, edits);
        }
        // One copy of the module for each choice, of which rustc keeps one.
        let heading = &text.code[keyword.item_start().range().start..body.range().start];
        let (mut copies, mut earlier) = (Text::default(), Vec::<String>::new());
        for (chosen, condition) in choices {
            let (file, children) = match chosen {
                Some(file) => (file.clone(), folder_of(&file)),
                None if own_folder.join("mod.rs").is_file() => {
                    (own_folder.join("mod.rs"), own_folder.clone())
                }
                None => (own_folder.with_extension("rs"), own_folder.clone()),
            };
            // A missing file is left for rustc to report, if its `cfg` holds.
            if file.is_file() {
                if !copies.code.is_empty() {
                    copies.push(format!("\n{heading}"));
                }
                copies.push(" {\n");
                if condition.is_some() || !earlier.is_empty() {
                    let (earlier, own) =
                        (earlier.join(", "), condition.as_deref().unwrap_or_default());
                    copies.push(format!("#![cfg(all(not(any({earlier})), {own}))]\n"));
                }
                // Not indented, since that would change string literals of several lines.
                copies.push(self.file(&file, children)?);
                copies.push("}");
            }
            earlier.extend(condition);
        }
        if !copies.code.is_empty() {
            edits.push((body.range(), copies));
        }
        Ok(())
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}
