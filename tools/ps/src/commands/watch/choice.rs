//! Decides which solutions a save calls for.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bundler::Crate;

use super::repository::Repository;
use crate::commands::Outcome;
use crate::paths::{self, file_name};
use crate::problem::Finder;
use crate::programs;

/// The solutions to test now. There are none if the `current` run can stay.
pub fn next(
    current: &[PathBuf],
    is_outdated: bool,
    saved: &[PathBuf],
    repository: &Repository,
) -> Vec<PathBuf> {
    let mut next = owners_of(saved, current, repository).unwrap_or_else(|error| {
        Outcome::of_error(&error);
        Vec::new()
    });
    // The current solutions stay if only something that they share has changed, such as the library.
    if is_outdated && !next.iter().any(|source| current.contains(source)) {
        next.extend_from_slice(current);
    }
    // A file that is gone would stop the run. Alone, it leaves its error on the screen.
    if next.iter().any(|source| source.exists()) {
        next.retain(|source| source.exists());
    }
    next.sort();
    next.dedup();
    next
}

fn owners_of(
    saved: &[PathBuf],
    current: &[PathBuf],
    repository: &Repository,
) -> Result<Vec<PathBuf>> {
    let mut saved = Vec::from_iter(saved);
    saved.retain(|file| file.exists());
    // This usual case needs nothing of Cargo.
    if saved.iter().all(|file| current.contains(file)) {
        return Ok(saved.into_iter().cloned().collect());
    }
    // A new finder sees the files and the packages that have been added since.
    let finder = Finder::new()?;
    let mut owners: Vec<PathBuf> = Vec::new();
    let mut folders: Vec<&Path> = Vec::new();
    for file in saved {
        match repository.problem_folder_of(file) {
            Some(folder) => folders.push(folder),
            None => owners.extend(solutions_made_from(file, current, &finder, repository)),
        }
    }
    folders.dedup();
    for folder in folders {
        // The current run looks after its own folders, in which its helpers may write.
        if with_samples_in(folder, current, &finder).is_empty() {
            let named = finder.named_like_folder(&file_name(folder))?;
            let sources = Vec::from_iter(named.into_iter().map(|solution| solution.source));
            owners.extend(with_samples_in(folder, &sources, &finder));
        }
    }
    Ok(owners)
}

fn with_samples_in(folder: &Path, sources: &[PathBuf], finder: &Finder) -> Vec<PathBuf> {
    let has_folder = |source: &&PathBuf| {
        let solution = finder.solution_at(source);
        let problem = solution.and_then(|solution| finder.problem(&solution, None));
        problem.is_ok_and(|problem| problem.folders().iter().any(|own| own == folder))
    };
    sources.iter().filter(has_folder).cloned().collect()
}

/// A module that the current solutions use calls for no others.
fn solutions_made_from(
    file: &Path,
    current: &[PathBuf],
    finder: &Finder,
    repository: &Repository,
) -> Vec<PathBuf> {
    let of_current = made_from(file, current.iter());
    if !of_current.is_empty() {
        return of_current;
    }
    if finder.is_solution(file) {
        return vec![file.to_owned()];
    }
    let with_modules = repository
        .rust_files()
        .filter(|other| programs::may_have_module_files(other));
    made_from(file, with_modules.filter(|other| finder.is_solution(other)))
}

/// The solutions of which `file` is the first file or a module.
fn made_from<'a>(file: &Path, solutions: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let file = paths::real(file).unwrap_or_default();
    let has_file = |source: &&PathBuf| {
        let program = Crate {
            root_file: source.to_path_buf(),
            is_local: true,
            ..Crate::default()
        };
        let is_read = Cell::new(false);
        bundler::visit_files(&program, &|path: &Path| {
            if paths::real(path).is_ok_and(|path| path == file) {
                is_read.set(true);
            }
            fs::read(path)
        });
        is_read.get()
    };
    solutions.filter(has_file).cloned().collect()
}
