//! The crates that a solution can use, as Cargo resolved them for a normal build.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Edition, Metadata, Package, PackageId, Target, TargetKind};
use judge::cache::{self, Inputs};
use serde::{Deserialize, Serialize};

use super::cfg::Features;
use crate::workspace::Workspace;

#[derive(Clone, Serialize, Deserialize)]
pub struct Crate {
    pub name: String,
    pub version: String,
    /// Lines on its authors, source and licence.
    pub credits: Vec<String>,
    /// Its module in the bundle. Unique, even between two versions of one crate.
    pub module: String,
    pub folder: PathBuf,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub features: Features,
    /// What its code calls each dependency, and that crate's index.
    pub dependencies: BTreeMap<String, usize>,
    pub is_procedural: bool,
    /// Whether it is the user's own, and not a published one.
    pub is_local: bool,
    pub has_build_script: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Crates {
    pub all: Vec<Crate>,
    /// The workspace's library.
    pub library: usize,
    /// The files that all this follows from.
    pub manifests: Inputs,
}

impl Crates {
    pub fn resolve(workspace: &Workspace, platform: &str) -> Result<Crates> {
        let (home, key) = (
            workspace.tool_folder().join("crates"),
            (platform, &workspace.root),
        );
        let ask =
            |_: &Path, manifests: &mut Inputs| Crates::ask_cargo(workspace, platform, manifests);
        Ok(cache::keep(&home, key, ask)?.value)
    }

    fn ask_cargo(workspace: &Workspace, platform: &str, manifests: &mut Inputs) -> Result<Crates> {
        for name in ["Cargo.toml", "Cargo.lock", "build.rs"] {
            manifests.add(&workspace.root.join(name));
        }
        let (metadata, features) = thread::scope(|scope| {
            let features = scope.spawn(|| features_of_a_normal_build(workspace));
            let metadata = workspace.full_metadata(platform);
            (metadata, features.join().expect("no panic"))
        });
        let (metadata, features): (Metadata, _) = (metadata?, features?);

        let mut all: Vec<Crate> = Vec::new();
        let mut indices: HashMap<&PackageId, usize> = HashMap::new();
        for package in &metadata.packages {
            let Some(target) = package.targets.iter().find(|target| is_library(target)) else {
                continue;
            };
            let features = features.get(&format!("{} v{}", package.name, package.version));
            if features.is_none() && !target.is_proc_macro() {
                continue;
            }
            let mut module = target.name.replace('-', "_");
            while all.iter().any(|other| other.module == module) {
                module.push('_');
            }
            indices.insert(&package.id, all.len());
            all.push(Crate {
                name: package.name.to_string(),
                version: package.version.to_string(),
                credits: credits(package),
                module,
                folder: package.manifest_path.with_file_name("").into(),
                root_file: target.src_path.clone().into(),
                edition: target.edition,
                features: features.cloned().unwrap_or_default(),
                dependencies: BTreeMap::new(),
                is_procedural: target.is_proc_macro(),
                is_local: package.source.is_none(),
                has_build_script: package.targets.iter().any(Target::is_custom_build),
            });
            manifests.add(package.manifest_path.as_std_path());
        }
        for node in metadata.resolve.iter().flat_map(|resolve| &resolve.nodes) {
            for dependency in &node.deps {
                let mut kinds = dependency.dep_kinds.iter();
                let normal = kinds.any(|info| info.kind == DependencyKind::Normal);
                let ends = indices.get(&node.id).zip(indices.get(&dependency.pkg));
                if let (true, Some((&from, &to))) = (normal, ends) {
                    all[from].dependencies.insert(dependency.name.clone(), to);
                }
            }
        }
        let library = indices.get(&workspace.package.id);
        let library = *library.context("the workspace's package has no library")?;
        Ok(Crates {
            all,
            library,
            manifests: manifests.clone(),
        })
    }

    /// A binary of the workspace's package: it has the library's dependencies, and the library.
    pub fn program(&self, root_file: &Path) -> Crate {
        let mut program = self.all[self.library].clone();
        let library = std::mem::replace(&mut program.module, "Main".to_owned());
        program.dependencies.insert(library, self.library);
        program.root_file = root_file.to_owned();
        program
    }

    /// Whether Cargo's build has `#[fastout]`.
    pub fn have_fastout(&self) -> bool {
        let direct = self.all[self.library].dependencies.values();
        direct.map(|&index| &self.all[index]).any(|krate| {
            krate.name == "proconio-derive"
                || krate.name == "proconio" && krate.features.contains("derive")
        })
    }
}

fn is_library(target: &Target) -> bool {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::ProcMacro];
    kinds.iter().any(|kind| target.kind.contains(kind))
}

/// By "NAME vVERSION". `cargo metadata` would add what the tool and the tests switch on.
fn features_of_a_normal_build(workspace: &Workspace) -> Result<HashMap<String, Features>> {
    let package = workspace.package.id.to_string();
    let options = [
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--format={f}|{p}",
    ];
    let tree = workspace.cargo(&[&["tree", "--package", &package], &options[..]].concat())?;
    let entry = |line: &str| {
        let (features, package) = line.split_once('|')?;
        let package: Vec<&str> = package.split(' ').take(2).collect();
        let features = features.split(',').map(str::to_owned).collect();
        Some((package.join(" "), features))
    };
    Ok(tree.lines().filter_map(entry).collect())
}

fn credits(package: &Package) -> Vec<String> {
    let mut lines = vec![format!("{} {}", package.name, package.version)];
    lines.extend(
        package
            .authors
            .chunks(2)
            .map(|names| format!("Authors: {}", names.join(", "))),
    );
    lines.extend(
        package
            .repository
            .iter()
            .map(|url| format!("Source: {url}")),
    );
    lines.extend(package.license.iter().map(|id| format!("Licence: {id}")));
    lines
}
