//! Runs one job to its end, and stops programs that pass their limits.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};

use super::job::{Ending, Job, Launch, Limits, Usage, MB, OUTPUT_LIMIT_BYTES};
use super::process::{self, Process};
use super::relay::Relay;

// Files in the scratch folder.
pub(super) const INPUT: &str = "sample.in";
pub(super) const STDOUT: &str = "stdout";
pub(super) const STDERR: &str = "stderr";
pub(super) const INTERACTOR_STDERR: &str = "interactor-stderr";

const SAMPLE_EVERY: Duration = Duration::from_millis(5);
/// Lets a stack as large as the memory limit overflow, and say so, before the program is killed.
const MEMORY_GRACE_BYTES: u64 = 16 * MB;

pub(super) fn run(job: &Job, scratch: &Path, tool_ended: &AtomicBool) -> Result<Ending> {
    let empty = scratch.join("empty");
    if !fs::read_dir(&empty).is_ok_and(|mut entries| entries.next().is_none()) {
        let _ = fs::remove_dir_all(&empty);
        fs::create_dir_all(&empty)?;
    }
    let start = |launch: &Launch, stdin: Stdio, stdout: Option<&str>, stderr: &str| {
        let files = stdout.into_iter().chain([stderr]).map(|name| {
            let _ = fs::remove_file(scratch.join(name));
            File::create(scratch.join(name))
        });
        Watched::start(launch, stdin, files.collect::<Result<_, _>>()?, &empty)
    };
    let (mut program, mut partner) = match &job.interactor {
        None => {
            let input = File::open(scratch.join(INPUT))?.into();
            (start(&job.program, input, Some(STDOUT), STDERR)?, None)
        }
        Some(launch) => {
            let mut interactor = start(launch, Stdio::piped(), None, INTERACTOR_STDERR)?;
            let mut program = start(&job.program, Stdio::piped(), None, STDERR)?;
            let relay = Relay::between(&mut program.process.child, &mut interactor.process.child);
            (program, Some((interactor, relay)))
        }
    };

    let mut patience = Patience::new();
    loop {
        ensure!(!tool_ended.load(Ordering::Relaxed), "the tool has ended");
        let (mut worked, mut relayed) = (program.usage.time, 0);
        if let Some((interactor, relay)) = &mut partner {
            let [from_program, from_interactor] = relay.bytes();
            interactor.check(from_interactor)?;
            (worked, relayed) = (worked + interactor.usage.time, from_program);
            // The one that closed its output first gets to finish its exit.
            if interactor.has_failed() && relay.interactor_ended_first() {
                program.process.kill();
            } else if program.has_failed() && relay.solution_ended_first() {
                interactor.process.kill();
            }
        }
        program.check(relayed)?;
        let interactor = partner.as_mut().map(|(interactor, _)| interactor);
        let Some(first) = [Some(&mut program), interactor]
            .into_iter()
            .flatten()
            .find(|one| !one.ended)
        else {
            break;
        };
        if patience.has_run_out(first.limits.clock, worked) {
            first.usage.stopped_while_waiting = true;
            first.process.kill();
        }
        first.process.wait_at_most(SAMPLE_EVERY);
    }
    Ok(Ending {
        program: program.usage,
        talk: partner.map(|(interactor, relay)| (interactor.usage, relay.finish())),
    })
}

/// Tells programs that wait from those that a busy machine slows down.
struct Patience {
    started: Instant,
    /// A moment about a second ago, and the processor time used until then.
    mark: (Instant, Duration),
    is_waiting: bool,
}

impl Patience {
    /// Less work than this in a second is waiting.
    const LEAST_WORK: Duration = Duration::from_millis(20);

    fn new() -> Patience {
        let started = Instant::now();
        Patience {
            started,
            mark: (started, Duration::ZERO),
            is_waiting: false,
        }
    }

    fn has_run_out(&mut self, clock: Duration, worked: Duration) -> bool {
        if self.mark.0.elapsed() >= Duration::from_secs(1) {
            self.is_waiting = worked.saturating_sub(self.mark.1) < Self::LEAST_WORK;
            self.mark = (Instant::now(), worked);
        }
        self.is_waiting && self.started.elapsed() > clock
    }
}

struct Watched {
    process: Process,
    limits: Limits,
    files: Vec<File>,
    usage: Usage,
    sampled_at: Instant,
    ended: bool,
}

impl Watched {
    /// The last of `files` takes stderr. Without one before it, stdout is a pipe.
    fn start(launch: &Launch, stdin: Stdio, files: Vec<File>, empty: &Path) -> Result<Watched> {
        let mut command = Command::new(&launch.words[0]);
        command
            .args(&launch.words[1..])
            .env_remove("RUST_BACKTRACE");
        for (name, value) in &launch.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.current_dir(launch.folder.as_ref().map_or(empty, Path::new));
        if let Some(bytes) = launch.limits.stack_bytes {
            process::set_stack(command.env("BOJ_STACK_BYTES", bytes.to_string()), bytes);
        }
        command
            .stdin(stdin)
            .stderr(files[files.len() - 1].try_clone()?);
        match &files[..] {
            [stdout, _] => command.stdout(stdout.try_clone()?),
            _ => command.stdout(Stdio::piped()),
        };
        let process = Process::start(&mut command);
        Ok(Watched {
            process: process.with_context(|| format!("cannot start {:?}", launch.words[0]))?,
            limits: launch.limits,
            files,
            usage: Usage::default(),
            sampled_at: Instant::now(),
            ended: false,
        })
    }

    fn has_failed(&self) -> bool {
        self.ended && self.usage.exit_code != Some(0)
    }

    fn check(&mut self, piped_bytes: u64) -> Result<()> {
        if self.ended {
            return Ok(());
        }
        let (time, bytes) = match self.process.try_wait()? {
            Some((status, time, peak_bytes)) => {
                (self.usage.exit_code, self.usage.status) = (status.code(), status.to_string());
                self.ended = true;
                (time, peak_bytes)
            }
            None if self.sampled_at.elapsed() < SAMPLE_EVERY => return Ok(()),
            None => self.process.sample(),
        };
        self.sampled_at = Instant::now();
        self.usage.time = self.usage.time.max(time);
        self.usage.peak_bytes = self.usage.peak_bytes.max(bytes);
        let mut written = piped_bytes;
        for file in &self.files {
            written += file.metadata()?.len();
        }
        self.usage.wrote_too_much = written > OUTPUT_LIMIT_BYTES;
        if self.usage.wrote_too_much
            || self.usage.time > self.limits.processor
            || self.limits.counted(self.usage.peak_bytes)
                > self.limits.memory_bytes + MEMORY_GRACE_BYTES
        {
            self.process.kill();
        }
        Ok(())
    }
}
