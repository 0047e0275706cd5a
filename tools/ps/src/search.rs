//! The Rust files of a repository, and the numbers in their paths.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use crate::names;
use crate::workspace::Workspace;

/// A smaller number is more likely part of a title, and a larger one a date.
const BOJ_NUMBERS: RangeInclusive<u32> = 1000..=99_999;

/// Without hidden and ignored ones, the samples' helpers, and what is in a build folder.
pub fn rust_files(workspace: &Workspace) -> Vec<PathBuf> {
    let mut skipped = workspace.ignored.clone();
    skipped.extend([workspace.samples(), workspace.target_folder.clone()]);
    let is_wanted = move |entry: &DirEntry| {
        entry.file_name() != "target" && !skipped.iter().any(|folder| folder == entry.path())
    };
    let walk = WalkBuilder::new(&workspace.root)
        .require_git(false)
        .filter_entry(is_wanted)
        .build();
    let paths = walk.flatten().map(DirEntry::into_path);
    let mut files =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs")));
    files.sort();
    files
}

pub fn has_main(file: &Path) -> bool {
    fs::read(file).is_ok_and(|code| String::from_utf8_lossy(&code).contains("fn main"))
}

/// Those in the file's name, or else in that of its nearest folder below `top` that has any.
pub fn numbers(file: &Path, top: &Path) -> Vec<String> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let below = file
        .strip_prefix(top)
        .ok()
        .and_then(Path::parent)
        .unwrap_or(Path::new(""));
    let folders = Vec::from_iter(below.iter().rev().map(|name| name.to_string_lossy()));
    // In `12100. 2048 (Easy)/2048 (Easy).rs`, the file's name is only the title.
    let before_title = folders
        .first()
        .and_then(|folder| folder.strip_suffix(&*stem));
    let before_title = before_title.filter(|before| before.trim_end().ends_with('.'));
    let mut names = before_title
        .into_iter()
        .chain([&*stem])
        .chain(folders.iter().map(|name| &**name));
    names
        .find_map(|name| Some(in_name(name)).filter(|numbers| !numbers.is_empty()))
        .unwrap_or_else(|| {
            // A name that is plainly a problem's counts whatever its number, and so does the top's.
            let folder = folders
                .iter()
                .map(|name| &**name)
                .find(|name| *name != "src");
            let folder = folder
                .or(top.file_name().and_then(|name| name.to_str()))
                .filter(|_| stem == "main");
            Vec::from_iter(names::number(folder.unwrap_or(&stem)).map(str::to_owned))
        })
}

fn in_name(name: &str) -> Vec<String> {
    let numbers = name
        .split(|c: char| !c.is_ascii_digit())
        .flat_map(str::parse::<u32>);
    numbers
        .filter(|number| BOJ_NUMBERS.contains(number))
        .map(|number| number.to_string())
        .collect()
}

#[test]
fn numbers_are_found_in_every_layout() {
    for (path, number) in [
        ("1000.rs", "1000"),
        ("1000 - A+B.rs", "1000"),
        ("2024/q1000.rs", "1000"),
        ("01000_sum.rs", "1000"),
        ("1000/1000.rs", "1000"),
        ("2024/1000/src/main.rs", "1000"),
        (
            "백준/Bronze/10951.\u{2005}A＋B\u{2005}－\u{2005}4/A＋B\u{2005}－\u{2005}4.rs",
            "10951",
        ),
        ("12100.\u{2005}2048/2048.rs", "12100"),
        ("src/bin/p7_v2.rs", "7"),
        ("src/bin/p7/main.rs", "7"),
        ("src/main.rs", ""),
        ("abc300_a.rs", ""),
    ] {
        let top = Path::new("/home/ps2024");
        assert_eq!(numbers(&top.join(path), top).join(" "), number, "{path}");
    }
    assert_eq!(
        numbers(Path::new("/1000/src/main.rs"), Path::new("/1000")),
        ["1000"]
    );
}
