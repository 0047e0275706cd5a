//! Splits text into tokens and lines, reading no further than it must.

use std::io::Read;
use std::ops::Range;

use super::bad_input::{BadInput, Place};
use super::decode::{Decoder, NOT_TEXT};
use crate::grid::MAX_CELLS;

/// Characters that an editor or a web page adds unseen: byte-order mark and zero-width space.
const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{200B}'];
/// Token ends are found for this many bytes at a time, one for each bit of a word.
const WINDOW: usize = 64;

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
    /// Bit `i` is set if a separator stands at `window + i`, past the cursor. Whatever else moves
    /// the cursor clears this.
    separators: u64,
    window: usize,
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
            separators: 0,
            window: 0,
        }
    }

    /// Where the last token or line began, or where the input ended.
    pub(crate) fn last_place(&self) -> Place {
        self.origin.after(&self.text[..self.last_start])
    }

    /// The fast path: a token whose end is known already, after a single separator.
    #[inline(always)]
    pub(crate) fn known_token(&mut self) -> Option<Range<usize>> {
        let token = self.cursor + 1..self.window + self.separators.trailing_zeros() as usize;
        if self.separators == 0 || token.is_empty() {
            return None;
        }
        self.separators &= self.separators - 1;
        Some(token)
    }

    /// Finds the next separators, if the text ahead is ASCII with only spaces and line ends.
    #[inline]
    fn look_ahead(&mut self) -> Option<()> {
        let (&at_cursor, ahead) = self.text.as_bytes()[self.cursor..].split_first()?;
        let ahead: &[u8; WINDOW] = ahead.get(..WINDOW)?.try_into().ok()?;
        let separates = |byte: u8| (byte == b' ') | (byte == b'\n');
        let (mut flags, mut is_plain) = ([0; WINDOW], separates(at_cursor));
        for (flag, &byte) in flags.iter_mut().zip(ahead) {
            *flag = u8::from(separates(byte));
            is_plain &= separates(byte) | (byte as i8 > 0x20);
        }
        // Multiplying by this gathers the lowest bit of every byte in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let bits = words(&flags)
            .rev()
            .fold(0, |bits, word| bits << 8 | word.wrapping_mul(GATHER) >> 56);
        (self.separators, self.window) = (bits, self.cursor + 1);
        is_plain.then_some(())
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, token: Range<usize>) -> Option<&str> {
        (self.last_start, self.cursor, self.after_token) = (token.start, token.end, true);
        self.text.get(token)
    }

    pub(crate) fn token(&mut self, before_read: BeforeRead<'_>) -> Option<&str> {
        if let Some(token) = self.look_ahead().and_then(|()| self.known_token()) {
            return self.take(token);
        }
        self.separators = 0;
        while !self.skip_buffered_space() {
            if !self.refill(before_read) {
                return None;
            }
        }
        let length = self.length_until(is_space, "token", before_read);
        self.take(self.cursor..self.cursor + length)
    }

    /// The next line, or what the last token left of its own if that is not blank.
    pub(crate) fn line(&mut self, before_read: BeforeRead<'_>) -> Option<&str> {
        self.separators = 0;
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
        (self.cursor, self.last_start, self.separators) = (0, 0, 0);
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

/// How many leading bytes are in `0x21..=0x7F`, tested eight at a time.
fn visible_ascii_prefix(bytes: &[u8]) -> usize {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let mut length = 0;
    for word in words(bytes) {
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

#[inline(always)]
fn words(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u64> + '_ {
    let word = |chunk: &[u8]| u64::from_le_bytes(chunk.try_into().expect("chunks have 8 bytes"));
    bytes.chunks_exact(8).map(word)
}
