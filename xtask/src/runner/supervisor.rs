//! The process that starts programs, watches their limits and kills what they leave behind.
//! It reads requests from stdin and answers on stdout, a line of JSON each.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{bail, Context, Result};
use serde::Serialize;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Request, Usage, OUTPUT_LIMIT_BYTES};
use crate::platform;

const CHECK_EVERY: Duration = Duration::from_millis(5);

enum Event {
    Request(String),
    ChildEnded(io::Result<(ExitStatus, u64)>, Instant),
    ToolEnded,
}

pub fn serve(folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let (sender, events) = mpsc::channel();
    let from_tool = sender.clone();
    thread::spawn(move || {
        let requests = io::stdin()
            .lines()
            .map_while(Result::ok)
            .map(Event::Request);
        requests
            .chain([Event::ToolEnded])
            .try_for_each(|event| from_tool.send(event))
    });
    let (waiter, children) = mpsc::channel::<Child>();
    thread::spawn(move || {
        let ended = |child: Child| Event::ChildEnded(platform::wait(child), Instant::now());
        children
            .iter()
            .try_for_each(|child| sender.send(ended(child)))
    });
    let mut tool_listens = reply(&scratch.path());
    while tool_listens {
        let Event::Request(request) = events.recv()? else {
            break;
        };
        let request: Request = serde_json::from_str(&request)?;
        let usage = run(&request, scratch.path(), &waiter, &events);
        tool_listens = reply(&usage.map_err(|error| format!("{error:#}")));
    }
    Ok(())
}

fn reply(message: &impl Serialize) -> bool {
    serde_json::to_string(message).is_ok_and(|line| writeln!(io::stdout(), "{line}").is_ok())
}

fn run(
    request: &Request,
    scratch: &Path,
    waiter: &Sender<Child>,
    events: &Receiver<Event>,
) -> Result<Usage> {
    let Request {
        command: words,
        limits,
    } = request;
    let stdout = File::create(scratch.join("stdout"))?;
    let stderr = File::create(scratch.join("stderr"))?;
    let written = || io::Result::Ok(stdout.metadata()?.len() + stderr.metadata()?.len());
    let mut command = Command::new(&words[0]);
    // The judge's build has no line tables, so a backtrace would only cost memory.
    command.args(&words[1..]).env_remove("RUST_BACKTRACE");
    command.stdin(File::open(scratch.join("stdin"))?);
    command
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);

    if limits.exact_memory {
        platform::start_unshared(&mut command);
    }
    let started = Instant::now();
    let child = platform::isolate(&mut command).spawn();
    let child = child.with_context(|| format!("cannot start {:?}", words[0]))?;
    let pid = child.id();
    waiter.send(child)?;

    let mut sampled_peak = 0;
    loop {
        match events.recv_timeout(CHECK_EVERY) {
            Ok(Event::ChildEnded(ending, ended)) => {
                // On Windows the number may already be another process's.
                if cfg!(unix) {
                    platform::kill_group(pid);
                }
                let (status, peak) = ending?;
                return Ok(Usage {
                    time: ended - started,
                    peak_bytes: peak.max(sampled_peak),
                    output_bytes: written()?,
                    limits: *limits,
                    bad_exit: (!status.success()).then(|| status.to_string()),
                });
            }
            Err(RecvTimeoutError::Timeout) => {
                sampled_peak = sampled_peak.max(resident_bytes(pid));
                let flooding = written().map_or(true, |bytes| bytes > OUTPUT_LIMIT_BYTES);
                if flooding || sampled_peak > limits.memory_bytes || started.elapsed() > limits.time
                {
                    platform::kill_group(pid);
                }
            }
            _ => {
                platform::kill_group(pid);

                // `serve` ends at the failed reply, or else at the child's end.
                bail!("the tool has ended");
            }
        }
    }
}

fn resident_bytes(pid: u32) -> u64 {
    let (mut system, pid) = (System::new(), Pid::from_u32(pid));
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map_or(0, |process| process.memory())
}
