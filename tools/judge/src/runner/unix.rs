//! How a program is started and ended on Linux and macOS.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::{io, thread};

use rustix::process::{self, Pid, Resource, Signal};

/// A child and all the processes that it starts.
pub struct Group {
    leader: Pid,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let child = isolate(command).spawn()?;
        let leader = Pid::from_child(&child);
        Ok((child, Group { leader }))
    }

    pub fn kill(&mut self) {
        let _ = process::kill_process_group(self.leader, Signal::KILL);
    }
}

/// For the child of a [`Group`] whose stdin is a pipe from its parent. The pipe closes when the
/// parent ends, however that happens, and the whole group is then killed.
pub fn end_group_with_stdin() {
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        // This does nothing unless we lead a group.
        let _ = process::kill_process_group(process::getpid(), Signal::KILL);
    });
}

/// Gives the child a process group of its own, so that Ctrl-C passes it by.
pub fn isolate(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Asks for a stack of this size, and returns the size that the child will get if that is known.
pub fn prepare(command: &mut Command, stack_bytes: u64) -> Option<u64> {
    // Setting the group makes std fork. Otherwise the child would start with our peak memory.
    command.gid(process::getgid().as_raw());
    // The child inherits our limit.
    let mut limit = process::getrlimit(Resource::Stack);
    let allowed = limit.maximum.unwrap_or(u64::MAX).min(stack_bytes);
    limit.current = Some(allowed);
    let _ = process::setrlimit(Resource::Stack, limit);
    // On macOS a size that the linker has set wins over the limit.
    cfg!(target_os = "linux").then_some(allowed)
}

/// A compiler's trap is an illegal instruction on x86, and a breakpoint on Arm.
pub fn is_trap(status: ExitStatus) -> bool {
    let signal = status.signal().and_then(Signal::from_named_raw);
    matches!(signal, Some(Signal::ILL | Signal::TRAP))
}
