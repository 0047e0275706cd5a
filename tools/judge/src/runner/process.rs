//! One running program, held to its limits, with all that differs between systems.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::{ResUse, Wait4};

use super::launch::{Launch, Limits, MB, OUTPUT_LIMIT_BYTES};
use super::{Failure, Run};
pub use os::isolate;

pub const SAMPLE_EVERY: Duration = Duration::from_millis(5);
/// Lets a stack as large as the memory limit overflow, and say so, before the program is killed.
const MEMORY_GRACE_BYTES: u64 = 16 * MB;

/// Dropping it kills it, with its children.
pub struct Process {
    id: u32,
    pub limits: Limits,
    stack_bytes: u64,
    pub pipes: Option<(ChildStdout, ChildStdin)>,
    /// Its stderr, and then its stdout unless that is a pipe.
    files: Vec<PathBuf>,
    ending: Receiver<io::Result<ResUse>>,
    sampled_at: Instant,
    pub run: Run,
    pub has_ended: bool,
}

impl Process {
    /// Without `files` for stdin and stdout, those are pipes. Its end unparks this thread.
    pub fn start(
        launch: &Launch,
        empty_folder: &Path,
        files: Option<[PathBuf; 2]>,
        stderr: PathBuf,
    ) -> Result<Process> {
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
        command.current_dir(launch.folder.as_ref().map_or(empty_folder, Path::new));
        command.stderr(File::create(&stderr)?);
        match &files {
            Some([stdin, stdout]) => command
                .stdin(File::open(stdin)?)
                .stdout(File::create(stdout)?),
            None => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
        };
        let stack_bytes = os::prepare(&mut command, launch.limits.memory_bytes);
        let child = isolate(&mut command).spawn();
        let mut child = child.with_context(|| format!("cannot start {:?}", launch.words[0]))?;
        let (id, pipes) = (child.id(), child.stdout.take().zip(child.stdin.take()));
        let ((sender, ending), watcher) = (mpsc::channel(), thread::current());
        thread::spawn(move || {
            let _ = sender.send(child.wait4());
            watcher.unpark();
        });
        Ok(Process {
            id,
            limits: launch.limits,
            stack_bytes,
            pipes,
            files: [stderr]
                .into_iter()
                .chain(files.map(|[_, stdout]| stdout))
                .collect(),
            ending,
            sampled_at: Instant::now(),
            run: Run::default(),
            has_ended: false,
        })
    }

    pub fn kill(&self) {
        os::kill_group(self.id);
    }

    pub fn has_failed(&self) -> bool {
        self.has_ended && self.run.exit_code != Some(0)
    }

    /// Brings `run` up to date, and kills the program if it has passed a limit.
    pub fn check(&mut self, piped_bytes: u64) -> Result<()> {
        let ending = self.ending.try_recv().ok().transpose()?;
        let (time, bytes) = match &ending {
            Some(ResUse { rusage, .. }) => (rusage.utime + rusage.stime, rusage.maxrss),
            None if self.has_ended || self.sampled_at.elapsed() < SAMPLE_EVERY => return Ok(()),
            None => self.sample(),
        };
        let (run, limits) = (&mut self.run, self.limits);
        (run.time, run.peak_bytes) = (run.time.max(time), run.peak_bytes.max(bytes));
        let sizes = self
            .files
            .iter()
            .flat_map(fs::metadata)
            .map(|file| file.len());
        let bytes = run.peak_bytes.saturating_sub(limits.free_bytes);
        let grace = if ending.is_some() {
            0
        } else {
            MEMORY_GRACE_BYTES
        };
        if piped_bytes + sizes.sum::<u64>() > OUTPUT_LIMIT_BYTES {
            run.failure = Some(Failure::Output);
        } else if bytes > limits.memory_bytes + grace {
            run.failure = Some(Failure::Memory(limits.memory_bytes));
        } else if run.time > limits.processor {
            run.failure = Some(Failure::Processor(limits.processor));
        }
        if let Some(ResUse { status, .. }) = ending {
            (run.exit_code, self.has_ended) = (status.code(), true);
            if !status.success() && run.failure != Some(Failure::Output) {
                self.run
                    .failure
                    .get_or_insert(Failure::Crash(status.to_string()));
                self.run.failure = self.reason_for_abort()?.or(self.run.failure.take());
            }
        }
        // Once it has ended, that is for what it left running.
        if self.has_ended || self.run.failure.is_some() {
            self.kill();
        }
        Ok(())
    }

    /// Rust says why before it aborts.
    fn reason_for_abort(&self) -> Result<Option<Failure>> {
        let stderr = fs::read(&self.files[0])?;
        let last_words = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(1 << 14)..]);
        let (bytes, judges_bytes) = (self.stack_bytes, self.limits.memory_bytes);
        Ok(match last_words.contains("has overflowed its stack") {
            true => Some(Failure::Stack {
                bytes,
                judges_bytes,
            }),
            false => last_words
                .contains("memory allocation of ")
                .then_some(Failure::Memory(judges_bytes)),
        })
    }

    /// Processor time so far, and resident memory in bytes.
    fn sample(&mut self) -> (Duration, u64) {
        self.sampled_at = Instant::now();
        let (mut system, id) = (System::new(), Pid::from_u32(self.id));
        let wanted = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_memory()
            .with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
        system.process(id).map_or((Duration::ZERO, 0), |process| {
            (
                Duration::from_millis(process.accumulated_cpu_time()),
                process.memory(),
            )
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.has_ended {
            self.kill();
        }
    }
}

#[cfg(unix)]
mod os {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use rustix::process::{self, Pid, Resource, Signal};

    /// Gives the child a process group: Ctrl-C passes it by, and `kill_group` finds its children.
    pub fn isolate(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    /// Returns the size of the stack that the child will get.
    pub fn prepare(command: &mut Command, stack_bytes: u64) -> u64 {
        // This makes std fork. Otherwise the child would start with our peak memory as its own.
        command.gid(process::getgid().as_raw());
        // The child inherits the limit.
        let mut limit = process::getrlimit(Resource::Stack);
        let allowed = limit.maximum.unwrap_or(u64::MAX).min(stack_bytes);
        limit.current = Some(allowed);
        let _ = process::setrlimit(Resource::Stack, limit);
        allowed
    }

    pub fn kill_group(leader: u32) {
        if let Some(leader) = Pid::from_raw(leader as i32) {
            let _ = process::kill_process_group(leader, Signal::KILL);
        }
    }
}

#[cfg(windows)]
mod os {
    use std::process::Command;

    /// Ctrl-C reaches every process of the console, which is what we want.
    pub fn isolate(command: &mut Command) -> &mut Command {
        command
    }

    /// The linker has set the stack.
    pub fn prepare(_: &mut Command, stack_bytes: u64) -> u64 {
        stack_bytes
    }

    pub fn kill_group(leader: u32) {
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &leader.to_string()])
            .output();
    }
}
