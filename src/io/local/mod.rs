//! What only a person's files need. No bundle has any of it.
//!
//! `input` stands in front of the reader and cleans the text. `place` counts lines and columns, and
//! `catch` adds the place to a refusal.

mod catch;
mod input;
mod place;

use super::reader::Reader;
use super::refusal::refuse;
use crate::grid::MAX_CELLS;
pub use catch::{catch, raise, Blame};
pub use input::Input;
use place::Place;

pub fn ensure_within_limit(length: usize) {
    if length > MAX_CELLS {
        let expected = format!("a token or a line of at most {MAX_CELLS} bytes");
        refuse(&expected, "a longer one");
    }
}

impl Reader {
    /// The reader calls this before it drops the text in front of the cursor, and waits for more.
    pub(super) fn note_what_is_taken(&mut self) {
        ensure_within_limit(self.text.len() - self.cursor + self.unfinished.len());
        self.input.origin = self.place_of_cursor();
    }

    fn place_of_cursor(&self) -> Place {
        self.input.origin.after(&self.text[..self.cursor])
    }

    /// All that has reached the reader and has not been taken.
    fn untaken(&self) -> String {
        self.text[self.cursor..].to_owned() + &String::from_utf8_lossy(&self.unfinished)
    }

    pub(super) fn warn_of_leftover(&self) {
        let leftover = self.untaken() + &self.input.suspect;
        if let Some(blanks) = leftover.find(|c| !input::is_blank(c)) {
            let line = self.place_of_cursor().after(&leftover[..blanks]).line;
            // `cargo ps` recognises this warning by its words.
            eprintln!("warning: line {line}: ignored text after the last case");
        }
    }
}
