//! The crates that a solution can use, as Cargo resolved them for a normal build.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;
use bundler::{Crate, Features};
use cargo_metadata::{DependencyKind, MetadataCommand, Package, PackageId, Target, TargetKind};
use judge::{cache, facts::EDITION};
use serde::{Deserialize, Serialize};

use crate::workspace::Workspace;

/// The crate's name of every program, as on the judge.
const MAIN: &str = "Main";

#[derive(Hash, Serialize, Deserialize)]
pub struct Crates {
    pub all: Vec<Crate>,
    /// A binary of the package, but for its file.
    program: Crate,
}

impl Crates {
    pub fn resolve(workspace: &Workspace, platform: &str) -> Result<Crates> {
        let Some(package) = &workspace.package else {
            let (module, name) = (MAIN.to_owned(), "the solution".to_owned());
            let program = Crate {
                module,
                name,
                edition: EDITION,
                is_local: true,
                ..Crate::default()
            };
            return Ok(Crates {
                all: Vec::new(),
                program,
            });
        };
        // Nothing needs resolving then, and Cargo would write a lock file.
        if package.dependencies.is_empty() && package.features.is_empty() {
            let all =
                Vec::from_iter(library_of(package).map(|library| described(package, library)));
            return Ok(Crates::with_program(
                all,
                package,
                described(package, &package.targets[0]),
            ));
        }
        let home = workspace.home_of(package.manifest_path.as_ref());
        let ask = |_: &Path, manifests: &mut Vec<PathBuf>| {
            ask_cargo(workspace, package, platform, manifests)
        };
        Ok(cache::keep(&home, (platform, library_of(package)), ask)?.value)
    }

    /// `own` has the package's features and dependencies.
    fn with_program(all: Vec<Crate>, package: &Package, mut own: Crate) -> Crates {
        let index = all.iter().position(|krate| krate.folder == own.folder);
        let name = library_of(package).map(|library| library.name.replace('-', "_"));
        own.dependencies.extend(name.zip(index));
        // The oldest that the judge has.
        (own.module, own.edition) = (MAIN.to_owned(), own.edition.max(2018));
        Crates { all, program: own }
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
    own: &Package,
    platform: &str,
    manifests: &mut Vec<PathBuf>,
) -> Result<Crates> {
    let json = workspace.cargo(&[
        "metadata",
        "--format-version=1",
        "--filter-platform",
        platform,
    ])?;
    let (metadata, features) = (
        MetadataCommand::parse(json)?,
        features_of_a_normal_build(workspace, own)?,
    );
    manifests
        .extend(["Cargo.toml", "Cargo.lock"].map(|name| metadata.workspace_root.join(name).into()));
    manifests.extend(
        ["Cargo.toml", "build.rs"].map(|name| own.manifest_path.with_file_name(name).into()),
    );
    let features_of =
        |package: &Package| features.get(&format!("{} v{}", package.name, package.version));
    let is_needed = |(package, library): &(&Package, &Target)| {
        features_of(package).is_some() || library.is_proc_macro()
    };
    let libraries = metadata
        .packages
        .iter()
        .filter_map(|package| Some((package, library_of(package)?)));
    let libraries = Vec::from_iter(libraries.filter(is_needed));
    let resolved = |package: &Package, target: &Target| {
        let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let dependencies = nodes
            .filter(|node| node.id == package.id)
            .flat_map(|node| &node.deps);
        let normal = dependencies.filter(|used| {
            used.dep_kinds
                .iter()
                .any(|info| info.kind == DependencyKind::Normal)
        });
        let index = |id: &PackageId| libraries.iter().position(|(package, _)| package.id == *id);
        Crate {
            features: features_of(package).cloned().unwrap_or_default(),
            dependencies: normal
                .filter_map(|used| Some((used.name.clone(), index(&used.pkg)?)))
                .collect(),
            ..described(package, target)
        }
    };
    let mut all: Vec<Crate> = Vec::new();
    for (package, library) in &libraries {
        let mut krate = resolved(package, library);
        while all.iter().any(|other| other.module == krate.module) {
            krate.module.push('_');
        }
        all.push(krate);
        manifests.push(package.manifest_path.clone().into());
    }
    Ok(Crates::with_program(
        all,
        own,
        resolved(own, &own.targets[0]),
    ))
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

pub fn library_of(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::ProcMacro];
    package
        .targets
        .iter()
        .find(|target| kinds.iter().any(|kind| target.kind.contains(kind)))
}

/// By "NAME vVERSION". `cargo metadata` would add what the tool and the tests switch on.
fn features_of_a_normal_build(
    workspace: &Workspace,
    package: &Package,
) -> Result<HashMap<String, Features>> {
    let package = package.id.to_string();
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
