//! Runs programs under limits.
//!
//! A [`Runner`] hands each `job` to its `supervisor`, a second process. There `watch` runs it,
//! with `relay` between a solution and its interactor. `process` holds what differs between
//! systems.

mod failure;
mod job;
mod process;
mod relay;
mod supervisor;
mod watch;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use failure::Failure;
use job::Job;
pub use job::{Launch, Limits, Usage, MB};
pub use process::{isolate, stack_limit_is_fixed};
pub use supervisor::serve_if_asked;
use supervisor::Supervisor;

pub struct Run {
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Why the output does not count, if it does not.
    pub failure: Option<Failure>,
    pub talk: Option<Box<Talk>>,
}

/// The interactor's side of a run.
pub struct Talk {
    pub interactor: Run,
    pub interactor_ended_first: bool,
    pub last_lines: String,
}

pub struct Runner(Supervisor);

impl Runner {
    /// Its files go into `folder`. Our executable must call [`serve_if_asked`] when it starts.
    pub fn start(folder: &Path) -> Result<Runner> {
        Supervisor::start(folder).map(Runner)
    }

    /// A path with no file at it. One that is made there lasts as long as the runner does.
    pub fn free_path(&self, name: &str) -> PathBuf {
        let path = self.0.scratch.join(name);
        let _ = fs::remove_file(&path);
        path
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        // A new file, since some file systems write an emptied one to the disk at once.
        let path = self.free_path(name);
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// An error means that the program could not be started.
    pub fn run(&mut self, program: &Launch, input: &[u8]) -> Result<Run> {
        self.write(watch::INPUT, input)?;
        let (program, interactor) = (program.clone(), None);
        let mut run = self.run_job(Job {
            program,
            interactor,
        })?;
        run.stdout = fs::read(self.0.scratch.join(watch::STDOUT))?;
        Ok(run)
    }

    /// Joins the stdout of each to the stdin of the other.
    pub fn run_with(&mut self, program: &Launch, interactor: Launch) -> Result<Run> {
        let (program, interactor) = (program.clone(), Some(interactor));
        self.run_job(Job {
            program,
            interactor,
        })
    }

    fn run_job(&mut self, job: Job) -> Result<Run> {
        let ending = self.0.ask(&job)?;
        let collect = |usage: Usage, launch: &Launch, stderr: &str| -> Result<Run> {
            let stderr = fs::read(self.0.scratch.join(stderr))?;
            Ok(Run {
                failure: Failure::of(&usage, launch.limits, &stderr),
                usage,
                stdout: Vec::new(),
                stderr,
                talk: None,
            })
        };
        let mut run = collect(ending.program, &job.program, watch::STDERR)?;
        if let Some(((usage, conversation), launch)) = ending.talk.zip(job.interactor) {
            run.talk = Some(Box::new(Talk {
                interactor: collect(usage, &launch, watch::INTERACTOR_STDERR)?,
                interactor_ended_first: conversation.interactor_ended_first(),
                last_lines: conversation.last_lines(),
            }));
        }
        Ok(run)
    }
}
