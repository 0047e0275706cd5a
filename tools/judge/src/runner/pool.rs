//! The watchers that this process has started, and how it asks them.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use anyhow::{anyhow, Context, Result};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::run::Run;
use super::system::isolate;
use super::watcher::{Job, FLAG};

/// A watcher is used again, since starting one takes longer than a small program does.
static IDLE: Mutex<Vec<Watcher>> = Mutex::new(Vec::new());

struct Watcher {
    jobs: ChildStdin,
    replies: BufReader<ChildStdout>,
    /// The watcher removes this folder when we end.
    folder: PathBuf,
}

/// A temporary folder that is removed even if this process is killed.
pub fn scratch_folder() -> Result<TempDir> {
    let watcher = take_watcher()?;
    let folder = tempfile::tempdir_in(&watcher.folder);
    idle().push(watcher);
    Ok(folder?)
}

pub fn have_watched(job: &Job) -> Result<Run> {
    let mut watcher = take_watcher()?;
    let line = serde_json::to_string(job)? + "\n";
    watcher.jobs.write_all(line.as_bytes())?;
    let run = next_reply(&mut watcher.replies);
    idle().push(watcher);
    run
}

fn take_watcher() -> Result<Watcher> {
    if let Some(watcher) = idle().pop() {
        return Ok(watcher);
    }
    let mut command = Command::new(env::current_exe()?);
    command.arg(FLAG);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let spawned = isolate(&mut command).spawn();
    let child = spawned.context("cannot start the watcher")?;
    let mut replies = BufReader::new(child.stdout.expect("it is piped"));
    Ok(Watcher {
        jobs: child.stdin.expect("it is piped"),
        folder: next_reply(&mut replies)?,
        replies,
    })
}

fn next_reply<T: DeserializeOwned>(replies: &mut impl BufRead) -> Result<T> {
    let mut line = String::new();
    replies.read_line(&mut line)?;
    let reply: Result<T, String> = serde_json::from_str(&line).context("the watcher has failed")?;
    reply.map_err(|error| anyhow!(error))
}

fn idle() -> MutexGuard<'static, Vec<Watcher>> {
    IDLE.lock().expect("nothing panics under this lock")
}
