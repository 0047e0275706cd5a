//! Gives a refusal its place.
//!
//! A proconio reader can neither return an error nor ask its source for the place. So it unwinds
//! to [`catch`], which knows the place.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::io::refusal::{exit_with, BadInput};
use crate::io::Io;

pub enum Blame {
    /// The last token or line.
    Line,
    /// The character that is so far before the cursor.
    ColumnsBack(usize),
    /// The character after all that has reached the reader.
    NextCharacter,
}

struct Refusal {
    message: String,
    blame: Blame,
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
    let cursor = io.reader.place_of_cursor();
    let place = match refusal.blame {
        Blame::Line => format!("line {}", cursor.line),
        Blame::ColumnsBack(back) => {
            let column = cursor.column.saturating_sub(back);
            format!("line {}, column {column}", cursor.line)
        }
        Blame::NextCharacter => {
            let next = cursor.after(&io.reader.untaken());
            format!("line {}, column {}", next.line, next.column)
        }
    };
    Err(BadInput(format!("{place}: {}", refusal.message)))
}

pub fn raise(expected: &str, found: &str, blame: Blame) -> ! {
    let message = format!("expected {expected}, found {found}");
    // `cargo ps` asks for this in the checked build, to name the solution's line that was reading.
    if std::env::var_os("BOJ_TRACE_READS").is_some() {
        let backtrace = std::backtrace::Backtrace::force_capture();
        eprintln!("failed read:\n{backtrace}end of the failed read");
    }
    if !IS_CATCHING.get() {
        exit_with(&message);
    }
    panic::resume_unwind(Box::new(Refusal { message, blame }))
}
