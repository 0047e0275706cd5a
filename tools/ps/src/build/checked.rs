//! The checked build: the solution's own files on the real crates, with debug assertions.
//!
//! Cargo builds the published crates. We compile the solver's own, since Cargo would judge their
//! files by time, and would show them the `[env]` of its configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bundler::Crate;
use judge::cache::{self, Kept};
use judge::command::variables_named_in;
use judge::facts::PROGRAM;
use judge::helper::Executable;
use judge::rustc::{Compilation, Compiled, Rustc};

use super::crates::Crates;
use super::messages;
use super::published::Published;
use crate::workspace::Workspace;

const OPTIONS: [&str; 6] = [
    "--cap-lints=warn",
    messages::AS_JSON,
    "-Copt-level=1",
    "-Clto=off",
    "-Cdebug-assertions",
    // Line tables let a panic inside the library be traced to the solution.
    "-Cdebuginfo=line-tables-only",
];

/// What an overflow does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    Panics,
    Wraps,
}

pub struct CheckedBuild {
    /// The solution's files, relative to the root where they can be.
    pub own_files: Vec<String>,
    /// The environment variables that the solver's code names, and that the judge does not have.
    pub variables_named: Vec<String>,
    compiled: Kept<Compiled>,
}

impl CheckedBuild {
    /// The compiler's warnings about the solution's own files.
    pub fn own_warnings(&self) -> Vec<String> {
        let mut warnings = messages::warnings(&self.compiled.value.messages);
        // The last warning only counts the others, and has no place.
        warnings.retain(|warning| messages::first_place(warning).is_some());
        warnings
    }
}

impl Executable for CheckedBuild {
    fn path(&self) -> PathBuf {
        self.compiled.path()
    }
}

/// Compiles a solution, once the crates that it may use are ready.
pub struct Compiler<'a> {
    workspace: &'a Workspace,
    crates: &'a Crates,
    overflow: Overflow,
    rustc: Rustc,
    published: Published,
    /// The solver's own crates, by their index.
    own: BTreeMap<usize, Kept<Compiled>>,
}

impl<'a> Compiler<'a> {
    /// Builds the crates.
    pub fn new(
        workspace: &'a Workspace,
        crates: &'a Crates,
        source: &Path,
        overflow: Overflow,
    ) -> Result<Self> {
        let mut published = Published::default();
        let rustc = match &workspace.package {
            Some(package) if !crates.all.iter().all(|krate| crates.is_own(krate)) => {
                published = Published::build(workspace, package, overflow == Overflow::Panics)?;
                Rustc::of_toolchain(&published.sysroot)?
            }
            _ => Rustc::chosen_by("RUSTC", workspace.folder_for_toolchain(source))?,
        };
        let mut compiler = Compiler {
            workspace,
            crates,
            overflow,
            rustc,
            published,
            own: BTreeMap::new(),
        };
        compiler.build_dependencies_of(&crates.program(source))?;
        Ok(compiler)
    }

    pub fn build(&self, source: &Path) -> Result<CheckedBuild> {
        let compiled = self.compile(&self.crates.program(source), "bin", PROGRAM)?;
        let mut code = String::new();
        for built in self.own.values().chain([&compiled]) {
            code.extend(built.value.files_read.iter().flat_map(fs::read_to_string));
        }
        let files = compiled.value.files_read.iter();
        let own_files = files.map(|file| self.in_root(file).display().to_string());
        Ok(CheckedBuild {
            own_files: own_files.collect(),
            variables_named: variables_named_in(&code),
            compiled,
        })
    }

    fn build_dependencies_of(&mut self, krate: &Crate) -> Result<()> {
        for &index in krate.dependencies.values() {
            let dependency = &self.crates.all[index];
            if self.crates.is_own(dependency) && !self.own.contains_key(&index) {
                self.build_dependencies_of(dependency)?;
                let built = self.compile(dependency, "rlib", &library_file(dependency))?;
                self.own.insert(index, built);
            }
        }
        Ok(())
    }

    /// `kind` is the crate's type, and `file` the name of what is made.
    fn compile(&self, krate: &Crate, kind: &str, file: &str) -> Result<Kept<Compiled>> {
        let arguments = self.arguments_for(krate, kind)?;
        let home = self.workspace.home_of(&krate.root_file);
        let home = home.join(format!("{:?}", self.overflow));
        // A new build of one of our crates has a new path, but Cargo may reuse a file's name.
        let key = (&self.rustc, &arguments, self.published.last_change());
        cache::keep(&home, key, |folder: &Path, sources: &mut Vec<PathBuf>| {
            let compiled = self.run_rustc(krate, arguments.clone(), &folder.join(file))?;
            sources.clone_from(&compiled.files_read);
            Ok(compiled)
        })
    }

    fn arguments_for(&self, krate: &Crate, kind: &str) -> Result<Vec<String>> {
        let mut arguments = vec![
            format!("--crate-name={}", krate.module),
            format!("--crate-type={kind}"),
            format!("--edition={}", krate.edition),
            format!("-Coverflow-checks={}", self.overflow == Overflow::Panics),
        ];
        arguments.extend(OPTIONS.map(String::from));
        for feature in &krate.features {
            arguments.push(format!("--cfg=feature={feature:?}"));
        }
        for (name, &index) in &krate.dependencies {
            for file in self.files_of(index)? {
                arguments.push(format!("--extern={name}={}", file.display()));
            }
        }
        Ok(arguments)
    }

    fn run_rustc(
        &self,
        krate: &Crate,
        mut arguments: Vec<String>,
        output: &Path,
    ) -> Result<Compiled> {
        // rustc looks in these folders for the dependencies of the dependencies.
        let mut folders: BTreeSet<&Path> = self.published.folders().collect();
        folders.extend(self.own.values().map(|kept| &*kept.folder));
        for folder in folders {
            arguments.push(format!("-Ldependency={}", folder.display()));
        }
        arguments.extend(["-o".to_owned(), output.display().to_string()]);
        // The source's name may start with a dash.
        arguments.push("--".to_owned());
        arguments.push(self.in_root(&krate.root_file).display().to_string());
        self.rustc.compile(&Compilation {
            arguments: &Vec::from_iter(arguments.iter().map(String::as_str)),
            source: &krate.root_file,
            current_folder: &self.workspace.root,
            scratch_folder: output.parent().unwrap_or(output),
        })
    }

    /// The files that the crate with this index was compiled to.
    fn files_of(&self, index: usize) -> Result<Vec<PathBuf>> {
        let krate = &self.crates.all[index];
        if let Some(built) = self.own.get(&index) {
            return Ok(vec![built.folder.join(library_file(krate))]);
        }
        let files = self.published.files.get(&krate.root_file).cloned();
        files.with_context(|| format!("Cargo did not build {}", krate.name))
    }

    fn in_root<'p>(&self, file: &'p Path) -> &'p Path {
        file.strip_prefix(&self.workspace.root).unwrap_or(file)
    }
}

fn library_file(krate: &Crate) -> String {
    format!("lib{}.rlib", krate.module)
}
