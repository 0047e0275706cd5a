//! Decides which solution a save calls for.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::paths::{file_name, is_rust_file};
use crate::problem::Finder;
use crate::programs::SAMPLES;

pub struct Choice {
    /// The solutions that were tested last. There are several if a sample of theirs was saved.
    pub sources: Vec<PathBuf>,
    /// Whether the solver has named the problem.
    is_fixed: bool,
    /// The number from `--problem`.
    given: Option<u32>,
}

/// What a saved file is.
enum Saved<'a> {
    Solution,
    /// A sample, a helper or the settings of the problem with this folder.
    InProblemFolder(&'a Path),
    /// A module, a library, a manifest or a header, which any solution may use.
    Shared,
}

impl Choice {
    pub fn new(fixed: Option<PathBuf>, given: Option<u32>) -> Choice {
        Choice {
            is_fixed: fixed.is_some(),
            sources: Vec::from_iter(fixed),
            given,
        }
    }

    /// Returns whether `sources` have to be tested now.
    pub fn update(&mut self, files: &[PathBuf], finder: &Finder) -> Result<bool> {
        let mut needs_test = false;
        // The latest file that belongs to a problem decides.
        for file in files.iter().rev() {
            let sources = match self.kind_of(file, finder) {
                Saved::Solution => vec![file.clone()],
                Saved::InProblemFolder(folder) => self.solutions_with(folder, finder)?,
                Saved::Shared => {
                    needs_test = !self.sources.is_empty();
                    continue;
                }
            };
            let is_wanted = !self.is_fixed || sources == self.sources;
            if is_wanted && !sources.is_empty() {
                self.sources = sources;
                return Ok(true);
            }
        }
        Ok(needs_test)
    }

    fn kind_of<'a>(&self, file: &'a Path, finder: &Finder) -> Saved<'a> {
        if self.sources.iter().any(|source| source == file) {
            return Saved::Solution;
        }
        let mut folders = file.ancestors().skip(1);
        let is_in_samples = |folder: &&Path| {
            folder
                .parent()
                .is_some_and(|parent| parent.ends_with(SAMPLES))
        };
        // The repository itself may lie below a folder called `samples`.
        match folders.find(is_in_samples) {
            Some(folder) if !finder.top().starts_with(folder) => Saved::InProblemFolder(folder),
            _ if is_rust_file(file) && finder.is_solution(file) => Saved::Solution,
            _ => Saved::Shared,
        }
    }

    /// The solutions whose samples are in `folder`: the last ones if they fit, or else all.
    fn solutions_with(&self, folder: &Path, finder: &Finder) -> Result<Vec<PathBuf>> {
        let mut sources = self.sources.clone();
        if let Some(last) = sources.first() {
            let solution = finder.solution_at(last)?;
            if finder.problem(&solution, self.given)?.samples_folder == folder {
                return Ok(sources);
            }
        }
        sources.clear();
        for solution in finder.named_like_folder(&file_name(folder))? {
            if finder.problem(&solution, None)?.samples_folder == folder {
                sources.push(solution.source);
            }
        }
        Ok(sources)
    }
}
