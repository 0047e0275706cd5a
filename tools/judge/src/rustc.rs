//! The one place that calls the Rust compiler.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{ensure, Context, Result};

use crate::cache::Inputs;
use crate::command::{self, variables_named_in};
use crate::facts::{COMPILE_ARGS, OLDEST_RUST, SOURCE_FILE};

#[derive(Hash)]
pub struct Rustc {
    words: Vec<String>,
    /// What `rustc -vV` prints.
    identity: String,
}

pub struct Compiled {
    pub succeeded: bool,
    pub messages: String,
}

impl Rustc {
    /// The compiler that stands in for the judge's.
    pub fn judges() -> Result<Rustc> {
        Rustc::chosen_by("BOJ_RUSTC")
    }

    /// The one that Cargo builds crates with.
    pub fn cargos() -> Result<Rustc> {
        Rustc::chosen_by("RUSTC")
    }

    fn chosen_by(variable: &'static str) -> Result<Rustc> {
        let words = command::chosen_by(variable, "rustc")?;
        let output = command::run_chosen(command::from_words(&words).arg("-vV"), variable)?;
        let identity = String::from_utf8_lossy(&output.stdout).into_owned();
        let (line, complaint) = (words.join(" "), String::from_utf8_lossy(&output.stderr));
        let rustc = Rustc { words, identity };
        ensure!(
            rustc.field("host").is_some(),
            "`{line}` ({variable}) is no Rust compiler: {complaint}"
        );
        Ok(rustc)
    }

    pub fn version(&self) -> &str {
        self.identity.lines().next().unwrap_or_default()
    }

    pub fn platform(&self) -> &str {
        self.field("host").unwrap_or_default()
    }

    pub fn is_newer_than_the_judges(&self) -> bool {
        let mut release = self
            .field("release")
            .unwrap_or_default()
            .split('.')
            .flat_map(str::parse);
        release.next().zip(release.next()) > Some(OLDEST_RUST)
    }

    fn field(&self, name: &str) -> Option<&str> {
        let mut lines = self.identity.lines();
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// Compiles `code` in `folder` with the judge's command, and `extra` arguments.
    pub fn as_the_judge(&self, code: &str, folder: &Path, extra: &[String]) -> Result<Compiled> {
        let source = folder.join(SOURCE_FILE);
        fs::write(&source, code).with_context(|| format!("cannot write {}", source.display()))?;
        // std's debug tables take 4 MB.
        let ours = ["--emit=link", "-Cstrip=debuginfo"];
        let arguments = COMPILE_ARGS
            .into_iter()
            .chain(ours)
            .chain(extra.iter().map(String::as_str));
        self.compile(
            &Vec::from_iter(arguments),
            &source,
            folder,
            &mut Inputs::default(),
        )
    }

    /// Runs in `folder`, and notes in `inputs` the files that it read. The `arguments` name
    /// `source`, and what to `--emit`. As on the judge, no variable that the code asks for is set.
    pub fn compile(
        &self,
        arguments: &[impl AsRef<OsStr>],
        source: &Path,
        folder: &Path,
        inputs: &mut Inputs,
    ) -> Result<Compiled> {
        let (scratch, started) = (tempfile::tempdir()?, SystemTime::now());
        let rule_file = scratch.path().join("rule");
        let mut rustc = command::from_words(&self.words);
        rustc.args(arguments).current_dir(folder);
        rustc.arg(format!("--emit=dep-info={}", rule_file.display()));
        // The first file mostly names them all, which saves a second run.
        let mut hidden = variables_named_in(&fs::read_to_string(source).unwrap_or_default());
        loop {
            for name in &hidden {
                rustc.env_remove(name);
            }
            let output = rustc.output()?;
            let (status, messages) = (
                output.status,
                String::from_utf8_lossy(&output.stderr).into_owned(),
            );
            ensure!(
                status.code().is_some(),
                "the compiler ended with {status}\n{messages}"
            );
            let rule = fs::read_to_string(&rule_file).unwrap_or_default();
            let seen = rule
                .lines()
                .filter_map(|line| line.strip_prefix("# env-dep:")?.split_once('='));
            hidden = variables_named_in(&String::from_iter(
                seen.map(|(name, _)| format!("{name:?}")),
            ));
            hidden.retain(|name| {
                rustc
                    .get_envs()
                    .all(|(removed, _)| removed != name.as_str())
            });
            if hidden.is_empty() {
                inputs.add_rule(&rule, folder, started);
                return Ok(Compiled {
                    succeeded: status.success(),
                    messages,
                });
            }
        }
    }
}
