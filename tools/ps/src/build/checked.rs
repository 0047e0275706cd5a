//! The checked build: the solution's own files on the real crates, with debug assertions.
//!
//! Cargo builds the published crates. We compile the solver's own, since Cargo would judge their
//! files by time, and would show them the `[env]` of its configuration. A solution that names no
//! crate is compiled without any.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bundler::Crate;
use judge::cache::{self, Kept, Reader};
use judge::command::variables_named_in;
use judge::facts::PROGRAM;
use judge::helper::Executable;
use judge::rustc::{Compilation, Compiled, Rustc};
use judge::sources::fingerprint;

use super::copies::Copies;
use super::published::Published;
use super::{messages, Builder};

/// What an overflow does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    Stops,
    Wraps,
}

const OPTIONS: [&str; 6] = [
    "--cap-lints=warn",
    messages::AS_JSON,
    "-Copt-level=1",
    "-Clto=off",
    "-Cdebug-assertions",
    // Line tables let a panic inside the library be traced to the solution.
    "-Cdebuginfo=line-tables-only",
];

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
    builder: &'a Builder,
    program: Crate,
    overflow: Overflow,
    rustc: Rustc,
    published: Published,
    /// The solver's own crates, by their index.
    own: BTreeMap<usize, Kept<Compiled>>,
}

impl<'a> Compiler<'a> {
    /// Builds the crates.
    pub fn new(builder: &'a Builder, source: &Path, overflow: Overflow) -> Result<Self> {
        let Builder {
            workspace, crates, ..
        } = builder;
        let mut program = crates.program(source);
        let read = |file: &Path| builder.sources.read(file);
        if !bundler::names_a_crate(&program, &crates.all, &workspace.root, &read) {
            program.dependencies.clear();
        }
        let are_all_own = crates.all.iter().all(|krate| crates.is_own(krate));
        let mut published = Published::default();
        let rustc = match &workspace.package {
            Some(package) if !are_all_own && !program.dependencies.is_empty() => {
                published = builder.published(&package.metadata, overflow == Overflow::Stops)?;
                Rustc::of_toolchain(&published.sysroot)?
            }
            _ => Rustc::chosen_by("RUSTC", workspace.folder_for_toolchain(source))?,
        };
        let mut compiler = Compiler {
            builder,
            program: program.clone(),
            overflow,
            rustc,
            published,
            own: BTreeMap::new(),
        };
        compiler.build_dependencies_of(&program)?;
        Ok(compiler)
    }

    pub fn build(&self) -> Result<CheckedBuild> {
        let compiled = self.compile(&self.program, "bin", PROGRAM)?;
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
            let dependency = &self.builder.crates.all[index];
            if self.builder.crates.is_own(dependency) && !self.own.contains_key(&index) {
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
        let home = self.builder.workspace.home_of(&krate.root_file);
        let home = home.join(format!("{:?}", self.overflow));
        // A new build of one of our crates has a new path, but Cargo reuses the names of its files.
        let key = (&self.rustc, &arguments, self.published_contents_for(krate));
        let make = |folder: &Path, reader: &Reader<'_>| {
            self.compile_copies(krate, &arguments, &folder.join(file), reader)
        };
        cache::keep_from_files(&home, key, &self.builder.sources, make)
    }

    fn published_contents_for(&self, krate: &Crate) -> Vec<u64> {
        let mut contents: Vec<u64> = Vec::new();
        for &index in krate.dependencies.values() {
            let root_file = &self.builder.crates.all[index].root_file;
            // The last file is the crate's metadata, which holds a hash of all its code.
            let files = self.published.files.get(root_file);
            if let Some(file) = files.and_then(|files| files.last()) {
                contents.push(fingerprint(&fs::read(file).unwrap_or_default()));
            }
        }
        contents
    }

    /// Asks rustc which files the crate has, and compiles copies of those. If that cannot be done,
    /// mostly because the code has a mistake, the solver's own files are compiled.
    fn compile_copies(
        &self,
        krate: &Crate,
        arguments: &[String],
        output: &Path,
        reader: &Reader<'_>,
    ) -> Result<Compiled> {
        let in_place = self.call(arguments, self.in_root(&krate.root_file), output);
        let files = self.rustc.files_for(&in_place).unwrap_or_default();
        let Some(copies) = Copies::of(&files, &in_place.scratch_folder, reader)? else {
            reader.doubt();
            return self.rustc.compile(&in_place);
        };
        let arguments = [arguments, &copies.renaming(&self.builder.workspace.root)].concat();
        let mut compiled = self
            .rustc
            .compile(&self.call(&arguments, &copies.first, output))?;
        // An absolute path in the code leads past the copies.
        if !compiled.files_read.iter().all(|file| copies.holds(file)) {
            reader.doubt();
        }
        compiled.files_read = files;
        Ok(compiled)
    }

    fn arguments_for(&self, krate: &Crate, kind: &str) -> Result<Vec<String>> {
        let mut arguments = vec![
            format!("--crate-name={}", krate.module),
            format!("--crate-type={kind}"),
            format!("--edition={}", krate.edition),
            format!("-Coverflow-checks={}", self.overflow == Overflow::Stops),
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

    fn call(&self, arguments: &[String], source: &Path, output: &Path) -> Compilation {
        let mut arguments = arguments.to_vec();
        // rustc looks in these folders for the dependencies of the dependencies.
        let mut folders: BTreeSet<&Path> = self.published.folders().collect();
        folders.extend(self.own.values().map(|kept| &*kept.folder));
        for folder in folders {
            arguments.push(format!("-Ldependency={}", folder.display()));
        }
        arguments.extend(["-o".to_owned(), output.display().to_string()]);
        // The source's name may start with a dash.
        arguments.extend(["--".to_owned(), source.display().to_string()]);
        let root = &self.builder.workspace.root;
        Compilation {
            arguments,
            source: root.join(source),
            current_folder: root.clone(),
            scratch_folder: output.parent().unwrap_or(output).to_owned(),
        }
    }

    /// The files that the crate with this index was compiled to.
    fn files_of(&self, index: usize) -> Result<Vec<PathBuf>> {
        let krate = &self.builder.crates.all[index];
        if let Some(built) = self.own.get(&index) {
            return Ok(vec![built.folder.join(library_file(krate))]);
        }
        let files = self.published.files.get(&krate.root_file).cloned();
        files.with_context(|| format!("Cargo did not build {}", krate.name))
    }

    fn in_root<'p>(&self, file: &'p Path) -> &'p Path {
        file.strip_prefix(&self.builder.workspace.root)
            .unwrap_or(file)
    }
}

fn library_file(krate: &Crate) -> String {
    format!("lib{}.rlib", krate.module)
}
