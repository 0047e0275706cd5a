//! The checked build: the solution's own files on the real crates, with debug assertions.
//!
//! Cargo builds the published crates. We compile the user's own, since Cargo would judge their
//! files by time, and would show them the `[env]` of its configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bundler::Crate;
use cargo_metadata::Message;
use judge::cache::{self, Kept};
use judge::facts::PROGRAM;
use judge::rustc::Rustc;

use super::crates::Crates;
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
    overflow: Overflow,
    rustc: Rustc,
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
    let overflow_checks = format!("overflow-checks={}", overflow == Overflow::Panics);
    let settings = PROFILE.split(' ').chain([overflow_checks.as_str()]);
    let settings =
        Vec::from_iter(settings.map(|setting| format!("--config=profile.checked.{setting}")));
    let mut arguments = vec!["rustc", "--quiet", "--lib", "--profile=checked"];
    arguments.extend(settings.iter().map(String::as_str));
    // Asked to print, rustc does not compile the library. We learn which compiler Cargo uses.
    arguments.extend([
        "--message-format=json-render-diagnostics",
        "--",
        "--print=sysroot",
    ]);
    let (mut built_by_cargo, mut sysroot) = (BTreeMap::new(), String::new());
    for message in Message::parse_stream(workspace.cargo(&arguments)?.as_bytes()) {
        match message? {
            Message::CompilerArtifact(built) => {
                let files = built.filenames.into_iter().map(Into::into);
                built_by_cargo.insert(built.target.src_path.into(), files.collect());
            }
            Message::TextLine(line) => sysroot = line,
            _ => {}
        }
    }
    let mut compiler = Compiler {
        workspace,
        crates: &crates.all,
        overflow,
        rustc: Rustc::new(vec![format!("{sysroot}/bin/rustc")], "RUSTC")?,
        built_by_cargo,
        built_by_us: BTreeMap::new(),
    };
    compiler.compile(&crates.program(source), "bin", PROGRAM)
}

impl Compiler<'_> {
    fn compile(&mut self, krate: &Crate, kind: &str, file: &str) -> Result<Kept<String>> {
        let root = &self.workspace.root;
        let source = krate
            .root_file
            .strip_prefix(root)
            .unwrap_or(&krate.root_file);
        let mut arguments = vec![
            source.display().to_string(),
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
            let files = self.files_of(index)?;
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
            (&self.rustc, &arguments, newest),
            |folder: &Path, sources: &mut Vec<PathBuf>| {
                let mut more = vec!["-o".to_owned(), folder.join(file).display().to_string()];
                more.extend(
                    folders
                        .iter()
                        .map(|folder| format!("-Ldependency={}", folder.display())),
                );
                let arguments = Vec::from_iter(arguments.iter().chain(&more).map(String::as_str));
                self.rustc
                    .compile(&arguments, &krate.root_file, root, sources)
            },
        )
    }

    /// Those of the crate with this index, which is compiled now if it is the user's.
    fn files_of(&mut self, index: usize) -> Result<Vec<PathBuf>> {
        let krate = &self.crates[index];
        let is_plain = krate.is_local && !krate.is_procedural && !krate.has_build_script;
        if !is_plain && krate.folder != self.workspace.root {
            let built = self.built_by_cargo.get(&krate.root_file).cloned();
            return built.with_context(|| format!("Cargo did not build {}", krate.name));
        }
        let file = format!("lib{}.rlib", krate.module);
        if !self.built_by_us.contains_key(&index) {
            let built = self.compile(krate, "rlib", &file)?;
            self.built_by_us.insert(index, built);
        }
        Ok(vec![self.built_by_us[&index].folder.join(file)])
    }
}
