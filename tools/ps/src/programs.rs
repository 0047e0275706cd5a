//! The Rust files below a folder.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use crate::paths::is_rust_file;

/// The name of the folder that holds the problems' folders.
pub const SAMPLES: &str = "samples";
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

/// Leaves out what is hidden or unreadable, what git or an `.ignore` file ignores, build folders,
/// and the folders with one of these paths or names.
pub fn walk(
    folder: &Path,
    paths: &[PathBuf],
    names: &[&'static str],
) -> impl Iterator<Item = DirEntry> {
    let paths = paths.to_vec();
    let names = [names, &BUILD_FOLDERS].concat();
    let is_wanted = move |entry: &DirEntry| {
        let has_name = names.iter().any(|name| entry.file_name() == *name);
        !has_name && !paths.iter().any(|path| path == entry.path())
    };
    WalkBuilder::new(folder)
        .filter_entry(is_wanted)
        .build()
        .flatten()
}

/// The helpers among the samples are left out too.
pub fn rust_files(folder: &Path, skipped: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let paths = walk(folder, skipped, &[SAMPLES]).map(DirEntry::into_path);
    paths.filter(|path| is_rust_file(path))
}

fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

/// Tells a program from a module, whose documentation may have a `main` in an example.
pub fn has_main(file: &Path) -> bool {
    let is_main = |line: &str| line.contains("fn main") && !line.trim_start().starts_with("//");
    text_of(file).lines().any(is_main)
}

/// Whether the text has `mod NAME;`. That is far quicker to learn than which modules it has.
pub fn may_have_module_files(file: &Path) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '#';
    let text = text_of(file);
    let mut after_keywords = text.split("mod ").skip(1);
    after_keywords.any(|rest| rest.trim_start_matches(is_in_name).starts_with(';'))
}

pub fn are_several_in(folder: &Path) -> bool {
    let mut programs = rust_files(folder, &[]).filter(|file| has_main(file));
    programs.nth(1).is_some()
}
