//! The `NAME.in` and `NAME.out` (or `NAME.ans`) pairs in a problem's folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::helper::Language;
use crate::settings::{self, Settings};
use crate::{command, text};

const ENDINGS: [&str; 3] = [".in", ".out", ".ans"];

pub struct Sample {
    pub name: String,
    pub input_path: PathBuf,
    pub answer_path: PathBuf,
}

/// An input, and the right output for it if that is known.
pub struct Case {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl Sample {
    pub fn new(folder: &Path, name: &str) -> Sample {
        let [input_path, out, ans] = ENDINGS.map(|end| folder.join(format!("{name}{end}")));
        Sample {
            name: name.to_owned(),
            input_path,
            answer_path: if !out.exists() && ans.exists() {
                ans
            } else {
                out
            },
        }
    }

    /// An interactor needs no answer.
    pub fn load(&self, settings: &Settings) -> Result<Case> {
        let (input, answer) = (&self.input_path, &self.answer_path);
        let read = |path: &Path, other: &Path| -> Result<Vec<u8>> {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ensure!(path.exists(), "{} has no {name} beside it", other.display());
            text::read(path)
        };
        let has_answer = settings.interactor.is_none() || answer.exists();
        Ok(Case {
            input: read(input, answer)?,
            answer: has_answer.then(|| read(answer, input)).transpose()?,
        })
    }

    /// For a sample that failed. One that passes may hold any bytes.
    pub fn blame_encoding(&self) -> Result<()> {
        text::blame_encoding(&self.input_path).and(text::blame_encoding(&self.answer_path))
    }
}

/// Every sample of which at least one file exists: numbered ones in order, then the others.
pub fn list(folder: &Path) -> Result<Vec<Sample>> {
    let mut names: BTreeSet<(u64, String)> = BTreeSet::new();
    for file in visible_entries(folder)? {
        if let Some(name) = ENDINGS.iter().find_map(|end| file.strip_suffix(end)) {
            names.insert((name.parse().unwrap_or(u64::MAX), name.to_owned()));
        }
    }
    let samples = names.iter().map(|(_, name)| Sample::new(folder, name));
    // Without an input, a `.ans` may be anything.
    let counts = |sample: &Sample| {
        sample.input_path.exists()
            || sample
                .answer_path
                .extension()
                .is_some_and(|end| end == "out")
    };
    Ok(samples.filter(counts).collect())
}

pub const UNUSED: &str = "is not used; a sample is NAME.in and one of NAME.out and NAME.ans";

/// The files that are neither samples, settings, programs nor documents.
pub fn unused_files(folder: &Path) -> Result<Vec<PathBuf>> {
    const PROGRAMS_AND_DOCUMENTS: &str = "h hpp sh java kt go js cs exe md yaml pdf html png";
    let samples = list(folder)?;
    let settings = text::read(&folder.join(settings::FILE_NAME)).unwrap_or_default();
    let is_used = |name: &String| {
        let (path, ending) = (
            folder.join(name),
            name.rsplit('.').next().unwrap_or_default(),
        );
        name == settings::FILE_NAME
            || samples.iter().any(|sample| path == sample.input_path || path == sample.answer_path)
            || Language::of(&path).is_some()
            || PROGRAMS_AND_DOCUMENTS.split(' ').any(|known| known == ending)
            || path.is_file() && command::is_executable(&path)
            // As a checker, or the folder of one.
            || String::from_utf8_lossy(&settings).split(['"', '\'', ' ', '/']).any(|word| word == name)
    };
    let names = visible_entries(folder)?.into_iter();
    Ok(names
        .filter(|name| !is_used(name))
        .map(|name| folder.join(name))
        .collect())
}

/// The names in a folder, without hidden ones (macOS leaves `._1.in`); none if it does not exist.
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
