//! Commands that users type as one string.

use std::env;
use std::path::Path;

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

/// The compiler that stands in for the judge's: `$BOJ_RUSTC`, or the installed one.
pub fn judges_rustc() -> Result<Vec<String>> {
    let chosen = env::var("BOJ_RUSTC").ok().filter(|line| !line.is_empty());
    split(chosen.as_deref().unwrap_or("rustc"), &env::current_dir()?).context("BOJ_RUSTC")
}
