//! The `NAME.in` and `NAME.out` (or `NAME.ans`) pairs in a problem's folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};

use crate::helper::{self, Language};
use crate::reference::{self, Reference};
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
    /// As it was saved: a solution may have to print what cleaning would take away.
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

    /// An interactor needs none.
    pub fn lacks_answer(&self, settings: &Settings) -> bool {
        settings.interactor.is_none() && !self.answer_path.exists()
    }

    /// Why it cannot be judged, if one of its files is missing.
    pub fn missing_half(
        &self,
        settings: &Settings,
        reference: Option<&Reference>,
    ) -> Option<String> {
        let lacks = |one: &Path, other: &Path| {
            format!(
                "{} has no {} beside it",
                one.display(),
                other.file_name().unwrap_or_default().display()
            )
        };
        if !self.input_path.exists() {
            return Some(lacks(&self.answer_path, &self.input_path));
        }
        (self.lacks_answer(settings) && reference.is_none()).then(|| {
            let others = helper::named(&settings.folder, &reference::NAMES)
                .unwrap_or_default()
                .1;
            let unused = others.first().map_or(String::new(), |name| {
                format!(", and we do not build {name}")
            });
            lacks(&self.input_path, &self.answer_path) + &unused
        })
    }

    /// The `reference` answers an input that lacks its answer.
    pub fn load(&self, settings: &Settings, reference: Option<&Reference>) -> Result<Case> {
        if let Some(trouble) = self.missing_half(settings, reference) {
            bail!("{trouble}");
        }
        let input = text::read(&self.input_path)?;
        let answer = match self.answer_path.exists() {
            true => Some(text::read_as_saved(&self.answer_path)),
            false => reference.map(|reference| {
                reference
                    .0
                    .output(&[], &input, &format!("the sample {}", self.name))
            }),
        };
        Ok(Case {
            input,
            answer: answer.transpose()?,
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
    // Without an input, a `.ans` may be anything, and `a.out` is a compiler's.
    let counts = |sample: &Sample| {
        sample.input_path.exists()
            || sample.name != "a"
                && sample
                    .answer_path
                    .extension()
                    .is_some_and(|end| end == "out")
    };
    Ok(samples.filter(counts).collect())
}

pub const UNUSED: &str = "is not used; a sample is NAME.in and one of NAME.out and NAME.ans";

/// The files that are neither samples, settings, programs nor documents.
pub fn unused_files(folder: &Path) -> Result<Vec<PathBuf>> {
    const PROGRAMS_AND_DOCUMENTS: &str = "h hpp out exe md yaml pdf html png";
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
            || helper::command_for_other(&path).is_some()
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
