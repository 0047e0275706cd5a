//! What was chosen for a command: a solution, its number and its samples.

use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{bail, Result};
use judge::c_family::TESTLIB;
use judge::metadata;
use judge::samples::{self, Sample};
use judge::settings::{self, Settings};
use judge::sources::Sources;

use super::solution::Solution;
use crate::names;
use crate::paths::shown;
use crate::programs::SAMPLES;

/// A solution, with its number and its samples.
pub struct Problem {
    pub solution: Solution,
    /// What messages call it, as in `p9328`.
    pub name: String,
    pub number: Option<u32>,
    /// Where new samples go. The folder need not exist yet.
    pub samples_folder: PathBuf,
    /// A variant's own folders, which count in addition.
    pub(super) more_folders: Vec<PathBuf>,
    /// The arguments that name this solution alone on the command line.
    pub arguments: String,
    /// Folders that have the file's name and are not its samples.
    pub(super) passed_over: Vec<PathBuf>,
}

impl Problem {
    /// The folders with its samples, settings and helpers.
    pub fn folders(&self) -> Vec<PathBuf> {
        let mut folders = vec![self.samples_folder.clone()];
        folders.extend_from_slice(&self.more_folders);
        folders
    }

    /// Adds the files of the settings to `sources`.
    pub fn settings(&self, sources: &Sources) -> Result<Settings> {
        for folder in self.folders() {
            sources.note(&folder.join(settings::FILE_NAME));
            sources.note(&folder.join(metadata::FILE_NAME));
        }
        let settings = Settings::load_all(&self.folders())?;
        for folder in &self.more_folders {
            if settings.overrules(&Settings::load(folder)?) {
                eprintln!(
                    "note: the settings in {} differ from those in {}, which count",
                    shown(folder),
                    shown(&self.samples_folder)
                );
            }
        }
        Ok(settings)
    }

    /// The samples with these names, or all if no name is given. A name may also be a finding's.
    pub fn samples(&self, wanted: &[String]) -> Result<Vec<Sample>> {
        let samples = samples::list_all(&self.folders())?;
        let all = [samples.clone(), self.findings(&[])?].concat();
        for name in wanted {
            if !all.iter().any(|sample| is_called(sample, name)) {
                let known = all.into_iter().map(|sample| sample.name).collect();
                let advice = names::nearest(name, known).unwrap_or("it has none".to_owned());
                bail!("{} has no sample {name:?}; {advice}", self.name);
            }
        }
        Ok(only(samples, wanted))
    }

    /// The findings that have not been dismissed: those with these names, or all if no name is given.
    pub fn findings(&self, wanted: &[String]) -> Result<Vec<Sample>> {
        Ok(only(samples::open_findings(&self.folders())?, wanted))
    }

    /// A folder that cannot be listed may have samples.
    pub fn is_without_samples(&self) -> bool {
        self.samples(&[]).is_ok_and(|samples| samples.is_empty())
    }

    pub fn source(&self) -> &Path {
        &self.solution.source
    }

    /// Where the solver's `testlib.h` belongs: in the root's `samples` if it is there, or else beside
    /// the problem's folder.
    pub fn header_folder(&self) -> PathBuf {
        let in_root = self.solution.workspace.root.join(SAMPLES);
        if in_root.join(TESTLIB).exists() {
            return in_root;
        }
        let folder = &self.samples_folder;
        folder.parent().unwrap_or(folder).to_owned()
    }

    /// The command line that does `verb` for this solution.
    pub fn command(&self, verb: &str) -> String {
        format!("{} {verb} {}", names::command(), self.arguments)
    }

    /// Tells the solver which file, number and samples were chosen.
    pub fn show_choice(&self) {
        let number = match self.number {
            Some(number) => format!("problem {number}"),
            None => "no number".to_owned(),
        };
        let source = shown(self.source());
        let folders = Vec::from_iter(self.folders().iter().map(|folder| shown(folder)));
        eprintln!("{source}: {number}, samples in {}", folders.join(" and "));
        self.show_passed_over();
    }

    pub fn show_passed_over(&self) {
        for folder in &self.passed_over {
            eprintln!(
                "note: {} is not used, since it may be another file's. If it belongs to {}, move its files to {}",
                shown(folder),
                shown(self.source()),
                shown(&self.samples_folder)
            );
        }
    }
}

fn only(mut samples: Vec<Sample>, wanted: &[String]) -> Vec<Sample> {
    if !wanted.is_empty() {
        samples.retain(|sample| wanted.iter().any(|name| is_called(sample, name)));
    }
    samples
}

fn is_called(sample: &Sample, name: &str) -> bool {
    sample.name == name || sample.input_path.ends_with(name)
}
