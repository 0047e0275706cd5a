//! Runs programs under limits.
//!
//! Each run has a `watcher`: a second copy of our executable, which does one run at a time. On
//! Linux a child's peak memory includes its parent's, so the parent has to be small. If we end first,
//! however that happens, the watcher kills the program and removes its files.
//!
//! | file | job |
//! |---|---|
//! | `pool` | starts watchers, and asks them |
//! | `watcher` | sees each run to its end |
//! | `relay` | stands between a solution and its interactor |
//! | `process` | one running program |
//! | `unix`, `windows` | what differs between systems; one of them is the module `system` |
//! | `run`, `failure`, `launch` | what came of a run, why it failed, and what was asked for |

mod failure;
mod launch;
mod pool;
mod process;
mod relay;
mod run;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod watcher;

use std::fs;
use std::time::Duration;

use anyhow::Result;

use crate::machine;
pub use failure::Failure;
pub use launch::{Launch, Limits, MB};
pub use pool::scratch_folder;
pub use run::{Run, Talk};
pub use system::{end_group_with_stdin, isolate, Group};
pub use watcher::watch_if_asked;
use watcher::{Job, INTERACTOR_STDERR, STDERR, STDIN, STDOUT};

/// A disk with less room counts as full.
const LEAST_ROOM_BYTES: usize = 16 << 10;

/// Runs a program on an input. An error means that it could not be started. Our executable must call
/// [`watch_if_asked`] when it starts.
pub fn run(program: &Launch, input: &[u8]) -> Result<Run> {
    under_watch(program.clone(), None, Some(input))
}

/// Runs a program and its interactor, with the stdout of each joined to the stdin of the other.
pub fn talk(program: &Launch, interactor: Launch) -> Result<Run> {
    under_watch(program.clone(), Some(interactor), None)
}

/// Runs a program on an input that never comes, until it ends or stops working.
pub fn until_it_waits(mut program: Launch) -> Result<Run> {
    program.limits.clock = Duration::ZERO;
    under_watch(program, None, None)
}

fn under_watch(program: Launch, interactor: Option<Launch>, input: Option<&[u8]>) -> Result<Run> {
    let folder = scratch_folder()?;
    if let Some(input) = input {
        machine::write(&folder.path().join(STDIN), input)?;
    }
    let job = Job {
        program,
        interactor,
        folder: folder.path().into(),
    };
    let run = pool::have_watched(&job);
    machine::ensure_room_in(folder.path(), LEAST_ROOM_BYTES)?;
    let mut run = run?;
    let read = |name: &str| fs::read(folder.path().join(name));
    run.stderr = read(STDERR)?;
    if let Some(talk) = &mut run.talk {
        talk.interactor.stderr = read(INTERACTOR_STDERR)?;
    } else if input.is_some() {
        run.stdout = read(STDOUT)?;
    }
    Ok(run)
}
