//! Turns a file as a person has saved it into what a judge would send: UTF-8 with LF line ends, and
//! nothing invisible. A byte-order mark may say that the file is UTF-16.

use std::io::{self, BufRead, ErrorKind};

use encoding_rs::{Decoder, UTF_8};

use super::catch::{raise, Blame};
use super::place::Place;

/// Characters without width that editors and web pages add.
const INVISIBLE: &str = "\u{FEFF}\u{200B}\u{200E}\u{200F}\u{2060}\u{AD}";
/// Some files have NULs or a Ctrl-Z after their text.
const END_MARKS: [char; 2] = ['\0', '\x1A'];

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || END_MARKS.contains(&c)
}

pub struct Input {
    file: Box<dyn BufRead>,
    has_ended: bool,
    decoder: Decoder,
    /// Whether the last character was a CR, so that an LF now is part of the same line end.
    follows_cr: bool,
    clean: Vec<u8>,
    /// All from the first character that is not text. That is harmless only if it is the input's end.
    pub(super) suspect: String,
    /// Where the reader's text starts.
    pub(super) origin: Place,
}

impl Input {
    pub fn new(file: impl BufRead + 'static) -> Input {
        Input {
            file: Box::new(file),
            has_ended: false,
            decoder: UTF_8.new_decoder(),
            follows_cr: false,
            clean: Vec::new(),
            suspect: String::new(),
            origin: Place { line: 0, column: 1 },
        }
    }

    /// As [`BufRead::fill_buf`]. What is not text is refused only once the reader asks for it.
    pub fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let mut known_blanks = 0;
        while self.clean.is_empty() {
            if self.suspect[known_blanks..].contains(|c| !is_blank(c)) {
                raise(
                    "UTF-8 text",
                    "bytes that are not text",
                    Blame::NextCharacter,
                );
            }
            known_blanks = self.suspect.len();
            super::ensure_within_limit(known_blanks);
            if self.has_ended {
                break;
            }
            let text = self.decode_more()?;
            self.add(&text);
        }
        Ok(&self.clean)
    }

    pub fn consume(&mut self, count: usize) {
        self.clean.drain(..count);
    }

    fn decode_more(&mut self) -> io::Result<String> {
        let bytes = match self.file.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(String::new()),
            bytes => bytes?,
        };
        let length = bytes.len();
        self.has_ended = length == 0;
        let room = self.decoder.max_utf8_buffer_length(length);
        let mut text = String::with_capacity(room.expect("a read is short"));
        let _ = self
            .decoder
            .decode_to_string(bytes, &mut text, self.has_ended);
        self.file.consume(length);
        Ok(text)
    }

    fn add(&mut self, text: &str) {
        // Most text needs no change, and one pass without branches shows that.
        let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) | (byte == b'\n');
        let is_all_plain = text.bytes().fold(true, |all, byte| all & is_plain(byte));
        if is_all_plain && !self.follows_cr && self.suspect.is_empty() {
            return self.clean.extend(text.as_bytes());
        }
        for c in text.chars() {
            match c {
                '\n' if self.follows_cr => {}
                '\r' => self.push('\n'),
                '\u{A0}' => self.push(' '),
                _ if !c.is_ascii() && INVISIBLE.contains(c) => {}
                _ => self.push(c),
            }
            self.follows_cr = c == '\r';
        }
    }

    fn push(&mut self, c: char) {
        let is_text = !END_MARKS.contains(&c) && c != char::REPLACEMENT_CHARACTER;
        if is_text && self.suspect.is_empty() {
            self.clean.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
        } else {
            self.suspect.push(c);
        }
    }
}
