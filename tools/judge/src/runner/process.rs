//! One running program, held to its limits.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::{ResUse, Wait4};

use super::failure::Failure;
use super::launch::{Launch, Limits, MB, OUTPUT_LIMIT_BYTES};
use super::run::Run;
use super::system::{self, Group};

pub const SAMPLE_EVERY: Duration = Duration::from_millis(5);
/// Lets a stack as large as the memory limit overflow, and say so, before the program is killed.
const MEMORY_GRACE_BYTES: u64 = 16 * MB;
/// How much of the end of stderr is searched for the reason of an abort.
const LAST_WORDS_BYTES: u64 = 1 << 14;

/// The files of a program's streams. A stream without a file is a pipe.
pub struct Files {
    pub stdin: Option<PathBuf>,
    pub stdout: Option<PathBuf>,
    pub stderr: PathBuf,
}

/// Dropping a process kills it, with its children.
pub struct Process {
    id: u32,
    group: Group,
    pub limits: Limits,
    stack_bytes: Option<u64>,
    files: Files,
    pub stdin_pipe: Option<ChildStdin>,
    pub stdout_pipe: Option<ChildStdout>,
    /// Gets one message, when the program has ended.
    ending: Receiver<io::Result<ResUse>>,
    sampled_at: Instant,
    pub run: Run,
    pub has_ended: bool,
}

/// What a program has used so far.
struct Usage {
    time: Duration,
    memory_bytes: u64,
    output_bytes: u64,
}

impl Process {
    /// The end of the program unparks the calling thread.
    pub fn start(launch: &Launch, empty_folder: &Path, files: Files) -> Result<Process> {
        let mut command = command_for(launch, empty_folder, &files)?;
        let stack_bytes = system::prepare(&mut command, launch.limits.memory_bytes);
        let spawned = Group::spawn(&mut command);
        let (mut child, group) =
            spawned.with_context(|| format!("cannot start {:?}", launch.words[0]))?;
        let (sender, ending) = mpsc::channel();
        let process = Process {
            id: child.id(),
            group,
            limits: launch.limits,
            stack_bytes,
            files,
            stdin_pipe: child.stdin.take(),
            stdout_pipe: child.stdout.take(),
            ending,
            sampled_at: Instant::now(),
            run: Run::default(),
            has_ended: false,
        };
        let caller = thread::current();
        thread::spawn(move || {
            let _ = sender.send(child.wait4());
            caller.unpark();
        });
        Ok(process)
    }

    pub fn kill(&mut self) {
        self.group.kill();
    }

    pub fn has_failed(&self) -> bool {
        self.has_ended && self.run.exit_code != Some(0)
    }

    /// Brings `run` up to date, and kills the program if it has passed a limit. `piped_bytes` is
    /// how much it has written to its pipe.
    pub fn check(&mut self, piped_bytes: u64) -> Result<()> {
        if let Ok(ending) = self.ending.try_recv() {
            return self.note_ending(ending?, piped_bytes);
        }
        if self.has_ended || self.sampled_at.elapsed() < SAMPLE_EVERY {
            return Ok(());
        }
        self.sampled_at = Instant::now();
        let usage = self.sample(piped_bytes);
        self.note_usage(usage, MEMORY_GRACE_BYTES);
        if self.run.failure.is_some() {
            self.kill();
        }
        Ok(())
    }

    fn note_ending(&mut self, ending: ResUse, piped_bytes: u64) -> Result<()> {
        self.has_ended = true;
        self.run.exit_code = ending.status.code();
        // The program may have left children running.
        self.kill();
        let usage = Usage {
            time: ending.rusage.utime + ending.rusage.stime,
            memory_bytes: ending.rusage.maxrss,
            output_bytes: piped_bytes + self.bytes_in_files(),
        };
        self.note_usage(usage, 0);
        if !ending.status.success() && self.run.failure != Some(Failure::Output) {
            self.note_crash(ending.status)?;
        }
        Ok(())
    }

    fn note_usage(&mut self, mut usage: Usage, grace_bytes: u64) {
        usage.time = usage.time.max(self.run.time);
        usage.memory_bytes = usage.memory_bytes.max(self.run.peak_bytes);
        self.run.time = usage.time;
        self.run.peak_bytes = usage.memory_bytes;
        if let Some(failure) = passed_limit(&usage, self.limits, grace_bytes) {
            self.run.failure = Some(failure);
        }
    }

    fn note_crash(&mut self, status: ExitStatus) -> Result<()> {
        self.run.has_trapped = system::is_trap(status);
        if let Some(reason) = self.reason_for_abort()? {
            self.run.failure = Some(reason);
        } else if self.run.failure.is_none() {
            self.run.failure = Some(Failure::Crash(status.to_string()));
        }
        Ok(())
    }

    /// A Rust program says on stderr why it aborts.
    fn reason_for_abort(&self) -> Result<Option<Failure>> {
        // The watcher must not read the whole file: its own memory would count for each later program.
        let mut stderr = File::open(&self.files.stderr)?;
        let start = stderr.metadata()?.len().saturating_sub(LAST_WORDS_BYTES);
        stderr.seek(SeekFrom::Start(start))?;
        let mut last_bytes: Vec<u8> = Vec::new();
        stderr.read_to_end(&mut last_bytes)?;
        let last_words = String::from_utf8_lossy(&last_bytes);
        let mut lines = last_words.lines();
        if let Some(line) = lines.find(|line| line.contains("has overflowed its stack")) {
            if !line.contains("thread 'main'") {
                return Ok(Some(Failure::ThreadStack));
            }
            return Ok(Some(Failure::Stack {
                bytes: self.stack_bytes,
                judges_bytes: self.limits.memory_bytes,
            }));
        }
        if last_words.contains("memory allocation of ") {
            return Ok(Some(Failure::Memory(self.limits.memory_bytes)));
        }
        Ok(None)
    }

    /// Asks the system about the program while it runs.
    fn sample(&self, piped_bytes: u64) -> Usage {
        let id = Pid::from_u32(self.id);
        let wanted = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_memory()
            .with_cpu();
        let mut system = System::new();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
        let process = system.process(id);
        Usage {
            time: Duration::from_millis(
                process.map_or(0, |process| process.accumulated_cpu_time()),
            ),
            memory_bytes: process.map_or(0, |process| process.memory()),
            output_bytes: piped_bytes + self.bytes_in_files(),
        }
    }

    fn bytes_in_files(&self) -> u64 {
        let size = |file: &Path| fs::metadata(file).map_or(0, |file| file.len());
        size(&self.files.stderr) + self.files.stdout.as_deref().map_or(0, size)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.has_ended {
            self.kill();
        }
    }
}

fn passed_limit(usage: &Usage, limits: Limits, grace_bytes: u64) -> Option<Failure> {
    if usage.output_bytes > OUTPUT_LIMIT_BYTES {
        return Some(Failure::Output);
    }
    if usage.memory_bytes > limits.memory_bytes + limits.free_bytes + grace_bytes {
        return Some(Failure::Memory(limits.memory_bytes));
    }
    if usage.time > limits.processor {
        return Some(Failure::Processor(limits.processor));
    }
    None
}

fn command_for(launch: &Launch, empty_folder: &Path, files: &Files) -> Result<Command> {
    let mut command = Command::new(&launch.words[0]);
    command.args(&launch.words[1..]);
    command.current_dir(launch.folder.as_ref().map_or(empty_folder, Path::new));
    command.env_remove("RUST_BACKTRACE");
    for name in &launch.hidden_variables {
        command.env_remove(name);
    }
    command.envs(launch.variables.iter().cloned());
    match &files.stdin {
        Some(file) => command.stdin(File::open(file)?),
        None => command.stdin(Stdio::piped()),
    };
    match &files.stdout {
        Some(file) => command.stdout(File::create(file)?),
        None => command.stdout(Stdio::piped()),
    };
    command.stderr(File::create(&files.stderr)?);
    Ok(command)
}
