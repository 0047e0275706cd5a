//! The process that starts a program, or a program and its interactor, and sees them to the end.
//!
//! It reads one job from each line of stdin, and ends when stdin does. Its replies are lines of JSON:
//! first its folder, and then the run of each job.

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};
use std::{env, fs, io, mem, process, thread};

use anyhow::{bail, Context, Result};
use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::launch::Launch;
use super::process::{Files, Process, SAMPLE_EVERY};
use super::relay::{Relay, Speaker};
use super::run::{Run, Talk};

pub const FLAG: &str = "--watch";
// The files in a job's folder.
pub const STDIN: &str = "stdin";
pub const STDOUT: &str = "stdout";
pub const STDERR: &str = "stderr";
pub const INTERACTOR_STDERR: &str = "interactor-stderr";

/// A program that works less than this in a second is waiting, however busy the machine is.
const LEAST_WORK: Duration = Duration::from_millis(20);

pub type Reply<T> = Result<T, String>;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: Launch,
    pub interactor: Option<Launch>,
    pub folder: PathBuf,
}

/// If this process was started as a watcher, does that work and exits.
pub fn watch_if_asked() {
    if env::args_os().nth(1).is_none_or(|first| first != FLAG) {
        return;
    }
    // If a reply cannot be written, nobody is left to be told of that.
    let _ = match tempfile::tempdir() {
        Ok(folder) => reply(Ok(folder.path())).and_then(|()| do_jobs()),
        Err(error) => {
            reply::<()>(Err(error).context("cannot write on the disk of the temporary folder"))
        }
    };
    process::exit(0)
}

fn do_jobs() -> Result<()> {
    let (sender, jobs) = mpsc::channel::<String>();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
    });
    for job in &jobs {
        reply(watch(&job, &jobs))?;
    }
    Ok(())
}

fn reply<T: Serialize>(result: Result<T>) -> Result<()> {
    let result: Reply<T> = result.map_err(|error| format!("{error:#}"));
    let line = serde_json::to_string(&result)? + "\n";
    Ok(io::stdout().write_all(line.as_bytes())?)
}

fn watch(job_as_json: &str, later_jobs: &Receiver<String>) -> Result<Run> {
    let job: Job = serde_json::from_str(job_as_json)?;
    let mut watched = Watched::start(&job)?;
    let started = Instant::now();
    let mut idleness = Idleness::since(started);
    loop {
        // The error drops the processes, which kills them.
        if later_jobs.try_recv() == Err(TryRecvError::Disconnected) {
            bail!("the tool has ended");
        }
        watched.check()?;
        idleness.update(watched.time_worked());
        let Some(running) = watched.first_running() else {
            return Ok(watched.into_run());
        };
        if idleness.is_waiting && started.elapsed() > running.limits.clock {
            running.run.failure = Some(Failure::Waiting(running.limits.clock));
        }
        thread::park_timeout(SAMPLE_EVERY);
    }
}

struct Watched {
    program: Process,
    partner: Option<Partner>,
}

struct Partner {
    interactor: Process,
    relay: Relay,
}

impl Watched {
    fn start(job: &Job) -> Result<Watched> {
        let empty_folder = job.folder.join("empty");
        fs::create_dir(&empty_folder)?;
        let with_pipes = |stderr: &str| Files {
            stdin: None,
            stdout: None,
            stderr: job.folder.join(stderr),
        };
        let mut files = with_pipes(STDERR);
        if job.folder.join(STDIN).exists() {
            files.stdin = Some(job.folder.join(STDIN));
            files.stdout = Some(job.folder.join(STDOUT));
        }
        let mut program = Process::start(&job.program, &empty_folder, files)?;
        let mut partner = None;
        if let Some(launch) = &job.interactor {
            let mut interactor =
                Process::start(launch, &empty_folder, with_pipes(INTERACTOR_STDERR))?;
            let relay = Relay::between(&mut program, &mut interactor);
            partner = Some(Partner { interactor, relay });
        }
        Ok(Watched { program, partner })
    }

    fn check(&mut self) -> Result<()> {
        let Some(Partner { interactor, relay }) = &mut self.partner else {
            return self.program.check(0);
        };
        interactor.check(relay.bytes_from(Speaker::Interactor))?;
        // The side that closed its output first gets to finish its exit, which holds the verdict.
        match relay.first_to_end() {
            Some(Speaker::Interactor) if interactor.has_failed() => self.program.kill(),
            Some(Speaker::Solution) if self.program.has_failed() => interactor.kill(),
            _ => {}
        }
        self.program.check(relay.bytes_from(Speaker::Solution))
    }

    fn time_worked(&self) -> Duration {
        match &self.partner {
            Some(partner) => self.program.run.time + partner.interactor.run.time,
            None => self.program.run.time,
        }
    }

    fn first_running(&mut self) -> Option<&mut Process> {
        if !self.program.has_ended {
            return Some(&mut self.program);
        }
        match &mut self.partner {
            Some(partner) if !partner.interactor.has_ended => Some(&mut partner.interactor),
            _ => None,
        }
    }

    fn into_run(mut self) -> Run {
        let mut run = mem::take(&mut self.program.run);
        if let Some(Partner { interactor, relay }) = &mut self.partner {
            // This waits for the last bytes, so it comes before the other questions.
            let last_lines = relay.last_lines();
            run.talk = Some(Box::new(Talk {
                interactor: mem::take(&mut interactor.run),
                interactor_ended_first: relay.first_to_end() == Some(Speaker::Interactor),
                interactor_was_silent: relay.bytes_from(Speaker::Interactor) == 0,
                last_lines,
            }));
        }
        run
    }
}

/// Tells waiting from working, by how much work was done in the last full second.
struct Idleness {
    second_started: Instant,
    worked_until_then: Duration,
    is_waiting: bool,
}

impl Idleness {
    fn since(started: Instant) -> Idleness {
        Idleness {
            second_started: started,
            worked_until_then: Duration::ZERO,
            is_waiting: false,
        }
    }

    fn update(&mut self, worked: Duration) {
        if self.second_started.elapsed() >= Duration::from_secs(1) {
            self.is_waiting = worked - self.worked_until_then < LEAST_WORK;
            self.second_started = Instant::now();
            self.worked_until_then = worked;
        }
    }
}
