//! The checked build: the solution's own files on the real crates, with debug assertions.
//!
//! Cargo builds the published crates. We compile the user's own, since Cargo would judge their
//! files by time, and would show them the `[env]` of its configuration.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use cargo_metadata::Message;
use judge::cache::{self, Inputs, Kept};
use judge::facts::PROGRAM;
use judge::rustc::Rustc;

use super::messages;
use crate::bundle::{Crate, Crates, Glob};
use crate::workspace::Workspace;

/// A profile of its own, so that no setting of the user's switches the checks off, and no other
/// Cargo command has to wait.
const PROFILE: [&str; 6] = [
    "inherits='dev'",
    "debug-assertions=true",
    "panic='unwind'",
    "lto='off'",
    "debug=false",
    "incremental=false",
];
/// Line tables let a panic be traced to the solution.
const OPTIONS: [&str; 5] = [
    "--cap-lints=allow",
    "-Copt-level=1",
    "-Clto=off",
    "-Cdebug-assertions",
    "-Cdebuginfo=line-tables-only",
];

/// What an overflow does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    Panics,
    Wraps,
}

pub struct CheckedBuilder {
    workspace: Workspace,
    rustc: Rustc,
    overflow: Overflow,
    /// Each crate that Cargo built, by its root file.
    built_by_cargo: HashMap<PathBuf, PathBuf>,
}

impl CheckedBuilder {
    pub fn new(workspace: &Workspace, overflow: Overflow) -> Result<Self> {
        let mut cargo = workspace.cargo_command();
        cargo.args([
            "rustc",
            "--quiet",
            "--lib",
            "--profile=checked",
            "--color=never",
        ]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.checked.{setting}")));
        cargo.arg(format!(
            "--config=profile.checked.overflow-checks={}",
            overflow == Overflow::Panics
        ));
        // Asked to print, rustc does not compile the library itself.
        cargo.args([
            "--message-format=json-render-diagnostics",
            "--",
            "--print=crate-name",
        ]);
        let output = cargo.output().context("cannot run cargo")?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let built = |message: Message| match message {
            Message::CompilerArtifact(built) => Some((
                built.target.src_path.into(),
                built.filenames.first()?.into(),
            )),
            _ => None,
        };
        Ok(CheckedBuilder {
            workspace: workspace.clone(),
            rustc: Rustc::cargos()?,
            overflow,
            built_by_cargo: Message::parse_stream(&output.stdout[..])
                .flatten()
                .filter_map(built)
                .collect(),
        })
    }

    /// The executable is `PROGRAM` in the result's folder.
    pub fn program(&self, crates: &Crates, source: &Path, link: &[String]) -> Result<Kept<()>> {
        let (program, mut in_use) = (crates.program(source), Vec::new());
        let mut arguments = self.arguments(crates, &program, &mut in_use)?;
        arguments.extend_from_slice(link);
        self.compile(&program, arguments, PROGRAM)
    }

    /// Only the compiler knows whether a trait that a glob brings in is needed.
    pub fn unused_globs(&self, crates: &Crates, source: &Path) -> Result<Vec<Glob>> {
        let (program, mut in_use) = (crates.program(source), Vec::new());
        let mut arguments = self.arguments(crates, &program, &mut in_use)?;
        let scratch = tempfile::tempdir()?;
        arguments.push(format!(
            "--emit=metadata={}",
            scratch.path().join("unused").display()
        ));
        let as_a_bundle = ["-Cdebug-assertions=off", "--cfg=cargo_ps_bundle"];
        arguments.extend(as_a_bundle.map(String::from));
        arguments.extend(["--force-warn=unused_imports", messages::AS_JSON].map(String::from));
        let compiled = self.rustc.compile(
            &arguments,
            source,
            &self.workspace.root,
            &mut Inputs::default(),
        )?;
        Ok(if compiled.succeeded {
            messages::unused_globs(&compiled.messages)
        } else {
            Vec::new()
        })
    }

    /// Those for `krate`. The user's crates that it needs are compiled, and added to `in_use`.
    fn arguments(
        &self,
        crates: &Crates,
        krate: &Crate,
        in_use: &mut Vec<Kept<()>>,
    ) -> Result<Vec<String>> {
        let source = krate
            .root_file
            .strip_prefix(&self.workspace.root)
            .unwrap_or(&krate.root_file);
        let mut arguments = vec![
            source.display().to_string(),
            format!("--crate-name={}", krate.module),
            format!("--edition={}", krate.edition),
            format!("-Coverflow-checks={}", self.overflow == Overflow::Panics),
        ];
        arguments.extend(OPTIONS.map(String::from));
        arguments.extend(
            krate
                .features
                .iter()
                .map(|name| format!("--cfg=feature={name:?}")),
        );
        for (name, &index) in &krate.dependencies {
            let needed = &crates.all[index];
            let is_plain = needed.is_local && !needed.is_procedural && !needed.has_build_script;
            let file = if is_plain || index == crates.library {
                let mut own = self.arguments(crates, needed, in_use)?;
                own.push("--crate-type=rlib".to_owned());
                let name = format!("lib{}.rlib", needed.module);
                in_use.push(self.compile(needed, own, &name)?);
                in_use[in_use.len() - 1].folder.join(name)
            } else {
                let built = self.built_by_cargo.get(&needed.root_file);
                built
                    .with_context(|| format!("Cargo did not build {name}"))?
                    .clone()
            };
            arguments.push(format!("--extern={name}={}", file.display()));
        }
        let cargos = self
            .built_by_cargo
            .values()
            .filter_map(|file| file.parent());
        let folders = BTreeSet::from_iter(cargos.chain(in_use.iter().map(|kept| &*kept.folder)));
        arguments.extend(
            folders
                .iter()
                .map(|folder| format!("-Ldependency={}", folder.display())),
        );
        Ok(arguments)
    }

    fn compile(&self, krate: &Crate, mut arguments: Vec<String>, file: &str) -> Result<Kept<()>> {
        let home = self
            .workspace
            .home_of(&krate.root_file)
            .join(format!("{:?}", self.overflow));
        // Cargo may build a crate again under the same name.
        let newest = self
            .built_by_cargo
            .values()
            .map(|file| cache::modified(file))
            .max();
        let key = cache::hash((&self.rustc, &arguments, newest));
        cache::keep(&home, key, |folder: &Path, inputs: &mut Inputs| {
            arguments.extend([
                "--emit=link".to_owned(),
                "-o".to_owned(),
                folder.join(file).display().to_string(),
            ]);
            let compiled =
                self.rustc
                    .compile(&arguments, &krate.root_file, &self.workspace.root, inputs)?;
            ensure!(compiled.succeeded, "{}", compiled.messages);
            Ok(())
        })
    }
}
