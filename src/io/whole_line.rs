//! Lets a reader ask `Io` for a line, although proconio's `Source` can only be asked for a token.

use std::cell::Cell;

use super::Io;

/// [`row`]. Passing it along keeps it out of the programs that read no lines.
pub type LineReader = fn(&mut Io, usize) -> Option<&str>;

thread_local! {
    // If this is set, `Io` reads the next token with it, at that width.
    pub static REQUEST: Cell<Option<(LineReader, usize)>> = const { Cell::new(None) };
}

/// The next line as it looks, with blanks at its end up to `width` and no further.
pub fn row(io: &mut Io, width: usize) -> Option<&str> {
    REQUEST.set(None);
    let mut line = io.line()?;
    line.truncate(line.trim_end().len());
    (line.len()..width).for_each(|_| line.push(' '));
    // A token is lent, and `Io` would be larger in every bundle if it had a place for this one.
    Some(line.leak())
}
