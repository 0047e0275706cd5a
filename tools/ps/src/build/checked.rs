//! The checked build: the solution's own files on the real crates, with debug assertions.
//!
//! Cargo builds the published crates. We compile the user's own, since Cargo would judge their
//! files by time, and would show them the `[env]` of its configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bundler::Crate;
use cargo_metadata::{Message, Package};
use judge::cache::{self, Kept};
use judge::command;
use judge::facts::PROGRAM;
use judge::rustc::Rustc;

use super::crates::{library_of, Crates};
use crate::workspace::Workspace;

/// A profile of its own, so that no setting of the user's switches the checks off, and no other
/// Cargo command has to wait.
const PROFILE: &str =
    "inherits='dev' debug-assertions=true panic='unwind' lto='off' debug=false incremental=false";
/// Line tables let a panic be traced to the solution.
const OPTIONS: &str =
    "--cap-lints=warn --error-format=json -Copt-level=1 -Clto=off -Cdebug-assertions -Cdebuginfo=line-tables-only";

/// What an overflow does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    Panics,
    Wraps,
}

struct Compiler<'a> {
    workspace: &'a Workspace,
    crates: &'a [Crate],
    /// That of the solution's package.
    own_folder: &'a Path,
    overflow: Overflow,
    /// By a crate's root file: the files that Cargo made of it.
    built_by_cargo: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// By index: the user's crates that are ready.
    built_by_us: BTreeMap<usize, Kept<String>>,
}

/// The value is what rustc said.
pub fn build(
    workspace: &Workspace,
    crates: &Crates,
    source: &Path,
    overflow: Overflow,
) -> Result<Kept<String>> {
    let program = crates.program(source);
    let mut compiler = Compiler {
        workspace,
        crates: &crates.all,
        own_folder: &program.folder,
        overflow,
        built_by_cargo: BTreeMap::new(),
        built_by_us: BTreeMap::new(),
    };
    let needs_cargo = crates.all.iter().any(|krate| !compiler.is_ours(krate));
    let words = match workspace.package.as_ref().filter(|_| needs_cargo) {
        Some(package) => vec![format!("{}/bin/rustc", compiler.run_cargo(package)?)],
        None => command::chosen_by("RUSTC", "rustc")?,
    };
    compiler.compile(&Rustc::new(words, "RUSTC")?, &program, "bin", PROGRAM)
}

impl Compiler<'_> {
    fn is_ours(&self, krate: &Crate) -> bool {
        krate.folder == self.own_folder
            || krate.is_local && !krate.is_procedural && !krate.has_build_script
    }

    /// Has it build the package's dependencies. Returns the sysroot of the compiler that it uses.
    fn run_cargo(&mut self, package: &Package) -> Result<String> {
        let any = &package.targets[0];
        let target = match library_of(package) {
            Some(_) => "--lib".to_owned(),
            None => format!("--{}={}", any.kind[0], any.name),
        };
        let overflow_checks = format!("overflow-checks={}", self.overflow == Overflow::Panics);
        let settings = PROFILE.split(' ').chain([overflow_checks.as_str()]);
        let settings =
            Vec::from_iter(settings.map(|setting| format!("--config=profile.checked.{setting}")));
        let mut arguments = vec![
            "rustc",
            "--quiet",
            "--package",
            &package.id.repr,
            &target,
            "--profile=checked",
        ];
        arguments.extend(settings.iter().map(String::as_str));
        // Asked to print, rustc does not compile that target itself.
        arguments.extend([
            "--message-format=json-render-diagnostics",
            "--",
            "--print=sysroot",
        ]);
        let mut sysroot = String::new();
        for message in Message::parse_stream(self.workspace.cargo(&arguments)?.as_bytes()) {
            match message? {
                Message::CompilerArtifact(built) if built.package_id != package.id => {
                    let files = built.filenames.into_iter().map(Into::into);
                    self.built_by_cargo
                        .insert(built.target.src_path.into(), files.collect());
                }
                Message::TextLine(line) => sysroot = line,
                _ => {}
            }
        }
        Ok(sysroot)
    }

    fn compile(
        &mut self,
        rustc: &Rustc,
        krate: &Crate,
        kind: &str,
        file: &str,
    ) -> Result<Kept<String>> {
        let root = &self.workspace.root;
        let source = krate
            .root_file
            .strip_prefix(root)
            .unwrap_or(&krate.root_file);
        let mut arguments = vec![
            format!("--crate-name={}", krate.module),
            format!("--crate-type={kind}"),
            format!("--edition={}", krate.edition),
            format!("-Coverflow-checks={}", self.overflow == Overflow::Panics),
        ];
        arguments.extend(OPTIONS.split(' ').map(String::from));
        arguments.extend(
            krate
                .features
                .iter()
                .map(|name| format!("--cfg=feature={name:?}")),
        );
        for (name, &index) in &krate.dependencies {
            let files = self.files_of(rustc, index)?;
            arguments.extend(
                files
                    .iter()
                    .map(|file| format!("--extern={name}={}", file.display())),
            );
        }
        // Where rustc looks for the dependencies' own. A change there changes those files' names.
        let cargos = self.built_by_cargo.values().flatten();
        let ours = self.built_by_us.values().map(|kept| &*kept.folder);
        let folders =
            BTreeSet::from_iter(cargos.clone().filter_map(|file| file.parent()).chain(ours));
        // But Cargo may build a crate again under the same name.
        let newest = cargos.map(|file| cache::modified(file)).max();
        let home = self
            .workspace
            .home_of(&krate.root_file)
            .join(format!("{:?}", self.overflow));
        cache::keep(
            &home,
            (rustc, source, &arguments, newest),
            |folder: &Path, sources: &mut Vec<PathBuf>| {
                let mut more = vec!["-o".to_owned(), folder.join(file).display().to_string()];
                more.extend(
                    folders
                        .iter()
                        .map(|folder| format!("-Ldependency={}", folder.display())),
                );
                // The file's name may start with a dash.
                more.extend(["--".to_owned(), source.display().to_string()]);
                let arguments = Vec::from_iter(arguments.iter().chain(&more).map(String::as_str));
                rustc.compile(&arguments, &krate.root_file, root, sources)
            },
        )
    }

    /// Those of the crate with this index, which is compiled now if it is the user's.
    fn files_of(&mut self, rustc: &Rustc, index: usize) -> Result<Vec<PathBuf>> {
        let krate = &self.crates[index];
        if !self.is_ours(krate) {
            let built = self.built_by_cargo.get(&krate.root_file).cloned();
            return built.with_context(|| format!("Cargo did not build {}", krate.name));
        }
        let file = format!("lib{}.rlib", krate.module);
        if !self.built_by_us.contains_key(&index) {
            let built = self.compile(rustc, krate, "rlib", &file)?;
            self.built_by_us.insert(index, built);
        }
        Ok(vec![self.built_by_us[&index].folder.join(file)])
    }
}
