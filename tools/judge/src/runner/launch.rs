//! A program to run, and its limits.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::settings::Settings;

pub const MB: u64 = 1 << 20;
/// The limit for stdout and stderr together.
pub(super) const OUTPUT_LIMIT_BYTES: u64 = 128 * MB;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub processor: Duration,
    /// The time on the clock after which a program that only waits is ended.
    pub clock: Duration,
    /// As on the judge, this is also the size of the stack.
    pub memory_bytes: u64,
    /// What an empty program takes, which does not count against `memory_bytes`.
    pub free_bytes: u64,
}

impl Limits {
    /// The limits for generators, references, checkers and interactors, which may be slow.
    pub const HELPER: Limits = Limits {
        processor: Duration::from_secs(30),
        clock: Duration::from_secs(30),
        memory_bytes: 2048 * MB,
        free_bytes: 0,
    };

    /// The limits that the judge sets for this problem.
    pub fn of(settings: &Settings) -> Limits {
        let processor = Duration::from_secs_f64(settings.seconds());
        Limits {
            processor,
            clock: 3 * processor + Duration::from_secs(1),
            memory_bytes: u64::from(settings.megabytes()) * MB,
            free_bytes: 0,
        }
    }

    /// The limits for a build that is slower and larger than the judge's, by at most these factors.
    pub fn widened(self, slower: u32, larger: u64) -> Limits {
        Limits {
            processor: slower * (self.processor + Duration::from_millis(500)),
            memory_bytes: larger * (self.memory_bytes + 128 * MB),
            ..self
        }
    }
}

/// A program, and how to start it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    pub words: Vec<OsString>,
    /// The folder in which the program runs. Without one, it runs in an empty folder.
    pub folder: Option<OsString>,
    /// The environment variables that the program must not see.
    pub hidden_variables: Vec<String>,
    /// The environment variables that it gets beside ours. Only this can set `RUST_BACKTRACE`.
    pub(super) variables: Vec<(String, String)>,
    pub limits: Limits,
}

impl Launch {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>, limits: Limits) -> Launch {
        Launch {
            words: words.into_iter().map(Into::into).collect(),
            folder: None,
            hidden_variables: Vec::new(),
            variables: Vec::new(),
            limits,
        }
    }

    pub fn set(&mut self, variable: &str, value: &str) {
        self.variables.push((variable.to_owned(), value.to_owned()));
    }
}
