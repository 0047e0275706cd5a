//! Why a run's output does not count.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::launch::{MB, OUTPUT_LIMIT_BYTES};
use crate::verdict::{Code, Verdict};

/// A variant's value is the limit that was passed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Output,
    /// The main thread overflowed its stack.
    Stack {
        /// `None` on a system where we do not know the size.
        bytes: Option<u64>,
        judges_bytes: u64,
    },
    /// Another thread overflowed a stack whose size the program chose.
    ThreadStack,
    Memory(u64),
    Processor(Duration),
    Waiting(Duration),
    /// The value is the exit status in words.
    Crash(String),
}

impl Failure {
    pub fn code(&self) -> Code {
        match self {
            Failure::Output => Code::Ole,
            Failure::Memory(_) => Code::Mle,
            Failure::Processor(_) | Failure::Waiting(_) => Code::Tle,
            Failure::Stack { .. } | Failure::ThreadStack | Failure::Crash(_) => Code::Re,
        }
    }

    /// The verdict on a solution that failed in this way, perhaps while talking to an interactor.
    pub fn verdict(&self, conversation: Option<&str>) -> Verdict {
        let hint = match self {
            Failure::Stack { .. } => {
                "hint: look for endless recursion. For deep recursion on any system, start with \
                 `boj::run_deep(solve)`\n"
            }
            Failure::ThreadStack => {
                "hint: look for endless recursion. A thread has a stack of its own, which \
                 `thread::Builder::stack_size` sets\n"
            }
            Failure::Waiting(_) if conversation.is_some() => {
                "hint: both sides may be waiting. End each question with a line end and flush it; \
                 `Io` flushes by itself before it reads\n"
            }
            _ => "",
        };
        let conversation = conversation.unwrap_or_default();
        Verdict::new(self.code(), format!("{self}\n{conversation}{hint}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Output => write!(f, "wrote more than {} MB", OUTPUT_LIMIT_BYTES / MB),
            Failure::Stack { bytes: None, .. } => write!(f, "overflowed its stack"),
            Failure::Stack {
                bytes: Some(bytes),
                judges_bytes,
            } => {
                write!(f, "overflowed its stack of {} MB", bytes / MB)?;
                if bytes < judges_bytes {
                    let judges = judges_bytes / MB;
                    write!(f, ". The shell's hard limit (`ulimit -Hs`) allows no more, but the judge gives {judges} MB")?;
                }
                Ok(())
            }
            Failure::ThreadStack => write!(f, "overflowed the stack of a thread that it started"),
            Failure::Memory(bytes) => write!(f, "needed more than {} MB", bytes / MB),
            Failure::Processor(time) => write!(f, "used the processor for more than {time:?}"),
            Failure::Waiting(time) => write!(f, "was still waiting after {time:?}"),
            Failure::Crash(status) => write!(f, "ended with {status}"),
        }
    }
}
