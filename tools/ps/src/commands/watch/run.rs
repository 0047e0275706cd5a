//! One run of `watch`. It tests, stays, and exits as soon as what it has shown is outdated:
//!
//! 1. if a file that it has read has another content, wherever that file is;
//! 2. if a sample or a program is added to the problem's folders or taken from them;
//! 3. once the test is over, if anything else changes there. Until then a helper may be writing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use anyhow::Result;
use ignore::WalkBuilder;
use judge::sources::{Source, Sources};
use judge::{languages, runner, samples};

use super::stamp::{Stamp, QUIET};
use crate::commands::{test, Outcome};
use crate::problem::{Finder, Problem};

/// The exit code by which the run asks for the next.
pub const OUTDATED: i32 = 3;
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A save may keep a file's time and size, so small files are also read at every so many looks.
const LOOKS_BETWEEN_READS: u64 = 10;
const SMALL_BYTES: u64 = 1 << 20;
/// These files say how the solutions below them are built.
const SETTINGS: [&str; 3] = ["Cargo.toml", "rust-toolchain.toml", "rust-toolchain"];

#[derive(clap::Args)]
pub struct Args {
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: test::Options,
}

pub fn run(args: Args) -> Result<Outcome> {
    runner::end_group_with_stdin();
    let sources = Sources::default();
    for file in &args.files {
        sources.note(file);
        for folder in file.ancestors().skip(1) {
            for name in SETTINGS {
                sources.note(&folder.join(name));
            }
        }
    }
    let problems = problems_of(&args).unwrap_or_else(|error| {
        Outcome::of_error(&error);
        Vec::new()
    });
    let mut follower = Follower::new(&sources, &problems);
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| follower.exit_once_outdated(&is_over));
        // Stopping at a failure leaves it on the screen.
        for problem in &problems {
            if test::test_one(problem, &args.options, &sources) != Outcome::Success {
                break;
            }
        }
        is_over.store(true, Ordering::Relaxed);
    });
    unreachable!("the follower ends the process")
}

/// Of several, those without samples are left out, since they would hide the others' verdicts.
fn problems_of(args: &Args) -> Result<Vec<Problem>> {
    let finder = Finder::new()?;
    let mut problems: Vec<Problem> = Vec::new();
    for file in &args.files {
        let solution = finder.one(&file.to_string_lossy())?;
        problems.push(finder.problem(&solution, args.options.given.number)?);
    }
    if !problems.iter().all(Problem::is_without_samples) {
        problems.retain(|problem| !problem.is_without_samples());
    }
    Ok(problems)
}

struct Follower<'a> {
    sources: &'a Sources,
    /// The stamp at which each source was last found to be as it was read.
    stamps: BTreeMap<Source, Stamp>,
    folders: Vec<PathBuf>,
    /// What rule 2 compares.
    inputs_and_programs: Vec<PathBuf>,
    /// What rule 3 compares.
    files_at_end: Option<BTreeMap<PathBuf, Stamp>>,
}

impl<'a> Follower<'a> {
    fn new(sources: &'a Sources, problems: &[Problem]) -> Follower<'a> {
        let folders = Vec::from_iter(problems.iter().flat_map(Problem::folders));
        Follower {
            sources,
            stamps: BTreeMap::new(),
            inputs_and_programs: inputs_and_programs_in(&folders),
            files_at_end: None,
            folders,
        }
    }

    fn exit_once_outdated(&mut self, is_over: &AtomicBool) {
        for look in 1.. {
            let reads_small_files = look % LOOKS_BETWEEN_READS == 0;
            if self.has_source_changed(reads_small_files) || self.has_folder_changed(is_over) {
                // An editor may save in several steps.
                thread::sleep(QUIET);
                process::exit(OUTDATED);
            }
            thread::sleep(LOOK_EVERY);
        }
    }

    fn has_source_changed(&mut self, reads_small_files: bool) -> bool {
        for source in self.sources.all() {
            let stamp = Stamp::of(&source.path);
            let has_same_stamp = self.stamps.get(&source) == Some(&stamp);
            let is_read_anyway = reads_small_files && stamp.bytes <= SMALL_BYTES;
            if has_same_stamp && !is_read_anyway {
                continue;
            }
            if !source.is_as_saved() {
                return true;
            }
            self.stamps.insert(source, stamp);
        }
        false
    }

    fn has_folder_changed(&mut self, is_over: &AtomicBool) -> bool {
        if let Some(at_end) = &self.files_at_end {
            return *at_end != files_in(&self.folders);
        }
        if is_over.load(Ordering::Relaxed) {
            self.files_at_end = Some(files_in(&self.folders));
        }
        self.inputs_and_programs != inputs_and_programs_in(&self.folders)
    }
}

fn inputs_and_programs_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = Vec::new();
    for folder in folders {
        let samples = samples::list(folder).unwrap_or_default().into_iter();
        files.extend(samples.map(|sample| sample.input_path));
        let findings = samples::open_findings(std::slice::from_ref(folder)).unwrap_or_default();
        files.extend(findings.into_iter().map(|finding| finding.input_path));
        let programs = languages::names_in(folder, &[""]).unwrap_or_default();
        files.extend(programs.iter().map(|name| folder.join(name)));
    }
    files.retain(|file| file.exists());
    files
}

/// Hidden files are the editors'.
fn files_in(folders: &[PathBuf]) -> BTreeMap<PathBuf, Stamp> {
    let mut files: BTreeMap<PathBuf, Stamp> = BTreeMap::new();
    for folder in folders {
        let mut walk = WalkBuilder::new(folder);
        walk.standard_filters(false).hidden(true);
        for entry in walk.build().flatten() {
            let path: &Path = entry.path();
            if !path.is_dir() {
                files.insert(path.to_owned(), Stamp::of(path));
            }
        }
    }
    files
}
