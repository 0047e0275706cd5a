//! The process that runs the tool's jobs. They go both ways as lines of JSON.
//!
//! It stays small, so a child's peak memory does not include the tool's. It also outlives the
//! tool by a moment however that ends, Ctrl-C included, and then kills the child and cleans up.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::{env, fs, thread};

use anyhow::{anyhow, Context, Result};

use super::job::{Ending, Job};
use super::{process::isolate, watch};

const REQUEST: &str = "--supervise";
const ENDED: &str = "the supervisor process has ended";

pub(super) struct Supervisor {
    process: Child,
    pub(super) scratch: PathBuf,
}

impl Supervisor {
    pub(super) fn start(folder: &Path) -> Result<Supervisor> {
        let scratch = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
        let scratch = scratch.with_context(|| format!("cannot write in {}", folder.display()))?;
        let mut command = Command::new(env::current_exe()?);
        command.arg(REQUEST).arg(scratch.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let process = isolate(&mut command)
            .spawn()
            .context("cannot start the supervisor")?;
        let scratch = scratch.keep();
        Ok(Supervisor { process, scratch })
    }

    pub(super) fn ask(&mut self, job: &Job) -> Result<Ending> {
        let line = serde_json::to_string(job)? + "\n";
        let pipe = self.process.stdin.as_mut().context(ENDED)?;
        pipe.write_all(line.as_bytes()).context(ENDED)?;
        let mut line = String::new();
        // It sends one line and then waits, so the buffer cannot swallow the next.
        BufReader::new(self.process.stdout.as_mut().context(ENDED)?).read_line(&mut line)?;
        let reply: Result<Ending, String> = serde_json::from_str(&line).context(ENDED)?;
        reply.map_err(|error| anyhow!(error))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Waiting closes its stdin first, which tells it to end.
        let _ = self.process.wait();
    }
}

/// If this process was started as a supervisor, does that work and exits.
pub fn serve_if_asked() {
    if let [_, request, scratch] = &Vec::from_iter(env::args_os())[..] {
        if request == REQUEST {
            std::process::exit(serve(Path::new(scratch)).is_err().into());
        }
    }
}

/// It removes `scratch` when the tool has ended.
fn serve(scratch: &Path) -> Result<()> {
    static TOOL_ENDED: AtomicBool = AtomicBool::new(false);
    let (sender, lines) = mpsc::channel::<String>();
    thread::spawn(move || {
        let mut requests = io::stdin().lines().map_while(Result::ok);
        let _ = requests.try_for_each(|line| sender.send(line));
        TOOL_ENDED.store(true, Ordering::Relaxed);
    });
    for line in lines {
        let ending = watch::run(&serde_json::from_str(&line)?, scratch, &TOOL_ENDED);
        let reply = serde_json::to_string(&ending.map_err(|error| format!("{error:#}")))?;
        let _ = writeln!(io::stdout(), "{reply}");
    }
    // Only a folder of the kind that `Supervisor::start` makes.
    if scratch
        .file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(".tmp"))
    {
        let _ = fs::remove_dir_all(scratch);
    }
    Ok(())
}
