//! The crates that a solution can use, as Cargo resolved them for a normal build.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bundler::{Crate, Features};
use cargo_metadata::{DependencyKind, Package, PackageId, Target, TargetKind};
use judge::cache;
use serde::{Deserialize, Serialize};

use crate::workspace::Workspace;

#[derive(Hash, Serialize, Deserialize)]
pub struct Crates {
    pub all: Vec<Crate>,
    /// A binary of the package, but for its file.
    program: Crate,
}

impl Crates {
    pub fn resolve(workspace: &Workspace, platform: &str) -> Result<Crates> {
        let home = workspace.tool_folder().join("crates");
        let ask =
            |_: &Path, manifests: &mut Vec<PathBuf>| ask_cargo(workspace, platform, manifests);
        Ok(cache::keep(&home, (platform, &workspace.root), ask)?.value)
    }

    pub fn program(&self, source: &Path) -> Crate {
        Crate {
            root_file: source.to_owned(),
            ..self.program.clone()
        }
    }
}

fn ask_cargo(
    workspace: &Workspace,
    platform: &str,
    manifests: &mut Vec<PathBuf>,
) -> Result<Crates> {
    manifests
        .extend(["Cargo.toml", "Cargo.lock", "build.rs"].map(|name| workspace.root.join(name)));
    let (metadata, features) = (
        workspace.full_metadata(platform)?,
        features_of_a_normal_build(workspace)?,
    );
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
        let mut krate = described(package, target);
        krate.features = features.cloned().unwrap_or_default();
        while all.iter().any(|other| other.module == krate.module) {
            krate.module.push('_');
        }
        indices.insert(&package.id, all.len());
        all.push(krate);
        manifests.push(package.manifest_path.clone().into());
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
    let library = *indices
        .get(&workspace.package.id)
        .context("the workspace's package has no library")?;
    let mut program = all[library].clone();
    let name = std::mem::replace(&mut program.module, "Main".to_owned());
    program.dependencies.insert(name, library);
    Ok(Crates { all, program })
}

/// Without its features and dependencies.
fn described(package: &Package, target: &Target) -> Crate {
    Crate {
        name: package.name.to_string(),
        version: package.version.to_string(),
        credits: credits(package),
        module: target.name.replace('-', "_"),
        folder: package.manifest_path.with_file_name("").into(),
        root_file: target.src_path.clone().into(),
        edition: target
            .edition
            .as_str()
            .parse()
            .expect("an edition is a year"),
        features: Features::new(),
        dependencies: BTreeMap::new(),
        is_procedural: target.is_proc_macro(),
        is_local: package.source.is_none(),
        has_build_script: package.targets.iter().any(Target::is_custom_build),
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
