//! The crates that a solution can use, as Cargo resolved them for a normal build.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;
use bundler::{Crate, Features};
use cargo_metadata::{
    DependencyKind, Metadata, MetadataCommand, NodeDep, Package, Target, TargetKind,
};
use judge::cache::{self, Reader};
use judge::facts::{EDITION, OLDEST_EDITION};
use judge::sources::Sources;
use serde::{Deserialize, Serialize};

use super::credits;
use crate::workspace::Workspace;

/// The crate's name of every program, as on the judge.
const MAIN: &str = "Main";

#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Crates {
    pub all: Vec<Crate>,
    /// Any program of the package. Only its file is missing.
    program: Crate,
}

impl Crates {
    pub fn resolve(workspace: &Workspace, platform: &str, sources: &Sources) -> Result<Crates> {
        let Some(package) = &workspace.package else {
            return Ok(Crates::of_loose_file());
        };
        let package = &package.metadata;
        // Such a package needs no resolving, and asking Cargo would write a lock file.
        if package.dependencies.is_empty() && package.features.is_empty() {
            let library = library_of(package).map(|library| described(package, library));
            return Ok(Crates::of_package(
                package,
                Vec::from_iter(library),
                BTreeMap::new(),
            ));
        }
        // If Cargo refuses one of these, there is no answer that would name it.
        for folder in package.dependencies.iter().flat_map(|used| &used.path) {
            sources.note(folder.join("Cargo.toml").as_ref());
        }
        let ask = |_: &Path, reader: &Reader<'_>| ask_twice(workspace, package, platform, reader);
        let home = workspace.home_of(package.manifest_path.as_ref());
        let key = (platform, library_of(package), &package.dependencies);
        let mut crates = cache::keep_from_files(&home, key, sources, ask)?.value;
        for krate in &mut crates.all {
            krate.short_licence = credits::short_licence(&krate.folder);
        }
        Ok(crates)
    }

    pub fn of_loose_file() -> Crates {
        let program = Crate {
            name: "the solution".to_owned(),
            module: MAIN.to_owned(),
            edition: EDITION,
            is_local: true,
            ..Crate::default()
        };
        Crates {
            all: Vec::new(),
            program,
        }
    }

    /// A program gets none of its package's features, since the judge has none to give it.
    fn of_package(
        package: &Package,
        all: Vec<Crate>,
        dependencies: BTreeMap<String, usize>,
    ) -> Crates {
        let mut program = described(package, &package.targets[0]);
        program.module = MAIN.to_owned();
        program.edition = program.edition.max(OLDEST_EDITION);
        program.dependencies = dependencies;
        let own_library = all.iter().position(|krate| krate.folder == program.folder);
        if let (Some(library), Some(index)) = (library_of(package), own_library) {
            program
                .dependencies
                .insert(library.name.replace('-', "_"), index);
        }
        Crates { all, program }
    }

    pub fn program(&self, source: &Path) -> Crate {
        Crate {
            root_file: source.to_owned(),
            ..self.program.clone()
        }
    }

    pub fn edition(&self) -> u16 {
        self.program.edition
    }

    /// The solver's crates outside the solution's package.
    pub fn local_dependencies(&self) -> impl Iterator<Item = &Crate> {
        let local = self.all.iter().filter(|krate| krate.is_local);
        local.filter(|krate| krate.folder != self.program.folder)
    }

    /// Whether the crate is the solver's, and plain enough to be compiled without Cargo.
    pub fn is_own(&self, krate: &Crate) -> bool {
        let is_plain = !krate.is_procedural && !krate.has_build_script;
        let is_in_package = krate.folder == self.program.folder;
        if is_in_package {
            return true;
        }
        krate.is_local && is_plain
    }
}

/// A package that has a library.
struct Library<'a> {
    package: &'a Package,
    target: &'a Target,
    features: Features,
}

/// Cargo reads its files itself, so it cannot be given copies. Its first answer says which they are,
/// and may write the lock file. The second answer comes after our reading, and has to be the same.
fn ask_twice(
    workspace: &Workspace,
    own: &Package,
    platform: &str,
    reader: &Reader<'_>,
) -> Result<Crates> {
    let first = ask_cargo(workspace, own, platform)?;
    for file in &first.files {
        let _ = reader.read(file);
    }
    let second = ask_cargo(workspace, own, platform)?;
    if cache::hash(&first) != cache::hash(&second) {
        reader.doubt();
    }
    Ok(second.crates)
}

#[derive(Hash)]
struct Answer {
    crates: Crates,
    /// The files that the answer comes from, or would if they existed.
    files: Vec<PathBuf>,
}

fn ask_cargo(workspace: &Workspace, own: &Package, platform: &str) -> Result<Answer> {
    let json = workspace.cargo(&[
        "metadata",
        "--format-version=1",
        "--filter-platform",
        platform,
    ])?;
    let metadata = MetadataCommand::parse(json)?;
    let libraries = libraries_in_use(&metadata, &features_of_a_normal_build(workspace, own)?);
    let mut all: Vec<Crate> = Vec::new();
    for library in &libraries {
        let mut krate = described(library.package, library.target);
        krate.features = library.features.clone();
        krate.dependencies = dependencies_of(library.package, &metadata, &libraries);
        while all.iter().any(|other| other.module == krate.module) {
            krate.module.push('_');
        }
        all.push(krate);
    }
    let crates = Crates::of_package(own, all, dependencies_of(own, &metadata, &libraries));
    Ok(Answer {
        files: files_of_cargo(&crates, metadata.workspace_root.as_ref()),
        crates,
    })
}

fn files_of_cargo(crates: &Crates, workspace_root: &Path) -> Vec<PathBuf> {
    let mut files = vec![
        workspace_root.join("Cargo.toml"),
        workspace_root.join("Cargo.lock"),
    ];
    for krate in crates.all.iter().chain([&crates.program]) {
        files.push(krate.folder.join("Cargo.toml"));
        if krate.is_local {
            files.push(krate.folder.join("build.rs"));
        }
    }
    for folder in crates.program.folder.ancestors() {
        files.push(folder.join(".cargo").join("config.toml"));
    }
    files
}

fn libraries_in_use<'a>(
    metadata: &'a Metadata,
    features: &HashMap<String, Features>,
) -> Vec<Library<'a>> {
    let mut libraries: Vec<Library<'_>> = Vec::new();
    for package in &metadata.packages {
        let Some(target) = library_of(package) else {
            continue;
        };
        let features = features.get(&format!("{} v{}", package.name, package.version));
        // The list of features leaves out procedural macros, but their names may be imported.
        if features.is_some() || target.is_proc_macro() {
            libraries.push(Library {
                package,
                target,
                features: features.cloned().unwrap_or_default(),
            });
        }
    }
    libraries
}

/// The index in `libraries` of each normal dependency, by the name that the code uses for it.
fn dependencies_of(
    package: &Package,
    metadata: &Metadata,
    libraries: &[Library<'_>],
) -> BTreeMap<String, usize> {
    let mut dependencies: BTreeMap<String, usize> = BTreeMap::new();
    let Some(resolve) = &metadata.resolve else {
        return dependencies;
    };
    let is_normal = |used: &&NodeDep| {
        used.dep_kinds
            .iter()
            .any(|info| info.kind == DependencyKind::Normal)
    };
    for used in resolve[&package.id].deps.iter().filter(is_normal) {
        if let Some(index) = libraries
            .iter()
            .position(|library| library.package.id == used.pkg)
        {
            dependencies.insert(used.name.clone(), index);
        }
    }
    dependencies
}

/// The crate without its features and dependencies.
fn described(package: &Package, target: &Target) -> Crate {
    let edition = target.edition.as_str().parse();
    Crate {
        name: package.name.to_string(),
        version: package.version.to_string(),
        credits: credits::lines(package),
        short_licence: None,
        module: target.name.replace('-', "_"),
        folder: package.manifest_path.with_file_name("").into(),
        root_file: target.src_path.clone().into(),
        edition: edition.expect("an edition is a year"),
        features: Features::new(),
        dependencies: BTreeMap::new(),
        is_procedural: target.is_proc_macro(),
        is_local: package.source.is_none(),
        has_build_script: package.targets.iter().any(Target::is_custom_build),
    }
}

pub fn library_of(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::ProcMacro];
    let is_library = |target: &&Target| kinds.iter().any(|kind| target.kind.contains(kind));
    package.targets.iter().find(is_library)
}

/// The value of `--package`. Cargo 1.73 does not take the id from its own metadata there.
pub fn specification(package: &Package) -> String {
    format!("{}@{}", package.name, package.version)
}

/// The key is "NAME vVERSION". `cargo metadata` would add the features that the tool and the
/// tests switch on, so `cargo tree` is asked.
fn features_of_a_normal_build(
    workspace: &Workspace,
    package: &Package,
) -> Result<HashMap<String, Features>> {
    let tree = workspace.cargo(&[
        "tree",
        "--package",
        &specification(package),
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--format={f}|{p}",
    ])?;
    let mut by_package: HashMap<String, Features> = HashMap::new();
    for (features, package) in tree.lines().filter_map(|line| line.split_once('|')) {
        // A path or a mark may follow the version.
        let name_and_version = Vec::from_iter(package.split(' ').take(2)).join(" ");
        by_package.insert(
            name_and_version,
            features.split(',').map(str::to_owned).collect(),
        );
    }
    Ok(by_package)
}
