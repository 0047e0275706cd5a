//! Why a run's output does not count.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::launch::{MB, OUTPUT_LIMIT_BYTES};
use crate::verdict::Code;

/// Each has the limit that was passed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Output,
    Stack {
        bytes: u64,
        judges_bytes: u64,
    },
    Memory(u64),
    Processor(Duration),
    Waiting(Duration),
    /// With the exit status in words.
    Crash(String),
}

impl Failure {
    pub fn code(&self) -> Code {
        match self {
            Failure::Output => Code::Ole,
            Failure::Memory(_) => Code::Mle,
            Failure::Processor(_) | Failure::Waiting(_) => Code::Tle,
            Failure::Stack { .. } | Failure::Crash(_) => Code::Re,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Output => write!(f, "wrote more than {} MB", OUTPUT_LIMIT_BYTES / MB),
            Failure::Stack { bytes, judges_bytes } if bytes < judges_bytes => write!(
                f,
                "overflowed its stack of {} MB. The shell's hard limit (`ulimit -Hs`) allows no more, \
                 but the judge gives {} MB",
                bytes / MB,
                judges_bytes / MB
            ),
            Failure::Stack { bytes, .. } => write!(f, "overflowed its stack of {} MB", bytes / MB),
            Failure::Memory(bytes) => write!(f, "needed more than {} MB", bytes / MB),
            Failure::Processor(time) => write!(f, "used the processor for more than {time:?}"),
            Failure::Waiting(time) => write!(f, "was still waiting after {time:?}"),
            Failure::Crash(status) => write!(f, "ended with {status}"),
        }
    }
}
