//! Splits text into tokens and lines, reading no further than it must.

use std::io::Read;
use std::ops::Range;

use super::bad_input::{BadInput, Place};
use super::decode::{Decoder, NOT_TEXT};
use super::separators::{self, visible_ascii_prefix};
use crate::grid::MAX_CELLS;

/// Characters that an editor or a web page adds unseen: byte-order mark and zero-width space.
const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{200B}'];

/// Called before every read, since a read may wait.
type BeforeRead<'a> = &'a mut dyn FnMut();

pub(crate) struct Tokens {
    decoder: Decoder,
    text: String,
    /// The place of the start of `text`. Others are worked out from it, and only for errors.
    origin: Place,
    /// How much of `text` has been consumed.
    cursor: usize,
    /// Where the last token or line began.
    last_start: usize,
    /// From `cursor` up to here, `text` is known to be white space.
    blank_until: usize,
    after_token: bool,
    /// Offsets in `text`, with no other white space between them. The first `passed` are behind.
    separators: Vec<u32>,
    passed: usize,
}

impl Tokens {
    pub(crate) fn new(source: Box<dyn Read>) -> Self {
        Self {
            decoder: Decoder::new(source),
            text: String::new(),
            origin: Place { line: 1, column: 1 },
            cursor: 0,
            last_start: 0,
            blank_until: 0,
            after_token: false,
            separators: Vec::new(),
            passed: 0,
        }
    }

    /// Where the last token or line began, or where the input ended.
    pub(crate) fn last_place(&self) -> Place {
        self.origin.after(&self.text[..self.last_start])
    }

    /// The fast path: a token between two known separators, the first of them at the cursor.
    #[inline(always)]
    pub(crate) fn known_token(&mut self) -> Option<Range<usize>> {
        let before = *self.separators.get(self.passed)? as usize;
        let token = before + 1..*self.separators.get(self.passed + 1)? as usize;
        if before != self.cursor || token.is_empty() {
            return None;
        }
        self.passed += 1;
        Some(token)
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, token: Range<usize>) -> Option<&str> {
        (self.last_start, self.cursor, self.after_token) = (token.start, token.end, true);
        self.text.get(token)
    }

    pub(crate) fn token(&mut self, before_read: BeforeRead<'_>) -> Option<&str> {
        while !self.skip_buffered_space() {
            if !self.refill(before_read) {
                return None;
            }
        }
        let length = self.length_until(is_space, "token", before_read);
        let token = self.cursor..self.cursor + length;
        // Prepare the fast path for the next token.
        let ahead = self.separators[self.passed..].iter();
        self.passed += ahead.take_while(|&&at| (at as usize) < token.end).count();
        if self.passed + 1 >= self.separators.len() {
            separators::find(self.text.as_bytes(), token.end, &mut self.separators);
            self.passed = 0;
        }
        self.take(token)
    }

    /// The next line, or what the last token left of its own if that is not blank.
    pub(crate) fn line(&mut self, before_read: BeforeRead<'_>) -> Option<&str> {
        loop {
            let length = self.length_until(|c| c == '\n', "line", before_read);
            let line = self.cursor..self.cursor + length;
            let is_last = line.end == self.text.len();
            self.cursor = line.end + usize::from(!is_last);
            let text = &self.text[line.clone()];
            if std::mem::take(&mut self.after_token) && text.chars().all(is_space) {
                continue;
            }
            if is_last && text.trim_start_matches(INVISIBLE).is_empty() {
                return None;
            }
            return Some(&self.text[line]);
        }
    }

    /// Whether a token follows. Consumes nothing, since the white space may belong to a line.
    pub(crate) fn has_token(&mut self, before_read: BeforeRead<'_>) -> bool {
        while !self.finds_buffered_token() {
            if self.blank_until - self.cursor > MAX_CELLS {
                // Too long for a line anyway.
                self.cursor = self.blank_until;
            }
            if !self.refill(before_read) {
                return false;
            }
        }
        true
    }

    /// Looks only at text that has arrived, unless `may_read`. Never fails: the answer is out.
    pub(crate) fn line_of_leftover(&mut self, may_read: bool) -> Option<usize> {
        while !self.skip_buffered_space() {
            self.discard_consumed();
            if !may_read || !self.decoder.read_into(&mut self.text).ok()? {
                return None;
            }
        }
        Some(self.origin.after(&self.text[..self.cursor]).line)
    }

    /// The bytes from the cursor to the next character that `ends`, or to the end of the input.
    fn length_until(
        &mut self,
        ends: impl Fn(char) -> bool,
        what: &str,
        before_read: BeforeRead<'_>,
    ) -> usize {
        self.last_start = self.cursor;
        let mut length = 0;
        loop {
            length += visible_ascii_prefix(&self.text.as_bytes()[self.cursor + length..]);
            if length > MAX_CELLS {
                let expected = format!("a {what} of at most {MAX_CELLS} bytes");
                BadInput::new(expected, "a longer one").raise();
            }
            match self.text[self.cursor + length..].chars().next() {
                None if self.refill(before_read) => {}
                None => return length,
                Some(c) if ends(c) => return length,
                Some(c) if c == NOT_TEXT || c.is_control() && !c.is_whitespace() => {
                    let expected = "text (UTF-8, or UTF-16 with a byte-order mark)";
                    let offset = self.text[self.cursor..][..length].chars().count();
                    let bad = BadInput::new(expected, "bytes that are not text");
                    bad.at_offset(offset).raise();
                }
                Some(c) => length += c.len_utf8(),
            }
        }
    }

    fn finds_buffered_token(&mut self) -> bool {
        let unseen = &self.text[self.blank_until.max(self.cursor)..];
        self.blank_until = self.text.len() - unseen.trim_start_matches(is_space).len();
        self.blank_until < self.text.len()
    }

    /// Returns whether a token follows.
    fn skip_buffered_space(&mut self) -> bool {
        let found = self.finds_buffered_token();
        self.cursor = self.blank_until;
        found
    }

    fn refill(&mut self, before_read: BeforeRead<'_>) -> bool {
        before_read();
        self.discard_consumed();
        let more = self.decoder.read_into(&mut self.text);
        more.unwrap_or_else(|error| BadInput::new("readable input", error).raise())
    }

    fn discard_consumed(&mut self) {
        self.origin = self.origin.after(&self.text[..self.cursor]);
        self.text.drain(..self.cursor);
        self.blank_until = self.blank_until.saturating_sub(self.cursor);
        self.separators.clear();
        (self.cursor, self.last_start, self.passed) = (0, 0, 0);
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || INVISIBLE.contains(&c)
}

/// A line as it looks: without invisible characters, and with plain spaces for no-break ones.
pub(crate) fn as_it_looks(line: &str) -> String {
    if line.is_ascii() {
        return line.to_owned();
    }
    let mut plain = String::new();
    for c in line.chars().filter(|c| !INVISIBLE.contains(c)) {
        plain.push(if c == '\u{A0}' { ' ' } else { c });
    }
    plain
}
