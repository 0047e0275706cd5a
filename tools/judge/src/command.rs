//! Commands that users type as one string, and the environment that they run in.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{ensure, Context, Result};

/// The program and its arguments, for a command that runs in `folder`. Quotes group words as in
/// a shell, but no shell runs, so nothing is expanded.
pub fn split(line: &str, folder: &Path) -> Result<Vec<String>> {
    let mut words = words_of(line, folder)?;
    ensure!(!words.is_empty(), "the command is empty");
    // Systems disagree on where a relative program is looked for, so it gets its whole path.
    if let Some(file) = program_in(folder, &words[0]) {
        if !is_on_path(&words[0]) {
            words[0] = file.to_string_lossy().into_owned();
        }
    }
    Ok(words)
}

fn words_of(line: &str, folder: &Path) -> Result<Vec<String>> {
    // A file's name needs no quotes, even if it has spaces.
    if folder.join(line).is_file() {
        return Ok(vec![line.to_owned()]);
    }
    let mut escaped = line.to_owned();
    if cfg!(windows) {
        // On Windows a backslash separates folders and escapes nothing.
        escaped = line.replace('\\', r"\\");
    }
    shell_words::split(&escaped).with_context(|| format!("cannot split `{line}` into words"))
}

fn program_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = ["", env::consts::EXE_SUFFIX].map(|suffix| folder.join(format!("{name}{suffix}")));
    files.into_iter().find(|file| file.is_file())
}

/// Only a bare name, without a folder, is looked for there.
fn is_on_path(name: &str) -> bool {
    if name.contains(std::path::is_separator) {
        return false;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| program_in(&folder, name).is_some())
}

/// The command in an environment variable such as `CXX`, or else `default`.
pub fn chosen_by(variable: &'static str, default: &str) -> Result<Vec<String>> {
    let line = env::var(variable).unwrap_or_default();
    if line.is_empty() {
        return Ok(vec![default.to_owned()]);
    }
    split(&line, &env::current_dir()?).context(variable)
}

#[cfg(unix)]
pub fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    file.metadata().is_ok_and(|file| file.mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == "exe")
}

pub fn from_words(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// A compiler that is killed leaves its temporary files behind, so they go where we clean up.
pub fn keep_temporary_files_in(folder: &Path, compiler: &mut Command) {
    for variable in ["TMPDIR", "TMP", "TEMP"] {
        compiler.env(variable, folder);
    }
}

/// One word of a command that the solver is to paste into this system's shells.
pub fn quoted(word: &str) -> String {
    if cfg!(windows) {
        return quoted_for_windows(word);
    }
    shell_words::quote(word).into_owned()
}

/// Both cmd and PowerShell take double quotes, and no file's name has one.
fn quoted_for_windows(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/:._-+".contains(c);
    if word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("\"{word}\"")
}

/// Runs a compiler or an interpreter that [`chosen_by`] gave for `variable`.
pub fn run_chosen(command: &mut Command, variable: &str) -> Result<Output> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.output();
    output.with_context(|| {
        format!("cannot run `{program}`; install it, or name another in {variable}")
    })
}

/// The variables that are set here and that `code` names, as in `option_env!("LOCAL")` or
/// `env::var("LOCAL")`. The judge has none of them.
pub fn variables_named_in(code: &str) -> Vec<String> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let is_named = |name: &String| may_be_hidden(name) && code.contains(&format!("\"{name}\""));
    names.filter(is_named).collect()
}

/// The compiler itself needs a few variables, so those stay.
pub fn may_be_hidden(variable: &str) -> bool {
    !["PATH", "HOME", "TMP", "TEMP"].contains(&variable)
}

#[test]
fn a_word_for_windows_has_double_quotes_or_none() {
    assert_eq!(quoted_for_windows(r"풀이\1001.rs"), r"풀이\1001.rs");
    assert_eq!(quoted_for_windows(r"a b\A&B.rs"), r#""a b\A&B.rs""#);
}
