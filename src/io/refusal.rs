//! How bad input is refused.
//!
//! A proconio reader can neither return an error nor ask its source for the place. So it unwinds
//! to [`catch`], which knows the place.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::{fmt, process};

use super::Io;

/// Input that a reader refused. It prints as one line: where, what was expected, what was found.
#[derive(Debug)]
pub struct BadInput(String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

struct Refusal {
    message: String,
    /// If one character is to blame, this is how far it is before the cursor.
    columns_back: Option<usize>,
}

// A reader may also be used with a source of proconio's, and then nothing would catch a refusal.
thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// Runs a solution, and turns a refusal into an error with its place. A real panic passes through.
pub fn catch(io: &mut Io, solve: impl FnOnce(&mut Io)) -> Result<(), BadInput> {
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| solve(io)));
    IS_CATCHING.set(was_catching);
    let Err(payload) = outcome else {
        return Ok(());
    };
    let refusal: Box<Refusal> = match payload.downcast() {
        Ok(refusal) => refusal,
        Err(real_panic) => panic::resume_unwind(real_panic),
    };
    let place = io.reader.place();
    let mut words = format!("line {}", place.line);
    if let Some(back) = refusal.columns_back {
        words += &format!(", column {}", place.column.saturating_sub(back));
    }
    Err(BadInput(format!("{words}: {}", refusal.message)))
}

pub fn exit_with(message: impl fmt::Display) -> ! {
    eprintln!("bad input: {message}");
    process::exit(2)
}

/// Blames the last token or line.
pub fn refuse(expected: &str, found: &str) -> ! {
    raise(expected, found, None)
}

/// Blames the first character of `tail`, with which the last token or line ends.
pub fn refuse_at(tail: &str, expected: &str, found: &str) -> ! {
    raise(expected, found, Some(tail.chars().count()))
}

fn raise(expected: &str, found: &str, columns_back: Option<usize>) -> ! {
    let message = format!("expected {expected}, found {found}");
    #[cfg(not(cargo_ps_bundle))]
    trace_if_asked();
    if !IS_CATCHING.get() {
        exit_with(message);
    }
    panic::resume_unwind(Box::new(Refusal {
        message,
        columns_back,
    }))
}

/// `cargo ps` asks for this in the checked build, to name the solution's line that was reading.
#[cfg(not(cargo_ps_bundle))]
fn trace_if_asked() {
    if std::env::var_os("BOJ_TRACE_READS").is_some() {
        let backtrace = std::backtrace::Backtrace::force_capture();
        eprintln!("failed read:\n{backtrace}end of the failed read");
    }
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
