//! The tokenizer: splits the input into tokens and lines, reading no further than it must.

use std::io::{BufRead, ErrorKind};

use super::decoder::Decoder;
use super::output::Output;
use super::refusal::{refuse, refuse_at};
use crate::grid::MAX_CELLS;

/// Characters without width that editors and web pages add.
const INVISIBLE: &str = "\u{FEFF}\u{200B}\u{200E}\u{200F}\u{2060}\u{AD}";

/// Some files have NULs or a Ctrl-Z after their text.
fn is_end_mark(c: char) -> bool {
    c == '\0' || c == '\x1A'
}

fn is_text(c: char) -> bool {
    !is_end_mark(c) && c != char::REPLACEMENT_CHARACTER
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_end_mark(c)
}

/// The white space that the fast paths know.
pub fn is_gap(byte: u8) -> bool {
    byte == b' ' || byte == b'\n'
}

/// Lines and columns count from 1.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

pub struct Reader {
    input: Box<dyn BufRead>,
    has_ended: bool,
    decoder: Decoder,
    /// Whether the last character was a CR, so that an LF now is part of the same line end.
    follows_cr: bool,
    /// What has arrived, with LF line ends and nothing invisible.
    text: String,
    /// The text before the cursor has been taken. After a token or a line, the cursor stays on the
    /// white space that ended it.
    cursor: usize,
    /// The text from the cursor to this offset is blank, so `at_end` need not look at it again.
    blank_until: usize,
    /// Where in the whole input `text` starts.
    origin: Place,
    /// The output is flushed before each wait, so that interactive problems work.
    output: Output,
}

impl Reader {
    pub fn new(input: Box<dyn BufRead>, output: Output) -> Reader {
        Reader {
            input,
            has_ended: false,
            decoder: Decoder::new(),
            follows_cr: false,
            // With this line 0, the first line follows a line end as all others do.
            text: "\n".into(),
            cursor: 0,
            blank_until: 0,
            origin: Place { line: 0, column: 1 },
            output,
        }
    }

    /// What has arrived and has not been taken.
    pub fn rest(&self) -> &str {
        &self.text[self.cursor..]
    }

    /// The [`rest`](Self::rest) as bytes. A fast path reads these, and then [skips](Self::skip) them.
    #[inline(always)]
    pub fn rest_as_bytes(&self) -> &[u8] {
        &self.text.as_bytes()[self.cursor..]
    }

    #[inline(always)]
    pub fn skip(&mut self, length: usize) {
        self.cursor += length;
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> &str {
        self.cursor += length;
        &self.text[self.cursor - length..self.cursor]
    }

    #[inline(always)]
    pub fn token(&mut self) -> Option<&str> {
        // Nearly every token is visible ASCII between two gaps, and has arrived whole. Trying that
        // first saves 43 to 58% on 15552 with `input!`.
        let bytes = self.rest_as_bytes();
        let gap = bytes.iter().take_while(|&&byte| is_gap(byte)).count();
        let length = visible_prefix(&bytes[gap..]);
        if bytes.get(gap + length).is_some_and(|&byte| is_gap(byte)) {
            self.skip(gap);
            return Some(self.take(length));
        }
        self.any_token()
    }

    fn any_token(&mut self) -> Option<&str> {
        self.skip_white_space();
        let length = self.text_until(char::is_whitespace);
        if length == 0 {
            return None;
        }
        Some(self.take(length))
    }

    fn skip_white_space(&mut self) {
        loop {
            self.cursor = self.text.len() - self.rest().trim_start().len();
            if self.cursor < self.text.len() || !self.receive() {
                return;
            }
        }
    }

    pub fn line(&mut self) -> Option<&str> {
        let mut length = self.text_until(|c| c == '\n');
        // If the rest of the current line is blank, the next line is meant.
        if self.rest()[..length].trim().is_empty() {
            if !self.rest()[length..].starts_with('\n') {
                return None;
            }
            self.cursor += length + 1;
            length = self.text_until(|c| c == '\n');
        }
        // The nothing after the last line end is not a line.
        if length == 0 && !self.rest().starts_with('\n') {
            return None;
        }
        Some(self.take(length))
    }

    /// Whether only white space is left. It takes none of that, since it may belong to a line.
    pub fn at_end(&mut self) -> bool {
        let known_blanks = self.blank_until.saturating_sub(self.cursor);
        let blanks = self.find(known_blanks, |c| !is_blank(c));
        self.blank_until = self.cursor + blanks;
        self.blank_until == self.text.len()
    }

    /// Where in the whole input the cursor is.
    pub fn place(&self) -> Place {
        let taken = &self.text[..self.cursor];
        let mut place = self.origin;
        match taken.rsplit_once('\n') {
            Some((_, last_line)) => {
                place.line += line_ends(taken);
                place.column = 1 + last_line.chars().count();
            }
            None => place.column += taken.chars().count(),
        }
        place
    }

    /// How long the text is up to a character that `ends` it, or up to the end of the input.
    fn text_until(&mut self, ends: impl Fn(char) -> bool) -> usize {
        let length = self.find(0, |c| ends(c) || !is_text(c));
        if self.rest()[length..].starts_with(ends) {
            return length;
        }
        // What is not text may only be a mark at the very end of the input.
        let is_at_end = self.find(length, |c| !is_blank(c)) == self.rest().len();
        if !is_at_end {
            self.cursor += length;
            refuse_at("", "UTF-8 text", "bytes that are not text");
        }
        length
    }

    /// How far from the cursor the next wanted character is, or else the end of the input.
    fn find(&mut self, mut distance: usize, is_wanted: impl Fn(char) -> bool) -> usize {
        loop {
            let found = self.rest()[distance..].find(&is_wanted);
            distance = found.map_or(self.rest().len(), |further| distance + further);
            if distance > MAX_CELLS {
                let expected = format!("a token or a line of at most {MAX_CELLS} bytes");
                refuse(&expected, "a longer one");
            }
            if found.is_some() || !self.receive() {
                return distance;
            }
        }
    }

    /// Drops what has been taken, and waits for more. Returns false once the input has ended.
    fn receive(&mut self) -> bool {
        if self.has_ended {
            return false;
        }
        self.output.flush();
        self.origin = self.place();
        self.text.drain(..self.cursor);
        self.cursor = 0;
        self.blank_until = 0;
        let bytes = match self.input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => return true,
            Err(error) => refuse("readable input", &error.to_string()),
            Ok(bytes) => bytes,
        };
        let length = bytes.len();
        let new = self.decoder.decode(bytes);
        self.input.consume(length);
        self.has_ended = length == 0;
        self.append(&new);
        true
    }

    fn append(&mut self, new: &str) {
        // Most text needs no change. Seeing that in one pass without branches, and copying the text
        // whole, saves about half on 15552.
        let is_plain = |byte: u8| byte.is_ascii() & (byte != b'\r');
        if new
            .bytes()
            .fold(!self.follows_cr, |all, byte| all & is_plain(byte))
        {
            return self.text.push_str(new);
        }
        for c in new.chars() {
            match c {
                '\n' if self.follows_cr => {}
                '\r' => self.text.push('\n'),
                '\u{A0}' => self.text.push(' '),
                _ if !c.is_ascii() && INVISIBLE.contains(c) => {}
                _ => self.text.push(c),
            }
            self.follows_cr = c == '\r';
        }
    }
}

/// Counting in blocks whose count fits a byte lets the compiler use vector instructions, which
/// saves 11 to 20% on 15552.
fn line_ends(text: &str) -> usize {
    let mut count = 0;
    for block in text.as_bytes().chunks(128) {
        let in_block: u8 = block.iter().map(|&byte| u8::from(byte == b'\n')).sum();
        count += usize::from(in_block);
    }
    count
}

/// How many bytes at the start are surely visible ASCII. Looking at eight at a time saves 7 to 40%
/// on 15552 with `input!`.
#[inline(always)]
fn visible_prefix(bytes: &[u8]) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let mut length = 0;
    for block in bytes.chunks_exact(8) {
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
