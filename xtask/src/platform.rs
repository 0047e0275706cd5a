//! All that the tool does differently on Unix and on Windows.

pub use os::*;

/// On X11, copied text is gone when the program that copied it ends.
pub const CLIPBOARD_NEEDS_OWNER: bool = cfg!(all(unix, not(target_os = "macos")));

#[cfg(unix)]
mod os {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};

    pub const END_OF_INPUT_KEYS: &str = "Ctrl-D";

    /// Whether programs can be expected to open a window.
    pub fn has_desktop() -> bool {
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        cfg!(target_os = "macos") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    }

    /// Gives the child a process group: Ctrl-C passes it by, and `kill_group` finds its children.
    pub fn isolate(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    /// Makes the child's peak memory its own, at the price of a slower start.
    pub fn start_unshared(command: &mut Command) {
        // Any hook makes std fork rather than share our memory, whose peak the child would inherit.
        // SAFETY: the hook does nothing.
        unsafe { command.pre_exec(|| Ok(())) };
    }

    pub fn kill_group(leader: u32) {
        // SAFETY: sending a signal touches no memory.
        unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
    }

    /// How the child ended, and its peak resident memory in bytes.
    pub fn wait(child: Child) -> io::Result<(ExitStatus, u64)> {
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and both pointers are valid during the call.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            if libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) < 0 {
                return Err(io::Error::last_os_error());
            }
            usage
        };
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * unit))
    }
}

#[cfg(windows)]
mod os {
    use std::io;
    use std::process::{Child, Command, ExitStatus};

    pub const END_OF_INPUT_KEYS: &str = "Ctrl-Z, Enter";

    pub fn has_desktop() -> bool {
        true
    }

    /// Ctrl-C reaches every process of the console, which is what we want.
    pub fn isolate(command: &mut Command) -> &mut Command {
        command
    }

    pub fn start_unshared(_: &mut Command) {}

    pub fn kill_group(leader: u32) {
        let leader = leader.to_string();
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &leader])
            .output();
    }

    /// The peak is left to the runner's sampling.
    pub fn wait(mut child: Child) -> io::Result<(ExitStatus, u64)> {
        Ok((child.wait()?, 0))
    }
}
