//! The one place that calls the Rust compiler.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, fs, thread};

use anyhow::{bail, ensure, Context, Result};
use serde::{Deserialize, Serialize};

use crate::command::{self, variables_named_in};
use crate::facts::{COMPILE_ARGS, OLDEST_RUST, SOURCE_FILE};

/// This argument asks for errors and warnings, and for no program.
pub const ONLY_CHECK: &str = "--emit=metadata";

#[derive(Clone, Hash)]
pub struct Rustc {
    words: Vec<String>,
    /// The folder of the compiler's toolchain.
    sysroot: String,
    /// What `rustc -vV` prints.
    identity: String,
}

/// An error that is the program's fault, and so a verdict.
#[derive(Debug)]
pub struct CompileError {
    /// All that the compiler has said, or the heading of `errors`.
    pub message: String,
    /// Each of these is one error in full, with its last line end.
    pub errors: Vec<String>,
    /// Lines of hints and notes.
    pub advice: String,
}

impl CompileError {
    pub fn new(message: String) -> CompileError {
        CompileError {
            message,
            errors: Vec::new(),
            advice: String::new(),
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.errors.concat();
        let text = format!("{}\n{}\n{}", self.message, errors.trim_end(), self.advice);
        f.write_str(text.trim_end())
    }
}

impl std::error::Error for CompileError {}

/// One call of the compiler.
pub struct Compilation {
    /// The arguments, which have to name `source` too.
    pub arguments: Vec<String>,
    pub source: PathBuf,
    pub current_folder: PathBuf,
    /// A folder of ours for the list of files that were read.
    pub scratch_folder: PathBuf,
}

/// What a call that succeeded has left.
#[derive(Serialize, Deserialize)]
pub struct Compiled {
    /// The compiler's stderr, which holds its warnings.
    pub messages: String,
    pub files_read: Vec<PathBuf>,
}

impl Rustc {
    /// The compiler that stands in for the judge's, for a source in `folder`.
    pub fn judges(folder: &Path) -> Result<Rustc> {
        Rustc::chosen_by("BOJ_RUSTC", folder)
    }

    /// The compiler that `variable` names, or else `rustc`. rustup chooses a toolchain by the
    /// current folder, so the choice is made once, in `folder`.
    pub fn chosen_by(variable: &'static str, folder: &Path) -> Result<Rustc> {
        let words = command::chosen_by(variable, "rustc")?;
        // Asking both questions at once saves 20 ms of every command.
        let (sysroot, identity) = thread::scope(|scope| {
            let sysroot = scope.spawn(|| ask(&words, "--print=sysroot", folder, variable));
            let identity = ask(&words, "-vV", folder, variable);
            (sysroot.join().expect("no panic"), identity)
        });
        Rustc::checked(words, &sysroot?, identity?, variable)
    }

    /// The compiler of the toolchain in this folder.
    pub fn of_toolchain(sysroot: &str) -> Result<Rustc> {
        let folder = Path::new(sysroot);
        let words = vec![folder.join("bin").join("rustc").display().to_string()];
        let identity = ask(&words, "-vV", folder, "RUSTC")?;
        Rustc::checked(words, sysroot, identity, "RUSTC")
    }

    fn checked(
        words: Vec<String>,
        sysroot: &str,
        identity: String,
        variable: &str,
    ) -> Result<Rustc> {
        let rustc = Rustc {
            words,
            sysroot: sysroot.trim_end().to_owned(),
            identity,
        };
        ensure!(
            rustc.field("host").is_some(),
            not_a_compiler(&rustc.words, variable, b"")
        );
        Ok(rustc)
    }

    fn command(&self) -> Command {
        let mut command = command::from_words(&self.words);
        // Without this variable, rustup would choose anew in each folder that we compile in.
        command.env("RUSTUP_TOOLCHAIN", &self.sysroot);
        command
    }

    pub fn version(&self) -> &str {
        self.identity.lines().next().unwrap_or_default()
    }

    pub fn platform(&self) -> &str {
        self.field("host").unwrap_or_default()
    }

    pub fn is_newer_than_the_judges(&self) -> bool {
        let release = self.field("release").unwrap_or_default();
        let mut numbers = release.split('.').map(|part| part.parse().unwrap_or(0));
        let major: u64 = numbers.next().unwrap_or(0);
        let minor: u64 = numbers.next().unwrap_or(0);
        (major, minor) > OLDEST_RUST
    }

    fn field(&self, name: &str) -> Option<&str> {
        let mut lines = self.identity.lines();
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// Compiles `code` in `folder` with the judge's command and `extra` arguments, and returns the
    /// warnings.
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
        // Stripping saves the 4 MB of std's debug tables in each program.
        let arguments = [&[&edition, "-Cstrip=debuginfo"], &COMPILE_ARGS[..], extra].concat();
        let compiled = self.compile(&Compilation {
            arguments: arguments.into_iter().map(str::to_owned).collect(),
            source: source.clone(),
            current_folder: folder.to_owned(),
            scratch_folder: folder.to_owned(),
        })?;
        // `include_str!` with an absolute path compiles here, and would not on the judge.
        if let Some(other) = compiled.files_read.iter().find(|file| **file != source) {
            bail!(CompileError::new(format!(
                "error: compiling reads {}, which the judge does not have. Put that content into the source",
                other.display()
            )));
        }
        Ok(compiled.messages)
    }

    /// Fails with a [`CompileError`] if the code is wrong. As on the judge, no environment
    /// variable that the code asks for is set.
    pub fn compile(&self, compilation: &Compilation) -> Result<Compiled> {
        let links = !compilation.arguments.iter().any(|word| word == ONLY_CHECK);
        self.call(compilation, links)
    }

    /// The files that [`compile`](Self::compile) would read. The first is the source. The
    /// compiler stops once it knows them.
    pub fn files_for(&self, compilation: &Compilation) -> Result<Vec<PathBuf>> {
        Ok(self.call(compilation, false)?.files_read)
    }

    fn call(&self, compilation: &Compilation, links: bool) -> Result<Compiled> {
        let rule_file = compilation.scratch_folder.join("rule");
        let mut rustc = self.command();
        rustc.current_dir(&compilation.current_folder);
        command::keep_temporary_files_in(&compilation.scratch_folder, &mut rustc);
        if let Some(flag) = linker_flag_for_stack(self.platform()) {
            rustc.arg(format!("-Clink-arg={flag}"));
        }
        rustc.arg(format!("--emit=dep-info={}", rule_file.display()));
        if links {
            rustc.arg("--emit=link");
        }
        rustc.args(&compilation.arguments);
        // The first file mostly names all the variables, and then one round is enough.
        let code = fs::read_to_string(&compilation.source).unwrap_or_default();
        let mut hidden = variables_named_in(&code);
        loop {
            for name in &hidden {
                rustc.env_remove(name);
            }
            let output = rustc.output()?;
            let status = output.status;
            let messages = String::from_utf8_lossy(&output.stderr).into_owned();
            ensure!(
                status.code().is_some(),
                "the compiler ended with {status}\n{messages}"
            );
            let rule = fs::read_to_string(&rule_file).unwrap_or_default();
            let mut seen = variables_seen(&rule);
            seen.retain(|name| !hidden.contains(name));
            if seen.is_empty() {
                ensure!(status.success(), CompileError::new(messages));
                let files_read = files_in_rule(&rule, &compilation.current_folder);
                return Ok(Compiled {
                    messages,
                    files_read,
                });
            }
            hidden.extend(seen);
        }
    }
}

/// On Windows and macOS the linker sets the stack. 512 MB is the most that macOS allows.
pub(crate) fn linker_flag_for_stack(platform: &str) -> Option<&'static str> {
    if platform.contains("msvc") {
        return Some("/STACK:0x20000000");
    }
    if platform.contains("windows") || platform.contains("mingw") {
        return Some("-Wl,--stack,0x20000000");
    }
    platform
        .contains("apple")
        .then_some("-Wl,-stack_size,0x20000000")
}

/// What the compiler prints for one argument.
fn ask(words: &[String], argument: &str, folder: &Path, variable: &str) -> Result<String> {
    let mut rustc = command::from_words(words);
    let output = command::run_chosen(rustc.arg(argument).current_dir(folder), variable)?;
    ensure!(
        output.status.success(),
        not_a_compiler(words, variable, &output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn not_a_compiler(words: &[String], variable: &str, stderr: &[u8]) -> String {
    let complaint = String::from_utf8_lossy(stderr);
    format!(
        "`{}` ({variable}) is no Rust compiler: {complaint}",
        words.join(" ")
    )
}

/// The files in the Make rule of a rustc that ran in `folder`. Each stands on a line of its own, with
/// a colon after it, and nothing but a space is escaped.
fn files_in_rule(rule: &str, folder: &Path) -> Vec<PathBuf> {
    let lines = rule.lines().filter(|line| !line.starts_with("# env-dep:"));
    let names = lines.filter_map(|line| line.strip_suffix(':'));
    names
        .map(|name| folder.join(name.replace("\\ ", " ")))
        .collect()
}

/// The variables that the code got a value for, by the compiler's Make rule.
fn variables_seen(rule: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for line in rule.lines() {
        let variable = line.strip_prefix("# env-dep:").unwrap_or_default();
        if let Some((name, _value)) = variable.split_once('=') {
            names.push(name.to_owned());
        }
    }
    names.retain(|name| command::may_be_hidden(name));
    names
}

#[test]
fn a_rule_from_windows_names_its_files() {
    let rule = "rule: x\r\n\r\nsolved\\#1002\\main.rs:\r\n#1\\ a.rs:\r\n\r\n# env-dep:A=C:\r\n";
    let files = [r"solved\#1002\main.rs", "#1 a.rs"].map(PathBuf::from);
    assert_eq!(files_in_rule(rule, Path::new("")), files);
}
