//! The rustc that stands in for the judge's, and the programs it has already built.

use std::env;
use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::semver::Version;
use judge::facts::{COMPILE_ARGS, OLDEST_RUST, PROGRAM, SOURCE_FILE};

use super::stack;
use crate::cache;
use crate::workspace::shown;

pub struct Compiler {
    words: Vec<String>,
    /// What `rustc -vV` prints.
    identity: String,
    pub link_arguments: Vec<String>,
}

pub enum Compiled {
    Fresh(PathBuf),
    Cached(PathBuf),
    /// The errors, as rustc words them.
    Rejected(String),
}

impl Compiler {
    pub fn find(tool_folder: &Path) -> Result<Compiler> {
        let words = judge::command::judges_rustc()?;
        let line = words.join(" ");
        let unusable = || format!("cannot run the compiler `{line}` (BOJ_RUSTC chooses it)");
        let mut compiler = Compiler {
            words,
            identity: String::new(),
            link_arguments: Vec::new(),
        };
        let output = compiler
            .command()
            .arg("-vV")
            .output()
            .with_context(unusable)?;
        compiler.identity = String::from_utf8_lossy(&output.stdout).into_owned();
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            compiler.field("host").is_some(),
            "{}: {}",
            unusable(),
            complaint.trim_end()
        );
        compiler.link_arguments =
            stack::link_arguments(compiler.command(), compiler.platform(), tool_folder)?;
        Ok(compiler)
    }

    pub fn version(&self) -> &str {
        self.identity.lines().next().unwrap_or_default()
    }

    pub fn platform(&self) -> &str {
        self.field("host").unwrap_or_default()
    }

    pub fn is_newer_than_the_judges(&self) -> bool {
        let release = self
            .field("release")
            .and_then(|release| Version::parse(release).ok());
        release.is_none_or(|release| (release.major, release.minor) > OLDEST_RUST)
    }

    /// Tells compilers apart.
    pub fn key(&self) -> u64 {
        cache::hash((
            &self.identity,
            &self.words,
            &self.link_arguments,
            COMPILE_ARGS,
        ))
    }

    /// Compiles in `scratch` with the judge's command and without the `hidden` variables, unless
    /// `home` holds the same code's program.
    pub fn compile(
        &self,
        code: &str,
        home: &Path,
        scratch: &Path,
        hidden: &[String],
    ) -> Result<Compiled> {
        let program = home.join(format!(
            "{:016x}-{PROGRAM}",
            cache::hash((code, self.key()))
        ));
        if program.is_file() {
            return Ok(Compiled::Cached(program));
        }
        let unwritable = |path: &Path| format!("cannot write in {}", shown(path));
        fs::write(scratch.join(SOURCE_FILE), code).with_context(|| unwritable(scratch))?;
        let mut rustc = self.command();
        // None of our own arguments changes the code. std's debug tables take 4 MB.
        rustc.args(COMPILE_ARGS).args(&self.link_arguments);
        rustc.args(["--error-format=json", "-Cstrip=debuginfo"]);
        for name in hidden {
            rustc.env_remove(name);
        }
        let output = rustc.current_dir(scratch).output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.code().is_some(),
            "the compiler ended with {}\n{complaint}",
            output.status
        );
        if !output.status.success() {
            return Ok(Compiled::Rejected(errors(&complaint)));
        }
        for name in judge::samples::visible_entries(home)? {
            if name.ends_with(PROGRAM) {
                // It may be running, which on Windows means that it stays.
                let _ = fs::remove_file(home.join(name));
            }
        }
        fs::rename(scratch.join(PROGRAM), &program).with_context(|| unwritable(home))?;
        Ok(Compiled::Fresh(program))
    }

    fn field(&self, name: &str) -> Option<&str> {
        let mut lines = self.identity.lines();
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        // `cargo run` sets these for the tool; the judge has none of them.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_") && name != "CARGO_HOME" {
                command.env_remove(name);
            }
        }
        command
    }
}

fn errors(stderr: &str) -> String {
    let error = |line: &str| match serde_json::from_str::<Diagnostic>(line) {
        Ok(said) if said.message.starts_with("aborting due to") => None,
        Ok(said) => matches!(said.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
            .then(|| at_macro_call(&said)),
        Err(_) => Some(format!("{line}\n")),
    };
    stderr.lines().filter_map(error).collect()
}

/// An inlined macro is local, so rustc points into it. Cargo would point at the call.
fn at_macro_call(error: &Diagnostic) -> String {
    let rendered = error.rendered.as_deref().unwrap_or(&error.message);
    let Some(primary) = error.spans.iter().find(|span| span.is_primary) else {
        return rendered.to_owned();
    };
    let callers = successors(Some(primary), |span| Some(&span.expansion.as_ref()?.span));
    // The solution stands above all inlined code.
    let call = callers
        .last()
        .map_or(0, |span| span.line_start)
        .min(primary.line_start);
    let place = |line: usize| format!("--> {SOURCE_FILE}:{line}:");
    rendered.replacen(&place(primary.line_start), &place(call), 1)
}
