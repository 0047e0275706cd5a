//! The Rust files below a folder.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, Walk, WalkBuilder};

use crate::paths::is_rust_file;

/// The name of the folder that holds the problems' folders.
pub const SAMPLES: &str = "samples";

/// Leaves out what is hidden, what git or an `.ignore` file ignores, the helpers among the
/// samples, build folders, and the folders in `skipped`.
fn walk(folder: &Path, skipped: &[PathBuf]) -> Walk {
    let skipped = skipped.to_vec();
    let is_wanted = move |entry: &DirEntry| {
        let name = entry.file_name();
        name != "target" && name != SAMPLES && !skipped.iter().any(|path| path == entry.path())
    };
    WalkBuilder::new(folder).filter_entry(is_wanted).build()
}

pub fn rust_files(folder: &Path, skipped: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let paths = walk(folder, skipped).flatten().map(DirEntry::into_path);
    paths.filter(|path| is_rust_file(path))
}

/// Tells a program from a module.
pub fn has_main(file: &Path) -> bool {
    fs::read(file).is_ok_and(|code| String::from_utf8_lossy(&code).contains("fn main"))
}

pub fn are_several_in(folder: &Path) -> bool {
    let mut programs = rust_files(folder, &[]).filter(|file| has_main(file));
    programs.nth(1).is_some()
}
