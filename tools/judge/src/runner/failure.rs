//! Why a run's output does not count.

use std::fmt;
use std::time::Duration;

use super::job::{Limits, Usage, MB, OUTPUT_LIMIT_BYTES};
use crate::verdict::Verdict;

/// Each has the limit that was passed.
#[derive(Clone, PartialEq)]
pub enum Failure {
    Output,
    Stack(Option<u64>),
    Memory(u64),
    Processor(Duration),
    Waiting(Duration),
    /// With the exit status in words.
    Crash(String),
}

impl Failure {
    pub(super) fn of(usage: &Usage, limits: Limits, stderr: &[u8]) -> Option<Failure> {
        let crashed = usage.exit_code != Some(0);
        // Rust says why before it aborts.
        let last_words = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(1 << 14)..]);
        let aborted_with = |words: &str| crashed && last_words.contains(words);
        if usage.wrote_too_much {
            Some(Failure::Output)
        } else if aborted_with("has overflowed its stack") {
            Some(Failure::Stack(limits.stack_bytes))
        } else if limits.counted(usage.peak_bytes) > limits.memory_bytes
            || aborted_with("memory allocation of ")
        {
            Some(Failure::Memory(limits.memory_bytes))
        } else if usage.time > limits.processor {
            Some(Failure::Processor(limits.processor))
        } else if usage.stopped_while_waiting {
            Some(Failure::Waiting(limits.clock))
        } else {
            crashed.then(|| Failure::Crash(usage.status.clone()))
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Failure::Output => Verdict::OutputLimit,
            Failure::Memory(_) => Verdict::MemoryLimit,
            Failure::Processor(_) | Failure::Waiting(_) => Verdict::TimeLimit,
            Failure::Stack(_) | Failure::Crash(_) => Verdict::RuntimeError,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Output => write!(f, "wrote more than {} MB", OUTPUT_LIMIT_BYTES / MB),
            Failure::Stack(Some(bytes)) => write!(f, "overflowed its stack of {} MB", bytes / MB),
            Failure::Stack(None) => write!(f, "overflowed its stack"),
            Failure::Memory(bytes) => write!(f, "needed more than {} MB", bytes / MB),
            Failure::Processor(time) => write!(f, "used the processor for more than {time:?}"),
            Failure::Waiting(time) => write!(f, "was still waiting after {time:?}"),
            Failure::Crash(status) => write!(f, "ended with {status}"),
        }
    }
}
