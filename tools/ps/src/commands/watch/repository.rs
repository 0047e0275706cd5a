//! Finds the Rust files and the samples that have been saved anywhere in the repository.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::thread;

use super::stamp::{Stamp, QUIET};
use crate::paths::is_rust_file;
use crate::problem::Finder;
use crate::programs::{self, SAMPLES};

/// The choice is made after so many quiet times, even if a program keeps writing.
const MOST_WAITS: usize = 5;

pub struct Repository {
    top: PathBuf,
    skipped: Vec<PathBuf>,
    /// The package's binaries, which may lie behind a link or be ignored by git.
    binaries: Vec<PathBuf>,
    files: BTreeMap<PathBuf, Stamp>,
    /// A folder's stamp changes when it gains or loses a file. Only then is the walk repeated, which
    /// takes several times as long as looking at the stamps.
    folders: Vec<(PathBuf, Stamp)>,
}

impl Repository {
    pub fn new(finder: &Finder) -> Repository {
        let mut repository = Repository {
            top: finder.top().to_owned(),
            skipped: finder.skipped_folders(),
            binaries: finder.binary_files(),
            files: BTreeMap::new(),
            folders: Vec::new(),
        };
        repository.walk();
        repository.changed_files();
        repository
    }

    /// The files that have been saved since the last call. "Save all" counts as one save.
    pub fn saves(&mut self) -> Vec<PathBuf> {
        let mut saved: Vec<PathBuf> = Vec::new();
        for _ in 0..MOST_WAITS {
            let changed = self.changed_files();
            if changed.is_empty() {
                break;
            }
            saved.extend(changed);
            thread::sleep(QUIET);
        }
        saved.sort();
        saved.dedup();
        saved
    }

    pub fn rust_files(&self) -> impl Iterator<Item = &PathBuf> {
        let files = self.files.keys();
        files.filter(|file| self.problem_folder_of(file).is_none())
    }

    /// The folder such as `samples/p1000` that a file is in.
    pub fn problem_folder_of<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        // The repository itself may lie below a folder called `samples`.
        let mut folders = file
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != self.top);
        folders.find(|folder| {
            folder
                .parent()
                .is_some_and(|parent| parent.ends_with(SAMPLES))
        })
    }

    fn changed_files(&mut self) -> Vec<PathBuf> {
        let mut folders = self.folders.iter();
        if folders.any(|(folder, stamp)| Stamp::of(folder) != *stamp) {
            self.walk();
        }
        let mut changed: Vec<PathBuf> = Vec::new();
        for (file, last_stamp) in &mut self.files {
            let stamp = Stamp::of(file);
            if stamp != *last_stamp {
                *last_stamp = stamp;
                changed.push(file.clone());
            }
        }
        changed
    }

    /// A new file gets the stamp of an absent one, and so counts as changed.
    fn walk(&mut self) {
        let mut files = self.binaries.clone();
        self.folders.clear();
        for entry in programs::walk(&self.top, &self.skipped, &[]) {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let path = entry.into_path();
            if is_folder {
                let stamp = Stamp::of(&path);
                self.folders.push((path, stamp));
            } else if is_rust_file(&path) || self.problem_folder_of(&path).is_some() {
                files.push(path);
            }
        }
        for file in files {
            self.files.entry(file).or_default();
        }
    }
}
