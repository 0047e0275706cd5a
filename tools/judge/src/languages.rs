//! Knows a program's language by its ending, and finds a problem's programs by their names.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::folder::visible_entries;

/// How the names of the programs beside the samples start. For a reference, the likeliest is first.
pub const REFERENCES: &[&str] = &["ref", "slow", "correct", "brute"];
pub const GENERATORS: &[&str] = &["gen"];
pub const CHECKERS: &[&str] = &["checker."];
/// Such a program exits with 0 if the input on its stdin is legal.
pub const VALIDATORS: &[&str] = &["validator"];
/// Such a generator takes no arguments, and prints one large input.
pub const SINGLE_GENERATORS: &[&str] = &["singlegen"];

/// A language that we build.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
}

impl Language {
    pub fn of(file: &Path) -> Option<Language> {
        match file.extension()?.to_str()? {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" | "cxx" => Some(Language::Cpp),
            "c" => Some(Language::C),
            "py" => Some(Language::Python),
            _ => None,
        }
    }
}

/// A command that may run the file, if it is in a language that we know and do not build.
pub fn command_for_other(file: &Path) -> Option<String> {
    let runner = match file.extension()?.to_str()? {
        "java" => "java",
        "kt" => "kotlin",
        "go" => "go run",
        "js" => "node",
        "cs" => "dotnet run",
        "rb" => "ruby",
        "sh" => "sh",
        _ => return None,
    };
    let file = file.to_string_lossy();
    Some(format!("{runner} {}", shell_words::quote(&file)))
}

pub fn is_program(file: &Path) -> bool {
    Language::of(file).is_some() || command_for_other(file).is_some()
}

/// A program's source in one of a problem's folders.
#[derive(Clone, PartialEq)]
pub struct ProgramFile {
    pub folder: PathBuf,
    pub name: String,
}

impl ProgramFile {
    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }
}

#[derive(Default)]
pub struct Programs {
    pub buildable: Vec<ProgramFile>,
    pub in_other_languages: Vec<ProgramFile>,
}

/// The programs whose names start in one of these ways: by the order of `folders`, and then of
/// `starts`. Of two with the same name, the first counts.
pub fn programs_in(folders: &[PathBuf], starts: &[&str]) -> Result<Programs> {
    let mut files: Vec<ProgramFile> = Vec::new();
    for folder in folders {
        for name in names_in(folder, starts)? {
            if files.iter().all(|earlier| earlier.name != name) {
                let folder = folder.clone();
                files.push(ProgramFile { folder, name });
            }
        }
    }
    let is_buildable = |file: &ProgramFile| Language::of(file.name.as_ref()).is_some();
    let (buildable, in_other_languages) = files.into_iter().partition(is_buildable);
    Ok(Programs {
        buildable,
        in_other_languages,
    })
}

/// The names of the programs in `folder` that start in one of these ways, in the order of `starts`.
pub fn names_in(folder: &Path, starts: &[&str]) -> Result<Vec<String>> {
    let mut all = visible_entries(folder)?;
    all.retain(|name| is_program(name.as_ref()));
    let mut names: Vec<String> = Vec::new();
    for start in starts {
        let starts_so = |name: &&String| name.to_lowercase().starts_with(start);
        names.extend(all.iter().filter(starts_so).cloned());
    }
    Ok(names)
}
