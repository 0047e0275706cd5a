//! Knows a program's language by its ending, and finds a problem's programs by their names.

use std::path::Path;

use anyhow::Result;

use crate::folder::visible_entries;

/// How the names of the programs beside the samples start. For a reference, the likeliest is first.
pub const REFERENCES: &[&str] = &["ref", "slow", "correct", "brute"];
pub const GENERATORS: &[&str] = &["gen"];
pub const CHECKERS: &[&str] = &["checker."];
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

/// The names of some programs in a folder.
#[derive(Default)]
pub struct Programs {
    pub buildable: Vec<String>,
    pub in_other_languages: Vec<String>,
}

/// The programs in `folder` whose names start in one of these ways, in the order of `starts`.
pub fn programs_in(folder: &Path, starts: &[&str]) -> Result<Programs> {
    let names = visible_entries(folder)?;
    let mut programs = Programs::default();
    for start in starts {
        for name in &names {
            if !name.to_lowercase().starts_with(start) {
                continue;
            }
            if Language::of(name.as_ref()).is_some() {
                programs.buildable.push(name.clone());
            } else if command_for_other(name.as_ref()).is_some() {
                programs.in_other_languages.push(name.clone());
            }
        }
    }
    Ok(programs)
}
