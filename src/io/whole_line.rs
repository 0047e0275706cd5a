//! Lets a reader ask `Io` for a line, although proconio's `Source` can only be asked for a token.

use std::cell::Cell;

use super::{tokens, Io};

/// [`row`]. Passing it along keeps it out of the programs that read no lines.
pub type LineReader = fn(&mut Io, usize) -> Option<&str>;

thread_local! {
    // If this is set, `Io` reads the next token with it, at that width.
    pub static REQUEST: Cell<Option<(LineReader, usize)>> = const { Cell::new(None) };
}

/// The next line as it looks, with blanks at its end up to `width` and no further.
pub fn row(io: &mut Io, width: usize) -> Option<&str> {
    REQUEST.set(None);
    let (start, mut line) = tokens::line(io)?;
    line.truncate(line.trim_end().len());
    (line.len()..width).for_each(|_| line.push(' '));
    // To be lent, it takes the place of the text that it was made from.
    io.text.replace_range(start..io.cursor, &line);
    io.cursor = start + line.len();
    Some(&io.text[start..io.cursor])
}
