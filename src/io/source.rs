//! `Io` as a source for proconio's `input!`.

use std::cell::Cell;
use std::io::{self, BufRead};

use proconio::source::Source;

use super::Io;

// A `Source` can only be asked for a token, so the wish for a line goes round it.
thread_local!(static WANTS_LINE: Cell<bool> = const { Cell::new(false) });

// The trait names a reader type but never uses it.
impl Source<io::Empty> for Io {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        match WANTS_LINE.take() {
            true => self.reader.line(),
            false => self.reader.token(),
        }
    }

    fn is_empty(&mut self) -> bool {
        self.reader.at_end()
    }
}

pub fn next_line<R: BufRead, S: Source<R>>(source: &mut S) -> Option<&str> {
    WANTS_LINE.set(true);
    let line = source.next_token();
    assert!(
        !WANTS_LINE.take(),
        "rows with blanks need `from io.source()`"
    );
    line
}
