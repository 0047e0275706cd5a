//! The `NAME.in` and `NAME.out` pairs in a problem's folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::text;

pub struct Sample {
    pub name: String,
    pub input_path: PathBuf,
    pub answer_path: PathBuf,
}

/// An input and the right output for it.
pub struct Case {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

impl Sample {
    pub fn new(folder: &Path, name: &str) -> Sample {
        Sample {
            name: name.to_owned(),
            input_path: folder.join(format!("{name}.in")),
            answer_path: folder.join(format!("{name}.out")),
        }
    }

    pub fn load(&self) -> Result<Case> {
        let (input, answer) = (&self.input_path, &self.answer_path);
        for (has, lacks) in [(input, answer), (answer, input)] {
            let name = lacks.file_name().unwrap_or_default().to_string_lossy();
            ensure!(lacks.exists(), "{} has no {name} beside it", has.display());
        }
        Ok(Case {
            input: text::read(input)?,
            answer: text::read(answer)?,
        })
    }
}

/// Every sample of which at least one file exists: numbered ones in order, then the others.
pub fn list(folder: &Path) -> Result<Vec<Sample>> {
    let mut names: BTreeSet<(u64, String)> = BTreeSet::new();
    for file in visible_entries(folder)? {
        if let Some(name) = file.strip_suffix(".in").or(file.strip_suffix(".out")) {
            names.insert((name.parse().unwrap_or(u64::MAX), name.to_owned()));
        }
    }
    let sample = |(_, name): (u64, String)| Sample::new(folder, &name);
    Ok(names.into_iter().map(sample).collect())
}

/// The names in a folder, less hidden ones (macOS leaves `._1.in`); none if it does not exist.
pub fn visible_entries(folder: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    if folder.exists() {
        let unreadable = || format!("cannot list {}", folder.display());
        for entry in fs::read_dir(folder).with_context(unreadable)? {
            let name = entry.with_context(unreadable)?.file_name();
            names.insert(name.to_string_lossy().into_owned());
        }
    }
    names.retain(|name| !name.starts_with('.'));
    Ok(names)
}
