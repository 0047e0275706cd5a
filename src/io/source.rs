//! `Io` as a source for proconio's `input!`.

use std::cell::Cell;
use std::io::{self, BufRead};

use proconio::source::Source;

use super::reader::Reader;
use super::Io;

/// A way to take the next piece of the input.
pub type Take = fn(&mut Reader) -> Option<&str>;

// `Map::with_blanks` needs whole lines. But proconio gives a reader its source only as a generic
// `Source`, which can be asked for nothing but a token. So the reader leaves its wish here first.
thread_local!(static IN_PLACE_OF_TOKEN: Cell<Option<Take>> = const { Cell::new(None) });

// The trait names a reader type but never uses it.
impl Source<io::Empty> for Io {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        if let Some(take) = IN_PLACE_OF_TOKEN.get() {
            IN_PLACE_OF_TOKEN.set(None);
            return take(&mut self.reader);
        }
        self.reader.token()
    }

    fn is_empty(&mut self) -> bool {
        self.reader.has_only_blanks()
    }
}

/// The next token, unless `take` says otherwise. Only an `Io` clears the wish, which shows whether the
/// source was one.
pub fn next_piece<R: BufRead, S: Source<R>>(source: &mut S, take: Option<Take>) -> Option<&str> {
    IN_PLACE_OF_TOKEN.set(take);
    let piece = source.next_token();
    assert!(
        IN_PLACE_OF_TOKEN.take().is_none(),
        "rows with blanks need `from io.source()`"
    );
    piece
}
