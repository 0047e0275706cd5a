//! How a program is started and ended on Windows.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use win32job::{ExtendedLimitInfo, Job};

/// A child and all the processes that it starts, held by a job object. Windows ends them when the
/// job's handle is closed, which also happens if this process ends.
pub struct Group {
    job: Option<Job>,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let mut limits = ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        let mut child = command.spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            // A child that has ended already cannot join a job, and needs none.
            if child.try_wait()?.is_none() {
                child.kill()?;
                return Err(io::Error::other(error));
            }
        }
        Ok((child, Group { job: Some(job) }))
    }

    pub fn kill(&mut self) {
        drop(self.job.take());
    }
}

/// Does nothing: the job of a [`Group`] ends with its parent anyway.
pub fn end_group_with_stdin() {}

/// Gives the child a process group of its own, so that Ctrl-C passes it by.
pub fn isolate(command: &mut Command) -> &mut Command {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// The linker sets the stack here, so its size is not known when a program starts.
pub fn prepare(_command: &mut Command, _stack_bytes: u64) -> Option<u64> {
    None
}

pub fn is_trap(status: ExitStatus) -> bool {
    const ILLEGAL_INSTRUCTION: u32 = 0xC000_001D;
    status.code() == Some(ILLEGAL_INSTRUCTION.cast_signed())
}
