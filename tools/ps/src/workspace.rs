//! Where a file or a folder belongs: its root, its package and its build folder.
//!
//! The root is the Cargo workspace's folder, else the git root, else the folder itself. A package
//! of a single problem, as in `1000/Cargo.toml`, has the git root as its root too.
//! A file whose `Cargo.toml` Cargo refuses counts as being in no package, after a warning.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use cargo_metadata::Target;
use judge::folder::visible_entries;
use judge::{cache, number};

use crate::manifests::{self, Manifest, Manifests};
use crate::numbered;
use crate::package::Package;
use crate::paths::{self, file_stem, git_root};

const TOOL_FOLDER: &str = "judge";

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's build folder, or else one in the user's cache folder.
    pub target_folder: PathBuf,
    /// The package whose crates and edition a solution gets.
    pub package: Option<Arc<Package>>,
    /// Folders in which no solution is looked for.
    pub ignored: Vec<PathBuf>,
}

impl Workspace {
    /// The workspace of a folder. Its package is the one at the root of the Cargo workspace, or
    /// else the nearest one.
    pub fn around(folder: &Path, manifests: &Manifests) -> Result<Workspace> {
        let Some(nearest) = manifests.above(folder).next() else {
            return Workspace::without_package(git_root(folder).unwrap_or(folder));
        };
        match manifests.of(&nearest.workspace_root) {
            Some(at_root) if at_root.package.is_some() => Ok(Workspace::of_manifest(&at_root)),
            _ => Ok(Workspace::of_manifest(&nearest)),
        }
    }

    /// The workspace of the package of which the file is a program, or else the one
    /// [`around`](Self::around) the file.
    pub fn of_file(source: &Path, manifests: &Manifests) -> Result<Workspace> {
        let folder = source.parent().unwrap_or(source);
        for manifest in manifests.above(folder) {
            let workspace = Workspace::of_manifest(&manifest);
            if workspace.program_at(source).is_some() {
                return Ok(workspace);
            }
        }
        Workspace::around(folder, manifests)
    }

    fn of_manifest(manifest: &Manifest) -> Workspace {
        let mut workspace = Workspace {
            root: manifest.workspace_root.clone(),
            target_folder: manifest.target_folder.clone(),
            package: manifest.package.clone(),
            ignored: manifest.ignored.clone(),
        };
        if workspace.holds_one_problem() {
            let top = git_root(&manifest.workspace_root);
            workspace.root = top.unwrap_or(&manifest.workspace_root).to_owned();
        }
        workspace
    }

    fn holds_one_problem(&self) -> bool {
        let Some(of_folder) = numbered::of_folder(&self.root) else {
            return false;
        };
        let binaries = self.binaries();
        let mut numbers = binaries.filter_map(|binary| number::in_name(&binary.name));
        numbers.all(|number| number == of_folder)
    }

    fn without_package(root: &Path) -> Result<Workspace> {
        Ok(Workspace {
            root: root.to_owned(),
            target_folder: paths::cache_folder()?.join(unique_name(root)),
            package: None,
            ignored: Vec::new(),
        })
    }

    pub fn package_folder(&self) -> Option<&Path> {
        Some(self.package.as_ref()?.folder())
    }

    /// The folder whose `rust-toolchain.toml` counts for this source. Cargo runs in it too.
    pub fn folder_for_toolchain<'a>(&'a self, source: &'a Path) -> &'a Path {
        self.package_folder()
            .or(source.parent())
            .unwrap_or(&self.root)
    }

    pub fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.package.iter().flat_map(|package| package.binaries())
    }

    pub fn binary_named(&self, name: &str) -> Option<&Target> {
        self.package.as_ref()?.binary_named(name)
    }

    /// The package's binary or example that starts in this file.
    pub fn program_at(&self, source: &Path) -> Option<&Target> {
        self.package.as_ref()?.program_at(source)
    }

    /// Runs Cargo in the package's folder, and returns what it printed.
    pub fn cargo(&self, arguments: &[&str]) -> Result<String> {
        manifests::cargo(self.package_folder().unwrap_or(&self.root), arguments)
    }

    /// Where everything that is built from this file is kept.
    pub fn home_of(&self, source: &Path) -> PathBuf {
        self.tool_folder().join(unique_name(source))
    }

    /// The homes of all files with this one's name. If the repository has been moved, the file's earlier
    /// home is among them. Without a package, that is in another build folder of the user's cache.
    pub fn homes_of_namesakes(&self, file: &Path) -> Result<Vec<PathBuf>> {
        let mut tool_folders = vec![self.tool_folder()];
        if self.package.is_none() {
            let cache = paths::cache_folder()?;
            let names = visible_entries(&cache)?;
            tool_folders.extend(names.iter().map(|name| cache.join(name).join(TOOL_FOLDER)));
        }
        let start = start_of_name(file);
        let mut homes: Vec<PathBuf> = Vec::new();
        for folder in tool_folders {
            let mut names = visible_entries(&folder)?;
            names.retain(|name| name.starts_with(&start));
            homes.extend(names.iter().map(|name| folder.join(name)));
        }
        Ok(homes)
    }

    /// Where compiled programs and scratch files go.
    pub fn tool_folder(&self) -> PathBuf {
        self.target_folder.join(TOOL_FOLDER)
    }
}

fn unique_name(path: &Path) -> String {
    format!("{}{:016x}", start_of_name(path), cache::hash(path))
}

fn start_of_name(path: &Path) -> String {
    // Paths go to compilers, some of whose options are split at commas and spaces.
    let mut name = file_stem(path);
    name.retain(|c| c.is_ascii_alphanumeric());
    name + "-"
}
