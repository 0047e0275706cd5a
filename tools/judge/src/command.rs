//! Commands that users type as one string, and the environment that they run in.

use std::env;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{ensure, Context, Result};

/// The program and its arguments, for a command that runs in `folder`. Quotes group words as in
/// a shell, but no shell runs, so nothing is expanded.
pub fn split(line: &str, folder: &Path) -> Result<Vec<String>> {
    let mut words = if folder.join(line).is_file() {
        vec![line.to_owned()]
    } else {
        // On Windows a backslash separates folders and escapes nothing.
        let escaped = line.replace('\\', if cfg!(windows) { r"\\" } else { r"\" });
        shell_words::split(&escaped).with_context(|| format!("cannot split `{line}` into words"))?
    };
    ensure!(!words.is_empty(), "the command is empty");
    // Systems disagree on where a relative program is looked for.
    let suffixes = ["", env::consts::EXE_SUFFIX].into_iter();
    let mut local = suffixes.map(|suffix| folder.join(words[0].clone() + suffix));
    if let Some(local) = local.find(|local| local.is_file()) {
        words[0] = local.to_string_lossy().into_owned();
    }
    Ok(words)
}

/// The command in an environment variable such as `CXX`, or else `default`.
pub fn chosen_by(variable: &'static str, default: &str) -> Result<Vec<String>> {
    let chosen = env::var(variable).ok().filter(|line| !line.is_empty());
    split(chosen.as_deref().unwrap_or(default), &env::current_dir()?).context(variable)
}

pub fn from_words(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// Runs a compiler or an interpreter that [`chosen_by`] gave for `variable`.
pub fn run_chosen(command: &mut Command, variable: &str) -> Result<Output> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.output();
    output.with_context(|| {
        format!("cannot run `{program}`; install it, or name another in {variable}")
    })
}

/// As in `option_env!("LOCAL")` or `env::var("LOCAL")`: those that are set here and that `code`
/// names. The judge has none of them.
pub fn variables_named_in(code: &str) -> Vec<String> {
    const NEEDED_TO_COMPILE: [&str; 4] = ["PATH", "HOME", "TMP", "TEMP"];
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let names = names.filter(|name| !NEEDED_TO_COMPILE.contains(&name.as_str()));
    names
        .filter(|name| code.contains(&format!("\"{name}\"")))
        .collect()
}
