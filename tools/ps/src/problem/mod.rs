//! Which file, which number and which samples a command is about.
//!
//! **The file** (`lookup`). What was typed is tried as these, and the first that fits wins:
//!
//! 1. a path;
//! 2. the name of a binary of the current package, where `1000` stands for `p1000`;
//! 3. the name of a file in the repository;
//! 4. the number of a file in the repository.
//!
//! **Its number** (`numbered`). Neither the current folder nor what was typed changes it.
//!
//! 5. `--problem` gives the number. Otherwise a binary's name does, if that is as plain as `p1000`.
//! 6. Otherwise it is the first number from 1000 to 99999 in the file's name, or else in the name
//!    of the nearest folder. BaekjoonHub's `12100. 2048/2048.rs` has the number of its folder.
//! 7. A range, a date and another contest's number do not count; see [`judge::number`].
//! 8. A folder that may be named after a year gives no number if it holds several programs.
//! 9. No folder above the git root counts. The git root itself, and any folder outside git,
//!    counts only if its name starts with the number.
//!
//! **Its samples** (`samples_folder`). They are looked for in each `samples` folder from the file
//! up to the git root.
//!
//! 10. For the number 1000, `p1000` and `1000` fit. A variant's own folder, such as `p1000_v2`,
//!     counts in addition to the one beside it.
//! 11. The folder with a binary's name fits if its `samples` is in the binary's package.
//! 12. Any other file without a number has a folder named after its path: `abc300.a` for
//!     `abc300/a.rs`.
//! 13. The folder with the file's bare name fits if no other program has that name, and the
//!     number has no folder. Where such a folder does not fit, a note says so.
//! 14. If two folders fit, the command stops. If none does, a new one goes into the `samples` of
//!     the file's [root](crate::workspace).

mod lookup;
mod samples_folder;
mod solution;

use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{bail, Result};
use judge::c_family::TESTLIB;
use judge::metadata;
use judge::samples::{self, Sample};
use judge::settings::{self, Settings};
use judge::sources::Sources;

use crate::names;
use crate::paths::shown;
use crate::programs::SAMPLES;
pub use lookup::Finder;
pub use solution::{Solution, Target};

/// A solution, with its number and its samples.
pub struct Problem {
    pub solution: Solution,
    /// What messages call it, as in `p9328`.
    pub name: String,
    pub number: Option<u32>,
    /// Where new samples go. The folder need not exist yet.
    pub samples_folder: PathBuf,
    /// A variant's own folders, which count in addition.
    more_folders: Vec<PathBuf>,
    /// The arguments that name this solution alone on the command line.
    pub arguments: String,
    /// Folders that have the file's name and are not its samples.
    passed_over: Vec<PathBuf>,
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

    /// The samples with these names, or all if no name is given.
    pub fn samples(&self, wanted: &[String]) -> Result<Vec<Sample>> {
        let mut samples = samples::list_all(&self.folders())?;
        if wanted.is_empty() {
            return Ok(samples);
        }
        for name in wanted {
            if !samples.iter().any(|sample| is_called(sample, name)) {
                let known = samples.into_iter().map(|sample| sample.name).collect();
                let advice = names::nearest(name, known).unwrap_or("it has none".to_owned());
                bail!("{} has no sample {name:?}; {advice}", self.name);
            }
        }
        samples.retain(|sample| wanted.iter().any(|name| is_called(sample, name)));
        Ok(samples)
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

fn is_called(sample: &Sample, name: &str) -> bool {
    sample.name == name || sample.input_path.ends_with(name)
}
