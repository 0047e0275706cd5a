//! Splits text at white space, reading no further than it must, and keeps track of the place.

use std::io::Read;

use super::bad_input::{BadInput, Place};
use super::decode::{Decoder, NOT_TEXT};
use crate::grid::MAX_CELLS;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Called before every read, since a read may wait.
type BeforeRead<'a> = &'a mut dyn FnMut();

pub(crate) struct Tokens {
    decoder: Decoder,
    text: String,
    /// How much of `text` has been consumed.
    cursor: usize,
    place: Place,
    last_place: Place,
    after_return: bool,
}

impl Tokens {
    pub(crate) fn new(source: Box<dyn Read>) -> Self {
        let place = Place { line: 1, column: 1 };
        Self {
            decoder: Decoder::new(source),
            text: String::new(),
            cursor: 0,
            place,
            last_place: place,
            after_return: false,
        }
    }

    /// Where the last token began, or where the input ended.
    pub(crate) fn last_place(&self) -> Place {
        self.last_place
    }

    pub(crate) fn read(&mut self, before_read: BeforeRead<'_>) -> Option<&str> {
        let more = self.skip_space(before_read);
        self.last_place = self.place;
        if !more {
            return None;
        }
        let (mut bytes, mut chars) = (0, 0);
        loop {
            let plain = visible_ascii_prefix(&self.text.as_bytes()[self.cursor + bytes..]);
            (bytes, chars) = (bytes + plain, chars + plain);
            if bytes > MAX_CELLS {
                let expected = format!("a token of at most {MAX_CELLS} bytes");
                BadInput::new(expected, "a longer one").raise();
            }
            match self.text[self.cursor + bytes..].chars().next() {
                None if self.refill(before_read) => {}
                None => break,
                Some(c) if is_space(c) => break,
                Some(c) if c.is_control() || c == NOT_TEXT => {
                    let expected = "text (UTF-8, or UTF-16 with a byte-order mark)";
                    let bad = BadInput::new(expected, "bytes that are not text");
                    bad.at_offset(chars).raise();
                }
                Some(c) => (bytes, chars) = (bytes + c.len_utf8(), chars + 1),
            }
        }
        self.cursor += bytes;
        self.place.column += chars;
        self.after_return = false;
        Some(&self.text[self.cursor - bytes..self.cursor])
    }

    /// Returns whether a token follows.
    pub(crate) fn skip_space(&mut self, before_read: BeforeRead<'_>) -> bool {
        while !self.skip_buffered_space() {
            if !self.refill(before_read) {
                return false;
            }
        }
        true
    }

    /// Never fails: the answer is out already.
    pub(crate) fn line_of_leftover(&mut self) -> Option<usize> {
        while !self.skip_buffered_space() {
            self.discard_consumed();
            if !self.decoder.read_into(&mut self.text).ok()? {
                return None;
            }
        }
        Some(self.place.line)
    }

    fn skip_buffered_space(&mut self) -> bool {
        for c in self.text[self.cursor..].chars() {
            match c {
                '\n' if self.after_return => {}
                '\n' | '\r' => (self.place.line, self.place.column) = (self.place.line + 1, 1),
                BYTE_ORDER_MARK => {}
                _ if is_space(c) => self.place.column += 1,
                _ => return true,
            }
            self.after_return = c == '\r';
            self.cursor += c.len_utf8();
        }
        false
    }

    fn refill(&mut self, before_read: BeforeRead<'_>) -> bool {
        before_read();
        self.discard_consumed();
        let more = self.decoder.read_into(&mut self.text);
        more.unwrap_or_else(|error| BadInput::new("readable input", error).raise())
    }

    fn discard_consumed(&mut self) {
        self.text.drain(..self.cursor);
        self.cursor = 0;
    }
}

/// Includes the invisible characters that copying from a web page brings along.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == BYTE_ORDER_MARK || c == '\u{200B}'
}

/// How many leading bytes are in `0x21..=0x7F`, tested eight at a time.
fn visible_ascii_prefix(bytes: &[u8]) -> usize {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let mut length = 0;
    for chunk in bytes.chunks_exact(8) {
        let word = u64::from_le_bytes(chunk.try_into().expect("chunks have 8 bytes"));
        // A byte below 0x21 borrows its top bit; one above 0x7F has it already.
        let stops = (word.wrapping_sub(0x21 * EACH_BYTE) | word) & (0x80 * EACH_BYTE);
        if stops != 0 {
            return length + stops.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    let rest = bytes[length..].iter();
    length + rest.take_while(|byte| matches!(byte, 0x21..=0x7F)).count()
}
