//! `Io` as a source for proconio's `input!`.

use std::cell::Cell;
use std::io::{self, BufRead};

use proconio::source::Source;

use super::Io;

// `Map::with_blanks` needs whole lines. But proconio gives a reader its source only as a generic
// `Source`, which can be asked for nothing but a token. So the reader sets this flag before it asks.
thread_local!(static WANTS_LINE: Cell<bool> = const { Cell::new(false) });

// The trait names a reader type but never uses it.
impl Source<io::Empty> for Io {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        if WANTS_LINE.get() {
            WANTS_LINE.set(false);
            return self.reader.line();
        }
        self.reader.token()
    }

    fn is_empty(&mut self) -> bool {
        self.reader.at_end()
    }
}

/// Only an `Io` clears the flag, which shows whether the source was one.
pub fn next_line<R: BufRead, S: Source<R>>(source: &mut S) -> Option<&str> {
    WANTS_LINE.set(true);
    let line = source.next_token();
    assert!(
        !WANTS_LINE.take(),
        "rows with blanks need `from io.source()`"
    );
    line
}
