//! What came of running a program.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::failure::Failure;

#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    /// The time that the processor worked, which leaves out waiting.
    pub time: Duration,
    pub peak_bytes: u64,
    pub exit_code: Option<i32>,
    /// Whether the program has run into an instruction that its compiler put there to stop it.
    pub has_trapped: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Why the output does not count, if it does not.
    pub failure: Option<Failure>,
    pub talk: Option<Box<Talk>>,
}

/// The interactor's side of a run.
#[derive(Serialize, Deserialize)]
pub struct Talk {
    pub interactor: Run,
    pub interactor_ended_first: bool,
    pub interactor_was_silent: bool,
    pub last_lines: String,
}
