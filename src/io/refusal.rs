//! How bad input is refused. A bundle ends at once, and any other build adds the place.

use std::{fmt, process};

#[cfg(not(cargo_ps_bundle))]
use super::local::{raise, Blame};

/// Input that a reader refused. It prints as one line: where, what was expected, what was found.
#[derive(Debug)]
pub struct BadInput(pub(super) String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

pub fn exit_with(message: &str) -> ! {
    eprintln!("bad input: {message}");
    process::exit(2)
}

/// Blames the last token or line.
#[cold]
pub fn refuse(expected: &str, found: &str) -> ! {
    #[cfg(not(cargo_ps_bundle))]
    raise(expected, found, Blame::Line);
    #[cfg(cargo_ps_bundle)]
    exit_with(&format!("expected {expected}, found {found}"));
}

/// Blames the first character of `tail`, with which the last token or line ends.
#[cfg(not(cargo_ps_bundle))]
pub fn refuse_at(tail: &str, expected: &str, found: &str) -> ! {
    raise(expected, found, Blame::ColumnsBack(tail.chars().count()))
}

#[cfg(cargo_ps_bundle)]
pub fn refuse_at(_tail: &str, expected: &str, found: &str) -> ! {
    refuse(expected, found)
}

/// The words for a token that is wrong or missing. A long one is cut short.
pub fn shown(token: Option<&str>) -> String {
    let Some(token) = token else {
        return "the end of the input".into();
    };
    match token.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &token[..end]),
        None => format!("{token:?}"),
    }
}
