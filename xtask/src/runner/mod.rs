//! Runs programs under limits, through a second copy of this tool, the `supervisor`.
//!
//! The supervisor stays small, so a child's peak memory does not include ours. It also outlives
//! us by a moment however we end, Ctrl-C included, and uses that moment to kill the child.

pub mod supervisor;

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{anyhow, Context, Result};
use judge::settings::Settings;
use judge::verdict::Verdict;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::platform;

pub const MB: u64 = 1 << 20;
/// For stdout and stderr together.
pub const OUTPUT_LIMIT_BYTES: u64 = 64 * MB;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// By the clock, not by the processor.
    pub time: Duration,
    pub memory_bytes: u64,
    /// Without this, programs start sooner, but their peak memory is never below a few MB.
    pub exact_memory: bool,
}

impl Limits {
    pub fn of(settings: &Settings) -> Limits {
        Limits {
            time: Duration::from_secs_f64(settings.time_limit_seconds),
            memory_bytes: u64::from(settings.memory_limit_mb) * MB,
            exact_memory: true,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Request {
    command: Vec<OsString>,
    limits: Limits,
}

#[derive(Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub peak_bytes: u64,
    output_bytes: u64,
    limits: Limits,
    /// The exit status in words, unless it is success.
    bad_exit: Option<String>,
}

pub struct Run {
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Why the output does not count, if it does not.
    pub failure: Option<(Verdict, String)>,
}

pub struct Runner {
    supervisor: Child,
    /// The supervisor removes it when it ends.
    pub scratch: PathBuf,
}

impl Runner {
    pub fn start(folder: &Path) -> Result<Runner> {
        fs::create_dir_all(folder)?;
        let mut command = Command::new(env::current_exe()?);
        command.arg("supervise").arg(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut supervisor = platform::isolate(&mut command).spawn()?;
        let scratch = receive(&mut supervisor)?;
        Ok(Runner {
            supervisor,
            scratch,
        })
    }

    /// Returns at once; [`finish`](Self::finish) must follow.
    pub fn begin(&mut self, command: Vec<OsString>, input: &[u8], limits: Limits) -> Result<()> {
        // New files, since some file systems write an emptied one to the disk at once.
        for stream in ["stdin", "stdout", "stderr"] {
            let _ = fs::remove_file(self.scratch.join(stream));
        }
        fs::write(self.scratch.join("stdin"), input)?;

        let request = serde_json::to_string(&Request { command, limits })? + "\n";
        let pipe = self.supervisor.stdin.as_mut().context("no supervisor")?;
        Ok(pipe.write_all(request.as_bytes())?)
    }

    /// An error means that the program could not be started.
    pub fn finish(&mut self) -> Result<Run> {
        let reply: Result<Usage, String> = receive(&mut self.supervisor)?;
        let usage = reply.map_err(|error| anyhow!(error))?;
        let stdout = fs::read(self.scratch.join("stdout"))?;
        let stderr = fs::read(self.scratch.join("stderr"))?;
        let failure = failure(&usage, &stderr);
        Ok(Run {
            usage,
            stdout,
            stderr,
            failure,
        })
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its stdin first, which tells it to end.
        let _ = self.supervisor.wait();
    }
}

fn receive<T: DeserializeOwned>(supervisor: &mut Child) -> Result<T> {
    let mut line = String::new();
    // It sends one line and then waits, so the buffer cannot swallow the next.
    BufReader::new(supervisor.stdout.as_mut().context("no supervisor")?).read_line(&mut line)?;
    serde_json::from_str(&line).context("the supervisor process has ended")
}

fn failure(usage: &Usage, stderr: &[u8]) -> Option<(Verdict, String)> {
    let limits = usage.limits;
    // Rust aborts with these words when the system refuses an allocation.
    let refused = || String::from_utf8_lossy(stderr).contains("memory allocation of ");
    Some(if usage.output_bytes > OUTPUT_LIMIT_BYTES {
        let limit = OUTPUT_LIMIT_BYTES / MB;
        (Verdict::OutputLimit, format!("wrote more than {limit} MB"))
    } else if usage.peak_bytes > limits.memory_bytes || usage.bad_exit.is_some() && refused() {
        let limit = limits.memory_bytes / MB;
        (Verdict::MemoryLimit, format!("needed more than {limit} MB"))
    } else if usage.time > limits.time {
        (
            Verdict::TimeLimit,
            format!("ran for more than {:?}", limits.time),
        )
    } else {
        (
            Verdict::RuntimeError,
            format!("ended with {}", usage.bad_exit.as_ref()?),
        )
    })
}
