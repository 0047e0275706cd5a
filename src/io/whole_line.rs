//! Lets a reader ask `Io` for a line, although proconio's `Source` can only be asked for a token.

use std::cell::Cell;

use super::{tokens, Io};

/// Passing it along keeps it out of the programs that read no lines.
pub type LineReader = fn(&mut Io) -> Option<&str>;

thread_local! {
    /// If this is set, `Io` takes it and reads the next token with it.
    pub static REQUEST: Cell<Option<LineReader>> = const { Cell::new(None) };
}

/// The next line as it looks, without blanks at its end.
pub fn row(io: &mut Io) -> Option<&str> {
    let (start, line) = tokens::line(io)?;
    // To be lent, it takes the place of the text that it was made from.
    if io.text[start..io.cursor] != line {
        io.text.replace_range(start..io.cursor, &line);
    }
    io.cursor = start + line.len();
    Some(io.text[start..io.cursor].trim_end())
}
