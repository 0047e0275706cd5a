//! Joins a crate's files into one text, by giving every `mod name;` its body.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use proc_macro2::TokenTree;

use super::cfg;
use super::crates::Crate;
use super::syntax::{first, inside, places, At};
use super::text::{Edit, Text};

pub fn join(krate: &Crate, workspace_root: &Path) -> Result<Text> {
    let mut joiner = Joiner {
        krate,
        workspace_root,
        open_files: Vec::new(),
    };
    joiner.file(&krate.root_file, folder_of(&krate.root_file))
}

struct Joiner<'a> {
    krate: &'a Crate,
    workspace_root: &'a Path,
    open_files: Vec<PathBuf>,
}

/// Where a module's children are looked for.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

impl Joiner<'_> {
    fn file(&mut self, path: &Path, children: PathBuf) -> Result<Text> {
        let text = Text::read(path, self.workspace_root)?;
        let identity = path.canonicalize()?;
        let circular = self.open_files.contains(&identity);
        ensure!(!circular, "{} includes itself as a module", path.display());
        self.open_files.push(identity);
        let folders = Folders {
            by_name: children,
            by_path_attribute: folder_of(path),
        };
        let mut edits = Vec::new();
        self.find_modules(&text.tokens()?, &folders, &mut edits)?;
        self.open_files.pop();
        Ok(text.edited(edits))
    }

    fn find_modules(
        &mut self,
        tokens: &[TokenTree],
        folders: &Folders,
        edits: &mut Vec<Edit>,
    ) -> Result<()> {
        for at in places(tokens) {
            if let Some(name) = at.by(-1).name().filter(|_| at.by(-2).is("mod")) {
                self.module(&name, at, folders, edits)?;
            } else if let Some(group) = at.group() {
                self.find_modules(&inside(group), folders, edits)?;
            }
        }
        Ok(())
    }

    /// `body` is the `;` or the braces after the name.
    fn module(
        &mut self,
        name: &str,
        body: At<'_>,
        folders: &Folders,
        edits: &mut Vec<Edit>,
    ) -> Result<()> {
        let attributes = cfg::expand(body.by(-2).attributes_before(), &self.krate.features);
        if cfg::removes_item(&attributes, &self.krate.features) {
            return Ok(());
        }
        let chosen = attributes.iter().find(|content| first(content).is("path"));
        let chosen = chosen.and_then(|content| first(content).by(2).string());
        let chosen = chosen.map(|path| folders.by_path_attribute.join(path));
        let own_folder = folders.by_name.join(name);
        if let Some(group) = body.group() {
            let folder = chosen.unwrap_or(own_folder);
            let folders = Folders {
                by_name: folder.clone(),
                by_path_attribute: folder,
            };
            return self.find_modules(&inside(group), &folders, edits);
        }
        let (file, children) = match chosen {
            Some(file) => (file.clone(), folder_of(&file)),
            None if own_folder.join("mod.rs").is_file() => (own_folder.join("mod.rs"), own_folder),
            None => (own_folder.with_extension("rs"), own_folder),
        };
        // A missing file is left for rustc to report, if its `cfg` holds.
        if body.is_punct(';') && file.is_file() {
            // Not indented, since that would change string literals of several lines.
            let mut braces = Text::from(" {\n");
            braces.push(self.file(&file, children)?);
            braces.push("}");
            edits.push((body.range(), braces));
        }
        Ok(())
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}
