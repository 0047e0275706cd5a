//! Runs programs under limits.
//!
//! Each run has a `watcher`: a second copy of our executable, which lives for that run alone. On
//! Linux a child's peak memory includes its parent's, so the parent has to be small. The watcher
//! also kills the program if we end first, however that happens. `process` is one running program,
//! and `relay` stands between a solution and its interactor.

mod failure;
mod launch;
mod process;
mod relay;
mod watcher;

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{anyhow, Context, Result};
use serde::{Deserialize, Serialize};

pub use failure::Failure;
pub use launch::{Launch, Limits, MB};
pub use process::isolate;
pub use watcher::watch_if_asked;
use watcher::{Job, INTERACTOR_STDERR, STDERR, STDIN, STDOUT};

#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    /// The processor's.
    pub time: Duration,
    pub peak_bytes: u64,
    pub exit_code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Why the output does not count, if it does not.
    pub failure: Option<Failure>,
    pub talk: Option<Box<Talk>>,
}

/// The interactor's side of a run.
#[derive(Serialize, Deserialize)]
pub struct Talk {
    pub interactor: Run,
    pub interactor_ended_first: bool,
    pub interactor_was_silent: bool,
    pub last_lines: String,
}

/// An error means that the program could not be started. Our executable must call
/// [`watch_if_asked`] when it starts.
pub fn run(program: &Launch, input: &[u8]) -> Result<Run> {
    under_watch(program.clone(), None, Some(input))
}

/// [`run`], with the stdout of each joined to the stdin of the other.
pub fn talk(program: &Launch, interactor: Launch) -> Result<Run> {
    under_watch(program.clone(), Some(interactor), None)
}

/// [`run`] on an input that never comes, for as long as the program works.
pub fn until_it_waits(mut program: Launch) -> Result<Run> {
    program.limits.clock = Duration::ZERO;
    under_watch(program, None, None)
}

fn under_watch(program: Launch, interactor: Option<Launch>, input: Option<&[u8]>) -> Result<Run> {
    let folder = tempfile::Builder::new().prefix(watcher::FOLDER).tempdir()?;
    if let Some(input) = input {
        fs::write(folder.path().join(STDIN), input)?;
    }
    let job = Job {
        program,
        interactor,
        folder: folder.path().into(),
        asker: std::process::id(),
    };
    let mut command = Command::new(env::current_exe()?);
    command.arg(watcher::FLAG).arg(serde_json::to_string(&job)?);
    command.stdin(Stdio::null()).stderr(Stdio::inherit());
    let reply = isolate(&mut command)
        .output()
        .context("cannot start the watcher")?;
    let run: Result<Run, String> =
        serde_json::from_slice(&reply.stdout).context("the watcher has failed")?;
    let mut run = run.map_err(|error| anyhow!(error))?;
    let read = |name: &str| fs::read(folder.path().join(name));
    run.stderr = read(STDERR)?;
    if let Some(talk) = &mut run.talk {
        talk.interactor.stderr = read(INTERACTOR_STDERR)?;
    } else if input.is_some() {
        run.stdout = read(STDOUT)?;
    }
    Ok(run)
}
