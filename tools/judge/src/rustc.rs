//! The one place that calls the Rust compiler.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{ensure, Context, Result};

use crate::cache;
use crate::command::{self, variables_named_in};
use crate::facts::{COMPILE_ARGS, OLDEST_RUST, SOURCE_FILE};

/// Among the arguments, it asks for errors and warnings, and for no program.
pub const ONLY_CHECK: &str = "--emit=metadata";

#[derive(Hash)]
pub struct Rustc {
    words: Vec<String>,
    /// What `rustc -vV` prints.
    identity: String,
}

/// The program's fault, unlike other errors.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

impl std::error::Error for CompileError {}

impl Rustc {
    /// The compiler that stands in for the judge's.
    pub fn judges() -> Result<Rustc> {
        Rustc::new(command::chosen_by("BOJ_RUSTC", "rustc")?, "BOJ_RUSTC")
    }

    /// `variable` is where the user may name another.
    pub fn new(words: Vec<String>, variable: &str) -> Result<Rustc> {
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
    pub fn as_the_judge(
        &self,
        code: &str,
        edition: u16,
        folder: &Path,
        extra: &[&str],
    ) -> Result<String> {
        let source = folder.join(SOURCE_FILE);
        fs::write(&source, code).with_context(|| format!("cannot write {}", source.display()))?;
        let edition = format!("--edition={edition}");
        // std's debug tables take 4 MB.
        let arguments = [&[&edition, "-Cstrip=debuginfo"], &COMPILE_ARGS[..], extra].concat();
        self.compile(&arguments, &source, folder, &mut Vec::new())
    }

    /// Runs in `folder`, adds the files that it read to `sources`, and returns its warnings or a
    /// [`CompileError`]. The `arguments` name `source`. As on the judge, no variable that the code
    /// asks for is set.
    pub fn compile(
        &self,
        arguments: &[&str],
        source: &Path,
        folder: &Path,
        sources: &mut Vec<PathBuf>,
    ) -> Result<String> {
        let rule_file = tempfile::NamedTempFile::new()?.into_temp_path();
        let mut rustc = command::from_words(&self.words);
        rustc.args(self.stack_argument()).current_dir(folder);
        rustc.arg(format!("--emit=dep-info={}", rule_file.display()));
        if !arguments.contains(&ONLY_CHECK) {
            rustc.arg("--emit=link");
        }
        rustc.args(arguments);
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
            let mut more = variables_named_in(&String::from_iter(
                seen.map(|(name, _)| format!("{name:?}")),
            ));
            more.retain(|name| !hidden.contains(name));
            if more.is_empty() {
                sources.extend(cache::files_in_rule(&rule, folder));
                ensure!(status.success(), CompileError(messages));
                return Ok(messages);
            }
            hidden.extend(more);
        }
    }

    /// Where the linker decides on the stack: 512 MB, the most that macOS allows.
    fn stack_argument(&self) -> Option<&str> {
        match self.platform() {
            platform if platform.ends_with("msvc") => Some("-Clink-arg=/STACK:0x20000000"),
            platform if platform.contains("windows") => Some("-Clink-arg=-Wl,--stack,0x20000000"),
            platform if platform.contains("apple") => Some("-Clink-arg=-Wl,-stack_size,0x20000000"),
            _ => None,
        }
    }
}
