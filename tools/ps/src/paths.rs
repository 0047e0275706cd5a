//! Small questions about paths.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The absolute path without links and `..`. On Windows, std's `canonicalize` would add `\\?\`, and the result would
/// then equal no path that Cargo gives.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// The file under its own name, even if it is a link, in its [`real`] folder.
pub fn in_real_folder(file: &Path) -> io::Result<PathBuf> {
    let file = std::path::absolute(file)?;
    let folder = real(file.parent().unwrap_or(&file))?;
    Ok(folder.join(file.file_name().unwrap_or_default()))
}

pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

pub fn file_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

pub fn is_rust_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "rs")
}

pub fn is_existing_rust_file(path: &Path) -> bool {
    is_rust_file(path) && path.is_file()
}

/// Our folder in the user's cache folder.
pub fn cache_folder() -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("the system names no cache folder")?;
    Ok(cache.join("boj-ps"))
}

pub fn git_root(folder: &Path) -> Option<&Path> {
    let mut folders = folder.ancestors();
    folders.find(|folder| folder.join(".git").exists())
}

/// A path for messages: relative to the current folder if it lies there.
pub fn shown(path: &Path) -> String {
    let here = real(Path::new(".")).unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    path.display().to_string()
}
