//! What only a person's files need. No bundle has any of it.
//!
//! `input` stands in front of the reader and cleans the text, and `catch` adds the place to a refusal.

mod catch;
mod input;

use super::reader::Reader;
pub use catch::catch;
pub use input::Input;

pub fn warn_of_leftover(reader: &Reader) {
    let undecoded = String::from_utf8_lossy(&reader.undecoded);
    let leftover = reader.text[reader.cursor..].to_owned() + &undecoded;
    if let Some(blanks) = leftover.find(|c: char| !c.is_whitespace()) {
        let line = reader.place_of_cursor().after(&leftover[..blanks]).line;
        // `cargo ps` recognises this warning by its words.
        eprintln!("warning: line {line}: ignored text after the last case");
    }
}
