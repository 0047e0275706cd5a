//! Finds the solutions that Cargo built, and builds checkers and interactors in Rust.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{ensure, Context, Result};

use crate::cache;
use crate::facts::EDITION;
use crate::helper::Executable;
use crate::rustc::Rustc;
use crate::samples::visible_entries;

/// By the program's name.
pub type Executables = BTreeMap<String, PathBuf>;

pub fn solutions(sources: &Path) -> Result<Executables> {
    let named_by_cargo = Executables::from_iter(env::vars_os().filter_map(|(variable, path)| {
        let name = variable.to_str()?.strip_prefix("CARGO_BIN_EXE_")?;
        Some((name.to_owned(), path.into()))
    }));
    match named_by_cargo.is_empty() {
        true => before_cargo_1_94(sources),
        false => Ok(named_by_cargo),
    }
}

/// Cargo 1.89 to 1.93 name no binary at run time. They put the binaries' folder on the library
/// path, and it has the name of the profile's folder above this test.
fn before_cargo_1_94(sources: &Path) -> Result<Executables> {
    let test = env::current_exe()?;
    let profile = test
        .ancestors()
        .nth(2)
        .context("the test is in no folder")?;
    let paths = ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "PATH"].map(env::var_os);
    let folders = paths.iter().flatten().flat_map(env::split_paths);
    let mut folders =
        Vec::from_iter(folders.filter(|folder| folder.file_name() == profile.file_name()));
    folders.push(profile.to_owned());
    // From the sources, since the target folder keeps the binaries of deleted solutions.
    let find = |entry: String| {
        let name = entry.trim_end_matches(".rs");
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        let path = folders
            .iter()
            .map(|folder| folder.join(&file))
            .find(|path| path.is_file())?;
        Some((name.to_owned(), path))
    };
    Ok(visible_entries(sources)?
        .into_iter()
        .filter_map(find)
        .collect())
}

/// Only a program that uses the library or has modules needs the tool, which is slow to build.
pub fn helper(source: &Path, root: &Path, scratch: &Path) -> Result<Box<dyn Executable>> {
    let rustc = Rustc::judges()?;
    let build = |code: &str, form: &str| {
        let home = scratch.join(format!("{form}-{:x}", cache::hash(source)));
        cache::keep(
            &home,
            (code, &rustc),
            |folder: &Path, _: &mut Vec<PathBuf>| rustc.as_the_judge(code, EDITION, folder, &[]),
        )
    };
    let code =
        fs::read_to_string(source).with_context(|| format!("cannot read {}", source.display()))?;
    let built = build(&code, "plain").or_else(|_| {
        let mut cargo = Command::new(env!("CARGO"));
        let bundle = cargo
            .args(["ps", "bundle", "-o", "-"])
            .arg(source)
            .current_dir(root)
            .output()?;
        ensure!(
            bundle.status.success(),
            "{}",
            String::from_utf8_lossy(&bundle.stderr)
        );
        build(&String::from_utf8(bundle.stdout)?, "bundled")
    })?;
    Ok(Box::new(built))
}
