//! Gives a refusal its place.
//!
//! A proconio reader can neither return an error nor ask its source for the place. So it unwinds
//! to [`catch`], which knows the place.

use std::panic::{self, AssertUnwindSafe};

use crate::io::refusal::{BadInput, Refusal, IS_CATCHING};
use crate::io::Io;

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
    // Until a token has been read, the cursor is before the first line.
    let mut place = format!("line {}", cursor.line.max(1));
    if let Some(back) = refusal.columns_back {
        place += &format!(", column {}", cursor.column.saturating_sub(back));
    }
    Err(BadInput(format!("{place}: {}", refusal.message)))
}
