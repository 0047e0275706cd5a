//! Runs programs under limits.
//!
//! `watch` runs one job, with `relay` between a solution and its interactor, and `process` holds
//! what differs between systems. The tool has `watch` run in a `supervisor`, a second process.

mod process;
mod relay;
pub mod supervisor;
mod watch;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::facts;
use crate::settings::Settings;
use crate::verdict::Verdict;
pub use process::{isolate, stack_limit_is_fixed};
use supervisor::Supervisor;

pub const MB: u64 = 1 << 20;
/// For stdout and stderr together.
const OUTPUT_LIMIT_BYTES: u64 = 64 * MB;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub processor: Duration,
    /// Ends only a program that waits.
    pub clock: Duration,
    pub memory_bytes: u64,
    /// `None` keeps the shell's. Programs then start sooner, but never show less than a few MB.
    pub stack_bytes: Option<u64>,
}

impl Limits {
    /// For generators, references, checkers and interactors, which may be slow.
    pub const HELPER: Limits = Limits {
        processor: Duration::from_secs(30),
        clock: Duration::from_secs(30),
        memory_bytes: 2048 * MB,
        stack_bytes: None,
    };

    /// The judge's.
    pub fn of(settings: &Settings) -> Limits {
        let processor = Duration::from_secs_f64(settings.time_limit_seconds);
        let memory_bytes = u64::from(settings.memory_limit_mb) * MB;
        Limits {
            processor,
            clock: 3 * processor + Duration::from_secs(1),
            memory_bytes,
            stack_bytes: Some(facts::stack_bytes(memory_bytes)),
        }
    }
}

/// A program, and how to start it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub folder: Option<OsString>,
    /// Variables to set, or with `None` to remove.
    pub variables: Vec<(String, Option<String>)>,
    pub limits: Limits,
}

impl Launch {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>, limits: Limits) -> Launch {
        Launch {
            words: words.into_iter().map(Into::into).collect(),
            folder: None,
            variables: Vec::new(),
            limits,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Job {
    program: Launch,
    interactor: Option<Launch>,
}

/// How a process ended.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usage {
    /// The processor's.
    pub time: Duration,
    pub peak_bytes: u64,
    pub exit_code: Option<i32>,
    /// The exit status in words.
    pub status: String,
    stopped_while_waiting: bool,
    wrote_too_much: bool,
}

#[derive(Serialize, Deserialize)]
struct Ending {
    program: Usage,
    talk: Option<(Usage, relay::Conversation)>,
}

pub struct Run {
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Why the output does not count, if it does not.
    pub failure: Option<(Verdict, String)>,
    pub talk: Option<Box<Talk>>,
}

/// The interactor's side of a run.
pub struct Talk {
    pub interactor: Run,
    pub interactor_ended_first: bool,
    pub last_lines: String,
}

pub struct Runner {
    place: Place,
    job: Option<Job>,
}

enum Place {
    Here(TempDir),
    Supervised(Supervisor),
}

impl Runner {
    /// Needs no supervisor, but kills no program's children, and measures memory badly.
    pub fn in_this_process() -> Result<Runner> {
        let place = Place::Here(tempfile::tempdir()?);
        Ok(Runner { place, job: None })
    }

    /// Starts this executable as `supervise FOLDER`, which must call [`supervisor::serve`].
    pub fn supervised(folder: &Path) -> Result<Runner> {
        let place = Place::Supervised(Supervisor::start(folder)?);
        Ok(Runner { place, job: None })
    }

    /// A folder that lasts as long as the runner does.
    pub fn scratch(&self) -> &Path {
        match &self.place {
            Place::Here(scratch) => scratch.path(),
            Place::Supervised(supervisor) => &supervisor.scratch,
        }
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.scratch().join(name);
        // A new file, since some file systems write an emptied one to the disk at once.
        let _ = fs::remove_file(&path);
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Returns at once; [`finish`](Self::finish) must follow. An interactor gets `input` as a
    /// file, its last argument.
    pub fn begin(
        &mut self,
        program: Launch,
        input: &[u8],
        mut interactor: Option<Launch>,
    ) -> Result<()> {
        let input = self.write(watch::INPUT, input)?;
        if let Some(interactor) = &mut interactor {
            interactor.words.push(input.into());
        }
        let job = self.job.insert(Job {
            program,
            interactor,
        });
        match &mut self.place {
            Place::Here(_) => Ok(()),
            Place::Supervised(supervisor) => supervisor.send(job),
        }
    }

    /// An error means that a program could not be started.
    pub fn finish(&mut self) -> Result<Run> {
        let job = self.job.take().context("no run has begun")?;
        let ending = match &mut self.place {
            Place::Here(scratch) => watch::run(&job, scratch.path(), None)?,
            Place::Supervised(supervisor) => supervisor.receive()?,
        };
        let mut run = self.collect(ending.program, &job.program, watch::STDERR)?;
        match ending.talk.zip(job.interactor) {
            None => run.stdout = fs::read(self.scratch().join(watch::STDOUT))?,
            Some(((usage, conversation), launch)) => {
                run.talk = Some(Box::new(Talk {
                    interactor: self.collect(usage, &launch, watch::INTERACTOR_STDERR)?,
                    interactor_ended_first: conversation.interactor_ended_first(),
                    last_lines: conversation.last_lines(),
                }));
            }
        }
        Ok(run)
    }

    fn collect(&self, usage: Usage, launch: &Launch, stderr: &str) -> Result<Run> {
        let stderr = fs::read(self.scratch().join(stderr))?;
        Ok(Run {
            failure: failure(&usage, launch.limits, &stderr),
            usage,
            stdout: Vec::new(),
            stderr,
            talk: None,
        })
    }
}

impl Run {
    pub fn overflowed_its_stack(&self) -> bool {
        self.failure.is_some() && ends_with_complaint(&self.stderr, OVERFLOWED)
    }

    pub fn was_stopped_while_waiting(&self) -> bool {
        self.usage.stopped_while_waiting
    }
}

/// What Rust prints before it aborts.
const OVERFLOWED: &str = "has overflowed its stack";
const NO_MEMORY: &str = "memory allocation of ";

fn ends_with_complaint(stderr: &[u8], words: &str) -> bool {
    String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(1 << 14)..]).contains(words)
}

fn failure(usage: &Usage, limits: Limits, stderr: &[u8]) -> Option<(Verdict, String)> {
    let crashed = usage.exit_code != Some(0);
    Some(if usage.wrote_too_much {
        let limit = OUTPUT_LIMIT_BYTES / MB;
        (Verdict::OutputLimit, format!("wrote more than {limit} MB"))
    } else if crashed && ends_with_complaint(stderr, OVERFLOWED) {
        let advice = match limits.stack_bytes {
            Some(bytes) => format!(" of {} MB, so look for endless recursion.", bytes / MB),
            None => ".".to_owned(),
        };
        let advice =
            advice + " For deep recursion on any system, start with `boj::run_deep(solve)`";
        (
            Verdict::RuntimeError,
            format!("overflowed its stack{advice}"),
        )
    } else if usage.peak_bytes > limits.memory_bytes
        || crashed && ends_with_complaint(stderr, NO_MEMORY)
    {
        let limit = limits.memory_bytes / MB;
        (Verdict::MemoryLimit, format!("needed more than {limit} MB"))
    } else if usage.time > limits.processor {
        let limit = limits.processor;
        (
            Verdict::TimeLimit,
            format!("used the processor for more than {limit:?}"),
        )
    } else if usage.stopped_while_waiting {
        let limit = limits.clock;
        (
            Verdict::TimeLimit,
            format!("was still waiting after {limit:?}"),
        )
    } else if crashed {
        (
            Verdict::RuntimeError,
            format!("ended with {}", usage.status),
        )
    } else {
        return None;
    })
}
