//! A helper that may take part. One that does not build, crashes or is too slow has no vote, and
//! what was wrong with it is kept for the report.

use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::{Error, Result};
use judge::compilers::Compilers;
use judge::helper::{Build, Helper};
use judge::languages::ProgramFile;
use judge::runner::{Failure, Run};

use crate::collection::NAME;

const USUAL_SECONDS: u64 = 10;
/// After so many runs that take most of their time, a helper gets only inputs that are shorter than those.
const MOST_SLOW_RUNS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Solver,
    Collection,
}

impl Origin {
    /// As in "testcase-ac reference".
    pub fn title_of(self, role: &str) -> String {
        match self {
            Origin::Solver => role.to_owned(),
            Origin::Collection => format!("{NAME} {role}"),
        }
    }
}

pub struct Candidate<'a> {
    role: &'static str,
    pub origin: Origin,
    /// Its name is the whole command, if a flag has given that.
    pub file: ProgramFile,
    compilers: &'a Compilers<'a>,
    build: Build,
    built: OnceLock<Option<Helper>>,
    /// Another build, which takes the place of the first.
    replacement: OnceLock<Helper>,
    record: Mutex<Record>,
}

#[derive(Default, PartialEq)]
pub struct Record {
    /// The first thing that the helper did wrong.
    pub fault: Option<String>,
    /// The first input that was too much for it, which is no fault.
    pub weakness: Option<String>,
    /// The length of the input and the time of each run.
    runs: Vec<(usize, Duration)>,
}

impl<'a> Candidate<'a> {
    pub fn new(
        role: &'static str,
        origin: Origin,
        file: ProgramFile,
        build: Build,
        compilers: &'a Compilers<'a>,
    ) -> Candidate<'a> {
        Candidate {
            role,
            origin,
            file,
            compilers,
            build,
            built: OnceLock::new(),
            replacement: OnceLock::new(),
            record: Mutex::default(),
        }
    }

    /// As in "the reference `ref.py`".
    pub fn name(&self) -> String {
        let title = self.origin.title_of(self.role);
        format!("the {title} `{}`", self.file.name)
    }

    /// The first call builds the helper.
    pub fn built(&self) -> Option<&Helper> {
        let build = || {
            self.build(&self.build)
                .map_err(|error| self.blame(&error))
                .ok()
        };
        let first = self.built.get_or_init(build).as_ref();
        self.replacement.get().or(first)
    }

    pub fn build(&self, build: &Build) -> Result<Helper> {
        let title = self.origin.title_of(self.role);
        let mut helper = self.compilers.helper_from(&title, &self.file, build)?;
        helper.launch.limits.processor = helper_time();
        helper.launch.limits.clock = helper_time();
        Ok(helper)
    }

    pub fn replace_by(&self, helper: Helper) {
        self.replacement.get_or_init(|| helper);
    }

    /// The run may have failed. There is none if the helper cannot start, or is known to be too slow.
    pub fn run(&self, arguments: &[u64], input: &[u8], title: &str) -> Option<Run> {
        if self.has_taken(helper_time() / 2, input) {
            return None;
        }
        let started = self.built()?.run(arguments, input, title);
        let run = started.map_err(|error| self.blame(&error)).ok()?;
        let time = match run.failure {
            Some(Failure::Waiting(time)) => time,
            _ => run.time,
        };
        self.record().runs.push((input.len(), time));
        Some(run)
    }

    /// Whether several runs have taken more than `time`, on inputs that were no longer than this one.
    pub fn has_taken(&self, time: Duration, input: &[u8]) -> bool {
        let is_slow = |(bytes, taken): &&(usize, Duration)| *bytes <= input.len() && *taken > time;
        self.record().runs.iter().filter(is_slow).count() >= MOST_SLOW_RUNS
    }

    /// Says how the run has failed, if it has.
    pub fn failure_in(&self, run: &Run, input: &[u8], title: &str) -> Option<Error> {
        let reason = format!("it {}\n", run.failure.as_ref()?);
        Some(self.built()?.blame(title, &reason, input, run))
    }

    pub fn blame(&self, error: &Error) {
        self.record().fault.get_or_insert(format!("{error:#}"));
    }

    pub fn excuse(&self, error: &Error) {
        self.record().weakness.get_or_insert(format!("{error:#}"));
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("nothing panics under this lock")
    }
}

/// The tool's own tests shorten this time.
fn helper_time() -> Duration {
    let seconds = std::env::var("BOJ_HELPER_SECONDS").unwrap_or_default();
    Duration::from_secs(seconds.parse().unwrap_or(USUAL_SECONDS))
}
