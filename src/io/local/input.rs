//! Turns a file as a person has saved it into what a judge would send: UTF-8 with LF line ends, and
//! nothing invisible. A byte-order mark may say that the file is UTF-16.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_8};

use crate::io::refusal::ensure_within_limit;
use crate::io::BUFFER;

/// Characters without width that editors and web pages add.
const INVISIBLE: &str = "\u{FEFF}\u{200B}\u{200E}\u{200F}\u{2060}\u{AD}";
/// Some files have NULs or a Ctrl-Z after their text.
const END_MARKS: [char; 2] = ['\0', '\x1A'];
/// The reader refuses this byte once it comes to it.
const NO_TEXT: u8 = 0xFF;

pub struct Input {
    file: Box<dyn BufRead>,
    has_ended: bool,
    decoder: Decoder,
    /// Whether the last character was a CR, so that an LF now is part of the same line end.
    follows_cr: bool,
    clean: VecDeque<u8>,
    /// How many characters have come from the first end mark on. Only blanks may follow one.
    after_end: usize,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.clean.is_empty() && !self.has_ended {
            ensure_within_limit(self.after_end);
            let text = self.decode_more()?;
            self.add(&text);
        }
        self.clean.read(buffer)
    }
}

impl Input {
    pub fn new(file: impl Read + 'static) -> Input {
        Input {
            file: Box::new(BufReader::with_capacity(BUFFER, file)),
            has_ended: false,
            decoder: UTF_8.new_decoder(),
            follows_cr: false,
            clean: VecDeque::new(),
            after_end: 0,
        }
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
        if is_all_plain && !self.follows_cr && self.after_end == 0 {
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
        let is_blank = c.is_whitespace() || END_MARKS.contains(&c);
        if c == char::REPLACEMENT_CHARACTER || self.after_end > 0 && !is_blank {
            self.clean.push_back(NO_TEXT);
        } else if self.after_end > 0 || END_MARKS.contains(&c) {
            self.after_end += 1;
        } else {
            self.clean.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
