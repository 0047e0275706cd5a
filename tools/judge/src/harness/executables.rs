//! Finds the solutions that Cargo built, and builds checkers and interactors in Rust.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{ensure, Context, Result};

use crate::cache;
use crate::facts::EDITION;
use crate::folder::visible_entries;
use crate::helper::Executable;
use crate::rustc::Rustc;

/// The path of each program, by its name.
pub type Executables = BTreeMap<String, PathBuf>;

pub fn solutions(sources: &Path) -> Result<Executables> {
    let mut executables = Executables::new();
    for (variable, path) in env::vars_os() {
        if let Some(name) = variable.to_string_lossy().strip_prefix("CARGO_BIN_EXE_") {
            executables.insert(name.to_owned(), path.into());
        }
    }
    if executables.is_empty() {
        return before_cargo_1_94(sources);
    }
    Ok(executables)
}

/// Cargo 1.89 to 1.93 name no binary at run time, so each is looked for.
fn before_cargo_1_94(sources: &Path) -> Result<Executables> {
    let folders = possible_binary_folders()?;
    let mut executables = Executables::new();
    // The names come from the sources, since Cargo keeps the binaries of deleted solutions.
    for entry in visible_entries(sources)? {
        let name = entry.trim_end_matches(".rs");
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        let mut paths = folders.iter().map(|folder| folder.join(&file));
        if let Some(path) = paths.find(|path| path.is_file()) {
            executables.insert(name.to_owned(), path);
        }
    }
    Ok(executables)
}

/// Cargo puts the binaries' folder on the library path. It has the same name, such as `debug`, as
/// the folder two levels above this test.
fn possible_binary_folders() -> Result<Vec<PathBuf>> {
    let test = env::current_exe()?;
    let profile = test
        .ancestors()
        .nth(2)
        .context("the test is in no folder")?;
    let mut folders: Vec<PathBuf> = Vec::new();
    for variable in ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "PATH"] {
        folders.extend(env::split_paths(&env::var_os(variable).unwrap_or_default()));
    }
    folders.retain(|folder| folder.file_name() == profile.file_name());
    folders.push(profile.to_owned());
    Ok(folders)
}

/// Tries the file as it is first. Only a program that uses the library or has modules needs the
/// tool, which is slow to build.
pub fn helper(source: &Path, root: &Path, scratch: &Path) -> Result<Box<dyn Executable>> {
    let rustc = Rustc::judges(root)?;
    let build = |code: &str, form: &str| {
        let home = scratch.join(format!("{form}-{:x}", cache::hash(source)));
        let make = |folder: &Path| rustc.as_the_judge(code, EDITION, folder, &[]);
        cache::keep(&home, (code, &rustc), make)
    };
    let code =
        fs::read_to_string(source).with_context(|| format!("cannot read {}", source.display()))?;
    if let Ok(built) = build(&code, "plain") {
        return Ok(Box::new(built));
    }
    Ok(Box::new(build(&bundle(source, root)?, "bundled")?))
}

fn bundle(source: &Path, root: &Path) -> Result<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root);
    cargo.args(["ps", "bundle", "-o", "-"]).arg(source);
    let output = cargo.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{complaint}");
    Ok(String::from_utf8(output.stdout)?)
}
