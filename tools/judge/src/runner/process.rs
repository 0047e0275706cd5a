//! A child process, with all that differs between systems.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

pub(super) use os::set_stack;
pub use os::{isolate, stack_limit_is_fixed};

/// Dropping it kills it.
pub(super) struct Process {
    pub(super) child: Child,
    /// After this its number may be another process's.
    is_reaped: bool,
}

impl Process {
    pub(super) fn start(command: &mut Command) -> io::Result<Process> {
        let (child, is_reaped) = (isolate(command).spawn()?, false);
        Ok(Process { child, is_reaped })
    }

    /// With its children.
    pub(super) fn kill(&mut self) {
        if !self.is_reaped {
            os::kill_group(self.child.id());
            // In case that failed.
            let _ = self.child.kill();
        }
    }

    /// Once it has ended: its status, processor time and peak memory, or zeros where the system
    /// keeps none. What it left running is killed.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<(ExitStatus, Duration, u64)>> {
        let ending = os::try_wait(&mut self.child)?;
        self.is_reaped = ending.is_some();
        // A group's number is not reused while the group has members.
        if self.is_reaped && cfg!(unix) {
            os::kill_group(self.child.id());
        }
        Ok(ending)
    }

    /// Returns when it ends, or sooner where the system cannot tell us of that.
    pub(super) fn wait_at_most(&self, time: Duration) {
        // SAFETY: the descriptor is our own, and the pointer is valid during the call.
        #[cfg(target_os = "linux")]
        unsafe {
            let fd = libc::syscall(libc::SYS_pidfd_open, self.child.id(), 0) as libc::c_int;
            if fd >= 0 {
                let (events, revents) = (libc::POLLIN, 0);
                libc::poll(
                    &mut libc::pollfd {
                        fd,
                        events,
                        revents,
                    },
                    1,
                    time.as_millis() as libc::c_int,
                );
                libc::close(fd);
                return;
            }
        }
        std::thread::sleep(time / 16);
    }

    /// Processor time so far, and resident memory in bytes.
    #[cfg(target_os = "linux")]
    pub(super) fn sample(&self) -> (Duration, u64) {
        let stat = std::fs::read(format!("/proc/{}/stat", self.child.id())).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        // proc(5) numbers the fields; the third follows the name, which may hold anything.
        let fields = Vec::from_iter(
            stat.rsplit(')')
                .next()
                .unwrap_or_default()
                .split_whitespace(),
        );
        let field = |n: usize| {
            fields
                .get(n - 3)
                .and_then(|text| text.parse().ok())
                .unwrap_or(0)
        };
        let (ticks, pages): (u64, u64) = ((14..=17).map(field).sum(), field(24));
        // SAFETY: `sysconf` takes and returns plain numbers.
        let [per_second, page] =
            [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
        (
            Duration::from_millis(ticks * 1000 / per_second as u64),
            pages * page as u64,
        )
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn sample(&self) -> (Duration, u64) {
        use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
        let (mut system, pid) = (System::new(), Pid::from_u32(self.child.id()));
        let wanted = ProcessRefreshKind::nothing().with_memory().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        system.process(pid).map_or((Duration::ZERO, 0), |process| {
            (
                Duration::from_millis(process.accumulated_cpu_time()),
                process.memory(),
            )
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_reaped {
            self.kill();
            let _ = self.child.wait();
        }
    }
}

#[cfg(unix)]
mod os {
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    use super::{io, Child, Command, Duration, ExitStatus};

    /// Gives the child a process group: Ctrl-C passes it by, and `kill_group` finds its children.
    pub fn isolate(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    /// Whether no program that we start may have any stack it likes, as after `ulimit -s`.
    pub fn stack_limit_is_fixed() -> bool {
        stack_limit().rlim_max != libc::RLIM_INFINITY
    }

    fn stack_limit() -> libc::rlimit {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: the pointer is valid during the call.
        unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
        limit
    }

    /// Also makes std fork rather than share our memory, whose peak the child would inherit.
    pub fn set_stack(command: &mut Command, bytes: u64) {
        let mut limit = stack_limit();
        limit.rlim_cur = limit.rlim_max.min(bytes as libc::rlim_t);
        // SAFETY: the hook makes one system call, with a pointer that is valid during it.
        unsafe {
            command.pre_exec(move || {
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
                Ok(())
            })
        };
    }

    pub fn kill_group(leader: u32) {
        // SAFETY: sending a signal touches no memory.
        unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
    }

    pub fn try_wait(child: &mut Child) -> io::Result<Option<(ExitStatus, Duration, u64)>> {
        let (pid, mut status) = (child.id() as libc::pid_t, 0);
        // SAFETY: `rusage` is plain integers, and both pointers are valid during the call.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            match libc::wait4(pid, &mut status, libc::WNOHANG, &mut usage) {
                0 => return Ok(None),
                ..0 => return Err(io::Error::last_os_error()),
                _ => usage,
            }
        };
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
        let time = duration(usage.ru_utime) + duration(usage.ru_stime);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok(Some((
            ExitStatus::from_raw(status),
            time,
            usage.ru_maxrss as u64 * unit,
        )))
    }
}

#[cfg(windows)]
mod os {
    use std::process::Stdio;

    use super::{io, Child, Command, Duration, ExitStatus};

    /// Ctrl-C reaches every process of the console, which is what we want.
    pub fn isolate(command: &mut Command) -> &mut Command {
        command
    }

    /// The linker sets it.
    pub fn stack_limit_is_fixed() -> bool {
        true
    }

    pub fn set_stack(_: &mut Command, _: u64) {}

    pub fn kill_group(leader: u32) {
        let mut taskkill = Command::new("taskkill");
        taskkill.args(["/F", "/T", "/PID", &leader.to_string()]);
        let _ = taskkill
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
    }

    /// Time and memory are left to the sampling.
    pub fn try_wait(child: &mut Child) -> io::Result<Option<(ExitStatus, Duration, u64)>> {
        Ok(child.try_wait()?.map(|status| (status, Duration::ZERO, 0)))
    }
}
