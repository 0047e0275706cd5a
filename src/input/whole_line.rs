//! Lets a reader ask `Io` for a line, although proconio's `Source` can only be asked for a token.

use std::cell::Cell;
use std::io::BufRead;

use proconio::source::Source;

use super::Tokens;

/// `Tokens::line`. Passing it along keeps it out of the programs that read no lines.
pub(crate) type LineReader = for<'a> fn(&'a mut Tokens, &mut dyn FnMut()) -> Option<&'a str>;

thread_local! {
    /// If this is set, `Io` takes it and reads the next token with it.
    pub(crate) static REQUEST: Cell<Option<LineReader>> = const { Cell::new(None) };
}

pub(super) fn read<R: BufRead>(source: &mut impl Source<R>, reader: LineReader) -> Option<&str> {
    REQUEST.set(Some(reader));
    let line = source.next_token();
    assert!(
        REQUEST.take().is_none(),
        "rows with blanks need `from io.source()`"
    );
    line
}
