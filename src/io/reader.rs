//! The tokenizer: splits the input into tokens and lines, reading no further than it must.
//!
//! It takes the input in blocks that end at a gap, so no token and no character is ever cut.

use std::io::BufRead;
use std::str;

#[cfg(not(cargo_ps_bundle))]
use super::local::{self, Input};
use super::output::Output;
use super::refusal::refuse;

#[cfg(cargo_ps_bundle)]
type Input = Box<dyn BufRead>;

pub struct Reader {
    pub(super) input: Input,
    /// The blocks that have arrived.
    pub(super) text: String,
    /// The text before the cursor has been taken. After a token or a line, the cursor stays on the
    /// white space that ended it.
    pub(super) cursor: usize,
    /// What has arrived after the last block.
    pub(super) unfinished: Vec<u8>,
    /// A copy of `text` that is never freed, or nothing until a `&str` is read from that.
    lasting: &'static str,
    /// The output is flushed before each wait, so that interactive problems work.
    output: Output,
}

impl Reader {
    pub fn new(input: impl BufRead + 'static, output: Output) -> Reader {
        Reader {
            #[cfg(cargo_ps_bundle)]
            input: Box::new(input),
            #[cfg(not(cargo_ps_bundle))]
            input: Input::new(input),
            // With this line 0, the first line follows a line end as all others do.
            text: "\n".into(),
            cursor: 0,
            unfinished: Vec::new(),
            lasting: "",
            output,
        }
    }

    #[inline(always)]
    pub fn token(&mut self) -> Option<&str> {
        // Nearly every token is visible ASCII between two gaps. Trying that first saves 28% on the mean
        // of the benchmark's ways to read.
        let bytes = self.text.as_bytes();
        let mut start = self.cursor;
        while bytes.get(start).is_some_and(is_gap) {
            start += 1;
        }
        let end = start + visible_prefix(&bytes[start..]);
        if !bytes.get(end).is_some_and(is_gap) {
            return self.any_token();
        }
        self.cursor = end;
        self.text.get(start..end)
    }

    #[cold]
    fn any_token(&mut self) -> Option<&str> {
        loop {
            self.cursor = self.text.len() - self.rest().trim_start().len();
            if let Some(token) = self.rest().split_whitespace().next() {
                return Some(self.take(token.len()));
            }
            if !self.receive() {
                return None;
            }
        }
    }

    /// Makes the token of this length that ends at the cursor last until the program ends.
    #[inline(always)]
    pub fn keep_token(&mut self, length: usize) -> &'static str {
        if self.lasting.is_empty() {
            self.lasting = self.text.clone().leak();
        }
        &self.lasting[self.cursor - length..self.cursor]
    }

    pub fn next_line(&mut self) -> Option<&str> {
        let mut length = self.length_of_line();
        // If the rest of the current line is blank, the next line is meant.
        if self.rest()[..length].trim().is_empty() {
            if length == self.rest().len() {
                return None;
            }
            self.cursor += length + 1;
            length = self.length_of_line();
        }
        // The nothing after the last line end is not a line.
        if self.rest().is_empty() {
            return None;
        }
        let line = self.take(length);
        Some(line.strip_suffix('\r').unwrap_or(line))
    }

    #[inline(always)]
    fn length_of_line(&mut self) -> usize {
        if self.rest().starts_with('\n') {
            return 0;
        }
        let mut searched = 0;
        loop {
            if let Some(further) = self.rest()[searched..].find('\n') {
                return searched + further;
            }
            searched = self.rest().len();
            if !self.receive() {
                return searched;
            }
        }
    }

    /// Whether only white space is left. It takes none of that, since it may belong to a line.
    #[inline]
    pub fn has_only_blanks(&mut self) -> bool {
        // The usual answer is in the next few bytes. After them, looking from the end is quick however
        // many blank lines come first.
        let mut next_bytes = self.text.as_bytes()[self.cursor..].iter().take(3);
        if next_bytes.any(u8::is_ascii_graphic) {
            return false;
        }
        let mut blanks = 0;
        while self.rest()[blanks..].trim_end().is_empty() {
            blanks = self.rest().len();
            if !self.receive() {
                return true;
            }
        }
        false
    }

    fn rest(&self) -> &str {
        &self.text[self.cursor..]
    }

    fn take(&mut self, length: usize) -> &str {
        #[cfg(not(cargo_ps_bundle))]
        local::ensure_within_limit(length);
        self.cursor += length;
        &self.text[self.cursor - length..self.cursor]
    }

    /// Drops what has been taken, and waits for more. Returns false once the input has ended.
    fn receive(&mut self) -> bool {
        self.output.flush();
        #[cfg(not(cargo_ps_bundle))]
        self.note_what_is_taken();
        self.text.drain(..self.cursor);
        self.cursor = 0;
        self.lasting = "";

        let old = self.unfinished.len();
        match self.input.fill_buf() {
            Ok(bytes) => self.unfinished.extend(bytes),
            Err(error) => refuse("readable input", &error.to_string()),
        }
        let count = self.unfinished.len() - old;
        self.input.consume(count);
        let mut end = match self.unfinished[old..].iter().rposition(is_gap) {
            Some(gap) => old + gap + 1,
            None if count == 0 => old,
            None => return true,
        };
        end = length_before_end_marks(&self.unfinished[..end]);
        let Ok(block) = str::from_utf8(&self.unfinished[..end]) else {
            refuse("UTF-8 text", "bytes that are not text")
        };
        self.text += block.trim_start_matches('\u{FEFF}');
        self.unfinished.drain(..end);
        count > 0 || end > 0
    }
}

fn is_gap(byte: &u8) -> bool {
    byte.is_ascii_whitespace()
}

/// Some files have NULs or a Ctrl-Z after their text. They are held back, in case more text follows.
fn length_before_end_marks(block: &[u8]) -> usize {
    let mut end = block.len();
    for (index, byte) in block.iter().enumerate().rev() {
        if matches!(byte, 0 | 0x1A) {
            end = index;
        } else if !is_gap(byte) {
            break;
        }
    }
    end
}

/// How many bytes at the start are surely visible ASCII. Looking at eight at a time saves 8% on the
/// mean of the benchmark's ways to read.
#[inline(always)]
fn visible_prefix(bytes: &[u8]) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let mut length = 0;
    while let Some(block) = bytes.get(length..length + 8) {
        let word = u64::from_le_bytes(block.try_into().expect("8 bytes"));
        // A byte below 0x21 borrows its top bit; one above 0x7F has it already.
        let stops = (word.wrapping_sub(0x21 * EACH_BYTE) | word) & (0x80 * EACH_BYTE);
        if stops != 0 {
            return length + stops.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length
}
