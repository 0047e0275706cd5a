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
    // Systems disagree on where a relative program is looked for. A bare name is PATH's first.
    let is_bare = !words[0].contains(std::path::is_separator);
    let in_folder = |folder: &Path| {
        let files =
            ["", env::consts::EXE_SUFFIX].map(|suffix| folder.join(words[0].clone() + suffix));
        files.into_iter().find(|file| file.is_file())
    };
    let is_on_path = is_bare
        && env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .any(|folder| in_folder(&folder).is_some());
    if let Some(local) = in_folder(folder).filter(|_| !is_on_path) {
        words[0] = local.to_string_lossy().into_owned();
    }
    Ok(words)
}

/// The command in an environment variable such as `CXX`, or else `default`.
pub fn chosen_by(variable: &'static str, default: &str) -> Result<Vec<String>> {
    match env::var(variable).ok().filter(|line| !line.is_empty()) {
        Some(line) => split(&line, &env::current_dir()?).context(variable),
        None => Ok(vec![default.to_owned()]),
    }
}

pub fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    return file
        .metadata()
        .is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0);
    #[cfg(not(unix))]
    return file.extension().is_some_and(|ending| ending == "exe");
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
