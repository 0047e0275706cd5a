//! One case on the checked build, and what that shows by itself.

use std::fmt;

use anyhow::Result;
use judge::helper::Executable;
use judge::judging::Judge;
use judge::runner::{Failure, Launch, Limits, Run};
use judge::samples::Case;
use judge::verdict::{Code, Verdict};

use super::panics::{self, Panic};
use crate::build::CheckedBuild;

/// The library's warning on unread input is `warning: line N` and then these words. It is the last
/// thing that a solution writes.
pub const UNREAD_INPUT: &str = ": ignored text after the last case";
/// How many times the judge's time and memory the checked build may take.
const SLOWER: u32 = 2;
const LARGER: u64 = 2;

pub struct CheckedRun {
    pub run: Run,
    /// What the solution itself wrote to stderr, before any panic.
    pub own_stderr: String,
    pub panic: Option<Panic>,
    /// The line at which the input that was left unread starts.
    pub unread_line: Option<usize>,
}

/// Something that the checked build has shown, and that the judge's build has not.
pub enum Finding {
    Panicked(Panic),
    Failed(Verdict),
    /// The checked build is right where the judge's build is wrong.
    Passed,
    /// The value is the diff of the two outputs.
    PrintedSomethingElse(String),
}

impl CheckedRun {
    pub fn new(build: &CheckedBuild, judge: &Judge, case: &Case) -> Result<CheckedRun> {
        let limits = Limits::of(&judge.settings).widened(SLOWER, LARGER);
        let mut launch = Launch::new([build.path()], limits);
        launch.hidden_variables = build.variables_named.clone();
        // The backtrace leads from a panic inside the library to the solution's line.
        launch.set("RUST_BACKTRACE", "1");
        launch.set(panics::TRACE_READS, "1");
        let run = judge.run(&launch, case)?;

        let stderr = String::from_utf8_lossy(&run.stderr);
        let stderr = panics::with_place_of_failed_read(&stderr, &build.own_files);
        let (before_panic, panic) = panics::split_at_first(&stderr, &build.own_files);
        let (own_stderr, unread_line) = match split_off_unread_warning(before_panic) {
            Some((before, line)) => (before.to_owned(), Some(line)),
            None => (before_panic.to_owned(), None),
        };
        Ok(CheckedRun {
            run,
            own_stderr,
            panic,
            unread_line,
        })
    }

    pub fn crash(&self) -> Option<Panic> {
        let failed_read = || panics::failed_read_in(&self.own_stderr);
        self.panic.clone().or_else(failed_read)
    }

    /// The limit that ended the run early. Such a run says nothing about the solution, since the
    /// limits are not this build's to meet.
    pub fn passed_limit(&self) -> Option<&Failure> {
        match &self.run.failure {
            None | Some(Failure::Crash(_)) => None,
            Some(limit) => Some(limit),
        }
    }

    /// A finding that fails the case whatever the judge's build does.
    pub fn certain_failure(&self, judge: &Judge, case: &Case) -> Result<Option<Finding>> {
        match &self.panic {
            // The judge's build wraps around, and may be right all the same.
            Some(panic) if panic.is_overflow() => return Ok(None),
            Some(panic) => return Ok(Some(Finding::Panicked(panic.clone()))),
            None => {}
        }
        if self.passed_limit().is_some() {
            return Ok(None);
        }
        let verdict = judge.verdict(&self.run, case)?;
        if verdict.is_accepted() {
            return Ok(None);
        }
        Ok(Some(Finding::Failed(verdict)))
    }
}

/// Returns the text before the warning, and the line that the warning names.
fn split_off_unread_warning(stderr: &str) -> Option<(&str, usize)> {
    let without_words = stderr.trim_end().strip_suffix(UNREAD_INPUT)?;
    let (before, line) = without_words.rsplit_once("warning: line ")?;
    Some((before, line.parse().ok()?))
}

impl Finding {
    /// The case's verdict, if the judge's build has passed.
    pub fn code(&self) -> Code {
        match self {
            Finding::Panicked(_) => Code::Re,
            Finding::Failed(verdict) => verdict.code,
            Finding::Passed => Code::Ac,
            Finding::PrintedSomethingElse(_) => Code::Wa,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the checked build ")?;
        match self {
            Finding::Panicked(panic) => writeln!(f, "{panic}"),
            Finding::Failed(verdict) => write!(f, "got {}:\n{}", verdict.code, verdict.details),
            Finding::Passed => writeln!(f, "passed"),
            Finding::PrintedSomethingElse(diff) => {
                write!(
                    f,
                    "printed something else (+) than the judge's build (-):\n{diff}"
                )
            }
        }
    }
}
