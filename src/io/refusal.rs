//! How bad input is refused. A bundle ends at once, and any other build adds the place.

use std::{fmt, process};

/// Input that a reader refused. It prints as one line: where, what was expected, what was found.
#[derive(Debug)]
pub struct BadInput(pub(super) String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

#[cfg(not(cargo_ps_bundle))]
pub fn exit_with(message: &str) -> ! {
    eprintln!("bad input: {message}");
    process::exit(2)
}

/// Blames the last token or line.
#[cfg(not(cargo_ps_bundle))]
#[cold]
pub fn refuse(expected: &str, found: &str) -> ! {
    raise(expected, found, None)
}

#[cfg(cargo_ps_bundle)]
pub fn refuse(expected: &str, found: &str) -> ! {
    eprintln!("bad input: expected {expected}, found {found}");
    process::exit(2)
}

/// Blames the first character of `tail`, with which the last token or line ends.
#[cfg(not(cargo_ps_bundle))]
pub fn refuse_at(tail: &str, expected: &str, found: &str) -> ! {
    raise(expected, found, Some(tail.chars().count()))
}

#[cfg(cargo_ps_bundle)]
pub fn refuse_at(_tail: &str, expected: &str, found: &str) -> ! {
    refuse(expected, found)
}

/// The words for a token that is wrong or missing. Outside a bundle, a long one is cut short.
pub fn shown(token: Option<&str>) -> String {
    let Some(token) = token else {
        return "the end of the input".into();
    };
    #[cfg(not(cargo_ps_bundle))]
    if let Some((end, _)) = token.char_indices().nth(24) {
        return format!("{:?}...", &token[..end]);
    }
    format!("{token:?}")
}

#[cfg(not(cargo_ps_bundle))]
pub fn ensure_within_limit(length: usize) {
    use crate::grid::MAX_CELLS;
    if length > MAX_CELLS {
        let expected = format!("a token or a line of at most {MAX_CELLS} bytes");
        refuse(&expected, "a longer one");
    }
}

/// What unwinds to the code that knows the place.
#[cfg(not(cargo_ps_bundle))]
pub struct Refusal {
    pub message: String,
    /// How far before the cursor the character to blame is, if one is.
    pub columns_back: Option<usize>,
}

// A reader may also be used with a source of proconio's, and then nothing would catch a refusal.
#[cfg(not(cargo_ps_bundle))]
thread_local!(pub static IS_CATCHING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

#[cfg(not(cargo_ps_bundle))]
fn raise(expected: &str, found: &str, columns_back: Option<usize>) -> ! {
    let message = format!("expected {expected}, found {found}");
    // `cargo ps` asks for this in the checked build, to name the solution's line that was reading.
    if std::env::var_os("BOJ_TRACE_READS").is_some() {
        let backtrace = std::backtrace::Backtrace::force_capture();
        eprintln!("failed read:\n{backtrace}end of the failed read");
    }
    if !IS_CATCHING.get() {
        exit_with(&message);
    }
    std::panic::resume_unwind(Box::new(Refusal {
        message,
        columns_back,
    }))
}
