//! Where the solver works: a Cargo workspace, a git repository, or just a folder.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use judge::cache;

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's, or else one in the user's cache folder.
    pub target_folder: PathBuf,
    /// The one at the root; after [`around`](Self::around), the solution's.
    pub package: Option<Package>,
    /// Folders in which no solution is looked for.
    pub ignored: Vec<PathBuf>,
}

impl Workspace {
    /// The one around the current folder.
    pub fn find() -> Result<Workspace> {
        let here = env::current_dir()?;
        let Some(metadata) = metadata_around(&here)? else {
            return Workspace::without_package(git_root(&here).unwrap_or(&here));
        };
        let root = PathBuf::from(&metadata.workspace_root);
        let listed = metadata.workspace_metadata["boj-ps"]["ignore"].as_array();
        let ignored = listed
            .into_iter()
            .flatten()
            .filter_map(|name| name.as_str());
        Ok(Workspace {
            ignored: ignored.map(|name| root.join(name)).collect(),
            package: package_in(&metadata, &root),
            target_folder: metadata.target_directory.into(),
            root,
        })
    }

    fn without_package(root: &Path) -> Result<Workspace> {
        let cache = dirs::cache_dir().context("the system names no cache folder")?;
        Ok(Workspace {
            root: root.to_owned(),
            target_folder: cache.join("boj-ps").join(unique_name(root)),
            package: None,
            ignored: Vec::new(),
        })
    }

    /// With the package that builds this file: the one of which it is a program, else the root's,
    /// else the nearest.
    pub fn around(&self, source: &Path) -> Result<Workspace> {
        let folder = manifest_folder(source).filter(|&folder| folder != self.root);
        if let Some((metadata, folder)) = folder
            .map(metadata_around)
            .transpose()?
            .flatten()
            .zip(folder)
        {
            let is_its =
                |package: &Package| self.package.is_none() || program_at(package, source).is_some();
            if let Some(package) = package_in(&metadata, folder).filter(is_its) {
                let target_folder = metadata.target_directory.into();
                return Ok(Workspace {
                    package: Some(package),
                    target_folder,
                    ..self.clone()
                });
            }
        }
        match self.package {
            Some(_) => Ok(self.clone()),
            None => Workspace::without_package(&self.root),
        }
    }

    /// Runs in the package's folder, and returns what it printed.
    pub fn cargo(&self, arguments: &[&str]) -> Result<String> {
        let folder = self
            .package
            .as_ref()
            .and_then(|package| package.manifest_path.parent());
        cargo(
            folder.map_or(&self.root, |folder| folder.as_std_path()),
            arguments,
        )
    }

    pub fn samples(&self) -> PathBuf {
        self.root.join("samples")
    }

    /// Where what is built from this file is kept.
    pub fn home_of(&self, source: &Path) -> PathBuf {
        self.tool_folder().join(unique_name(source))
    }

    /// Where compiled programs and scratch files go.
    pub fn tool_folder(&self) -> PathBuf {
        self.target_folder.join("judge")
    }
}

/// The binary or the example that starts in this file.
pub fn program_at<'a>(package: &'a Package, source: &Path) -> Option<&'a Target> {
    let real = source.canonicalize().ok()?;
    let mut programs = package
        .targets
        .iter()
        .filter(|target| target.is_bin() || target.is_example());
    programs.find(|target| {
        target
            .src_path
            .canonicalize()
            .is_ok_and(|path| path == real)
    })
}

pub fn git_root(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|folder| folder.join(".git").exists())
}

/// A path for messages: relative to the current folder if it lies there.
pub fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .unwrap_or(path)
        .display()
        .to_string()
}

fn unique_name(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    // Paths go to compilers, some of whose options are split at commas and spaces.
    let name = String::from_iter(name.chars().filter(char::is_ascii_alphanumeric));
    format!("{name}-{:016x}", cache::hash(path))
}

fn manifest_folder(path: &Path) -> Option<&Path> {
    path.ancestors()
        .find(|folder| folder.join("Cargo.toml").is_file())
}

fn metadata_around(folder: &Path) -> Result<Option<Metadata>> {
    let ask = |folder: &Path| {
        let json = cargo(folder, &["metadata", "--format-version=1", "--no-deps"])?;
        Ok(MetadataCommand::parse(json)?)
    };
    manifest_folder(folder).map(ask).transpose()
}

fn package_in(metadata: &Metadata, folder: &Path) -> Option<Package> {
    let manifest = folder.join("Cargo.toml");
    metadata
        .packages
        .iter()
        .find(|package| package.manifest_path == manifest)
        .cloned()
}

fn cargo(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(folder)
        .arg("--color=never")
        .args(arguments);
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
