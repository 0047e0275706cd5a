//! The samples in a problem's folder: `NAME.in` with `NAME.out` or `NAME.ans`, and the `testcase*`
//! files of testcase-ac.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::folder::visible_entries;
use crate::languages::{self, SINGLE_GENERATORS};
use crate::settings::{self, Settings};
use crate::{command, findings, text};

const ENDINGS: [&str; 3] = [".in", ".out", ".ans"];
/// Files with these endings are expected among the samples, and get no warning.
const HEADERS_AND_DOCUMENTS: [&str; 9] =
    ["h", "hpp", "out", "exe", "md", "yaml", "pdf", "html", "png"];

pub const UNUSED: &str = "is not used; a sample is NAME.in and one of NAME.out and NAME.ans";

/// A sample's two files, of which one may be missing.
#[derive(Clone)]
pub struct Sample {
    pub name: String,
    pub input_path: PathBuf,
    pub answer_path: PathBuf,
}

/// An input, and the right output for it if that is known.
#[derive(Default)]
pub struct Case {
    pub input: Vec<u8>,
    /// The answer is not cleaned: a solution may have to print what cleaning would take away.
    pub answer: Option<Vec<u8>>,
    /// Whether white space at the ends of lines is overlooked. It is where a reference has printed
    /// the answer or the output, since only the samples can tell how a problem wants its lines to end.
    pub ignores_padding: bool,
}

impl Sample {
    pub fn new(folder: &Path, name: &str) -> Sample {
        let [input_path, out, ans] = ENDINGS.map(|ending| folder.join(format!("{name}{ending}")));
        let answer_path = if !out.exists() && ans.exists() {
            ans
        } else {
            out
        };
        Sample {
            name: name.to_owned(),
            input_path,
            answer_path,
        }
    }

    /// The answer of `testcase_1.in.txt` or `testcase_1.txt` is `testcase_1.out.txt`.
    fn of_testcase(folder: &Path, file: &str) -> Sample {
        let stem = file.trim_end_matches(".txt").trim_end_matches(".in");
        Sample {
            name: file.to_owned(),
            input_path: folder.join(file),
            answer_path: folder.join(format!("{stem}.out.txt")),
        }
    }

    /// An interactive problem needs no answer, so its samples lack none.
    pub fn lacks_answer(&self, settings: &Settings) -> bool {
        settings.interactor.is_none() && !self.answer_path.exists()
    }

    pub fn read(&self) -> Result<Case> {
        let input = text::read(&self.input_path)?;
        let mut answer = None;
        if self.answer_path.exists() {
            answer = Some(text::read_as_saved(&self.answer_path)?);
        }
        Ok(Case {
            input,
            answer,
            ignores_padding: false,
        })
    }

    /// A finding's answer is a reference's, which may pad its lines.
    pub fn read_as_finding(&self) -> Result<Case> {
        let mut case = self.read()?;
        case.ignores_padding = true;
        Ok(case)
    }

    /// Asked only about a sample that failed, since one that passes may hold any bytes.
    pub fn blame_encoding(&self) -> Result<()> {
        text::blame_encoding(&self.input_path)?;
        text::blame_encoding(&self.answer_path)
    }

    /// An answer without an input is half a sample, unless its name has another explanation.
    fn is_meant_as_one(&self) -> bool {
        if self.input_path.exists() {
            return true;
        }
        // A lone `.ans` may be anything, and `a.out` is a compiler's.
        let is_out = self
            .answer_path
            .extension()
            .is_some_and(|ending| ending == "out");
        let answers_generator = SINGLE_GENERATORS
            .iter()
            .any(|start| self.name.starts_with(start));
        is_out && self.name != "a" && !answers_generator
    }
}

/// Every sample of which at least one file exists: numbered ones in order, then the others.
pub fn list(folder: &Path) -> Result<Vec<Sample>> {
    let mut samples: Vec<Sample> = Vec::new();
    let mut seen: BTreeSet<String> = BTreeSet::new();
    for file in visible_entries(folder)? {
        if findings::number_of(&file).is_some() {
            continue;
        }
        if let Some(name) = ENDINGS.iter().find_map(|ending| file.strip_suffix(ending)) {
            if seen.insert(name.to_owned()) {
                samples.push(Sample::new(folder, name));
            }
        } else if is_testcase(folder, &file) {
            samples.push(Sample::of_testcase(folder, &file));
        }
    }
    samples.retain(Sample::is_meant_as_one);
    samples.sort_by_cached_key(|sample| {
        let number = sample.name.parse().unwrap_or(u64::MAX);
        (number, sample.name.clone())
    });
    Ok(samples)
}

/// The findings in these folders that have not been dismissed, the newest of each folder first.
pub fn open_findings(folders: &[PathBuf]) -> Result<Vec<Sample>> {
    let mut open: Vec<Sample> = Vec::new();
    for folder in folders {
        for number in findings::numbers_in(folder)?.into_iter().rev() {
            let finding = Sample::new(folder, &findings::name(number));
            if finding.input_path.exists() && !findings::dismissal(folder, number).exists() {
                open.push(finding);
            }
        }
    }
    Ok(open)
}

/// The samples of each folder in turn. One whose name is taken gets its folder's name before that.
pub fn list_all(folders: &[PathBuf]) -> Result<Vec<Sample>> {
    let mut samples: Vec<Sample> = Vec::new();
    let mut taken: BTreeSet<String> = BTreeSet::new();
    for folder in folders {
        for mut sample in list(folder)? {
            if !taken.insert(sample.name.clone()) {
                let folder_name = folder.file_name().unwrap_or_default().display();
                sample.name = format!("{folder_name}.{}", sample.name);
            }
            samples.push(sample);
        }
    }
    Ok(samples)
}

fn is_testcase(folder: &Path, file: &str) -> bool {
    let path = folder.join(file);
    file.starts_with("testcase")
        && !file.ends_with(".out.txt")
        && path.is_file()
        && !is_source_or_document(&path)
}

/// The files that are neither samples, findings, settings, programs nor documents.
pub fn unused_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut used = BTreeSet::from([folder.join(settings::FILE_NAME)]);
    for sample in list(folder)? {
        used.extend([sample.input_path, sample.answer_path]);
    }
    // A command in the settings may name a checker's file, or its folder.
    let settings = settings::read_file(folder).unwrap_or_default();
    for word in String::from_utf8_lossy(&settings).split(['"', '\'', ' ', '/']) {
        used.insert(folder.join(word));
    }
    let mut unused: Vec<PathBuf> = Vec::new();
    for name in visible_entries(folder)? {
        if findings::number_of(&name).is_some() {
            continue;
        }
        let path = folder.join(name);
        let is_executable = path.is_file() && command::is_executable(&path);
        if !used.contains(&path) && !is_executable && !is_source_or_document(&path) {
            unused.push(path);
        }
    }
    Ok(unused)
}

fn is_source_or_document(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    languages::is_program(path) || HEADERS_AND_DOCUMENTS.iter().any(|known| ending == *known)
}
