//! The watchers that this process has started, and how it asks them.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use anyhow::{anyhow, Context, Result};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::run::Run;
use super::system::isolate;
use super::watcher::{Job, Reply, FLAG};
use crate::machine;

const DEAD: &str = "the process that watches our programs has died; run this again";

/// A watcher is used again, since starting one takes longer than a small program does.
static IDLE: Mutex<Vec<Watcher>> = Mutex::new(Vec::new());

struct Watcher {
    process: Child,
    jobs: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// The watcher removes this folder when we end.
    folder: PathBuf,
}

/// A temporary folder that is removed even if this process is killed.
pub fn scratch_folder() -> Result<TempDir> {
    let watcher = take_watcher()?;
    let failed = || format!("cannot write on the disk of {}", watcher.folder.display());
    let folder = tempfile::tempdir_in(&watcher.folder).with_context(failed);
    idle().push(watcher);
    machine::blame(folder)
}

/// A watcher that gives no reply is not used again.
pub fn have_watched(job: &Job) -> Result<Run> {
    let mut watcher = take_watcher()?;
    let reply = machine::blame(watcher.ask(job).context(DEAD))?;
    idle().push(watcher);
    reply.map_err(|error| anyhow!(error))
}

fn take_watcher() -> Result<Watcher> {
    while let Some(mut watcher) = idle().pop() {
        if watcher.process.try_wait()?.is_none() {
            return Ok(watcher);
        }
    }
    machine::blame(Watcher::start())
}

impl Watcher {
    fn start() -> Result<Watcher> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(FLAG);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let spawned = isolate(&mut command).spawn();
        let mut process = spawned.context("cannot start the watcher")?;
        let mut replies = BufReader::new(process.stdout.take().expect("it is piped"));
        let folder = next_reply(&mut replies).context(DEAD)?;
        Ok(Watcher {
            jobs: process.stdin.take().expect("it is piped"),
            folder: folder.map_err(|error| anyhow!(error))?,
            replies,
            process,
        })
    }

    fn ask(&mut self, job: &Job) -> Result<Reply<Run>> {
        let line = serde_json::to_string(job)? + "\n";
        self.jobs.write_all(line.as_bytes())?;
        next_reply(&mut self.replies)
    }
}

fn next_reply<T: DeserializeOwned>(replies: &mut impl BufRead) -> Result<Reply<T>> {
    let line = replies.lines().next().context("it gave no reply")??;
    Ok(serde_json::from_str(&line)?)
}

fn idle() -> MutexGuard<'static, Vec<Watcher>> {
    IDLE.lock().expect("nothing panics under this lock")
}
