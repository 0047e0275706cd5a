//! Calls Cargo, and remembers what it says about each `Cargo.toml`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::sync::Arc;

use anstream::eprintln;
use anyhow::{ensure, Context, Result};
use cargo_metadata::MetadataCommand;

use crate::package::Package;
use crate::paths::shown;

const FILE_NAME: &str = "Cargo.toml";

pub struct Manifest {
    /// The manifest of a virtual workspace has no package.
    pub package: Option<Arc<Package>>,
    pub workspace_root: PathBuf,
    pub target_folder: PathBuf,
    /// The folders that `[workspace.metadata.boj-ps]` keeps out of the search for solutions.
    pub ignored: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Manifests {
    /// A folder has `None` if Cargo refuses its manifest.
    by_folder: RefCell<BTreeMap<PathBuf, Option<Rc<Manifest>>>>,
}

impl Manifests {
    /// The manifests of `folder` and of the folders above it, the nearest first.
    pub fn above<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = Rc<Manifest>> + 'a {
        folder.ancestors().filter_map(|folder| self.of(folder))
    }

    /// A manifest that Cargo refuses gets a warning, and then counts as absent.
    pub fn of(&self, folder: &Path) -> Option<Rc<Manifest>> {
        let file = folder.join(FILE_NAME);
        if !file.is_file() {
            return None;
        }
        let mut by_folder = self.by_folder.borrow_mut();
        let known = by_folder.entry(folder.to_owned());
        let manifest = known.or_insert_with(|| match ask_cargo(folder) {
            Ok(manifest) => Some(Rc::new(manifest)),
            Err(error) => {
                let file = shown(&file);
                eprintln!("warning: {file} is not used, so its crates and its edition are missing. {error:#}");
                None
            }
        });
        manifest.clone()
    }
}

fn ask_cargo(folder: &Path) -> Result<Manifest> {
    let json = cargo(folder, &["metadata", "--format-version=1", "--no-deps"])?;
    let metadata = MetadataCommand::parse(json)?;
    let workspace_root = PathBuf::from(&metadata.workspace_root);
    let listed = metadata.workspace_metadata["boj-ps"]["ignore"].as_array();
    let mut ignored: Vec<PathBuf> = Vec::new();
    for name in listed.into_iter().flatten() {
        ignored.extend(name.as_str().map(|name| workspace_root.join(name)));
    }
    let file = folder.join(FILE_NAME);
    let mut packages = metadata.packages.into_iter();
    let package = packages.find(|package| package.manifest_path == file);
    Ok(Manifest {
        package: package.map(|package| Arc::new(Package::new(package))),
        workspace_root,
        target_folder: metadata.target_directory.into(),
        ignored,
    })
}

/// Runs Cargo in `folder`, and returns what it printed.
pub fn cargo(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo.arg("--color=never").args(arguments);
    let output = cargo.output().context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cargo {} failed:\n{}",
        arguments[0],
        complaint.trim_end()
    );
    Ok(String::from_utf8(output.stdout)?)
}
