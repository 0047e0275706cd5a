//! Turns UTF-8, or UTF-16 with a byte-order mark, into text with LF line ends, as it arrives.

use std::io::{self, ErrorKind, Read};
use std::str;

use crate::grid::MAX_CELLS;

/// Stands in for bytes that are not text, so that they are an error only if they are read.
pub(super) const NOT_TEXT: char = char::REPLACEMENT_CHARACTER;

// The end marks, which some files have after their text.
const NUL: u8 = 0;
const CTRL_Z: u8 = 0x1A;

const CHUNK_BYTES: usize = 1 << 15;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
    /// Not supported, and its NULs are no end marks.
    UnmarkedUtf16,
}

pub(super) struct Decoder {
    source: Box<dyn Read>,
    encoding: Option<Encoding>,
    chunk: Vec<u8>,
    /// Bytes at the front of `chunk` that begin a character whose rest has not arrived.
    pending: usize,
    /// The last byte passed on, before line ends were changed.
    last: u8,
    /// How many bytes have been held back since the first end mark.
    past_end_mark: usize,
    ended: bool,
}

impl Decoder {
    pub(super) fn new(source: Box<dyn Read>) -> Self {
        Self {
            source,
            encoding: None,
            chunk: vec![0; CHUNK_BYTES],
            pending: 0,
            last: b'\n',
            past_end_mark: 0,
            ended: false,
        }
    }

    /// Appends what one read brings. Returns false once the input has ended.
    pub(super) fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let arrived = match self.source.read(&mut self.chunk[self.pending..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            result => result?,
        };
        self.ended = arrived == 0;
        if self.ended && self.pending > 0 {
            text.push(NOT_TEXT);
            return Ok(true);
        }
        let (old, filled) = (text.len(), self.pending + arrived);
        let bytes = &self.chunk[..filled];
        self.encoding = self.encoding.or(match bytes {
            [0xFF | 0xFE] => None,
            [0xFF, 0xFE, ..] => Some(Encoding::Utf16(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => Some(Encoding::Utf16(u16::from_be_bytes)),
            [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(Encoding::UnmarkedUtf16),
            _ => Some(Encoding::Utf8),
        });
        self.pending = match self.encoding {
            None => filled,
            Some(Encoding::Utf16(unit)) => append_utf16(bytes, unit, text),
            Some(_) => append_utf8(bytes, text),
        };
        self.chunk.copy_within(filled - self.pending..filled, 0);
        if !matches!(self.encoding, Some(Encoding::UnmarkedUtf16)) {
            self.hold_back_end_marks(text, old);
        }
        self.unify_line_ends(text, old);
        Ok(!self.ended)
    }

    /// An end mark ends its line at once, since more input may be slow to come. If text follows
    /// after all, that text is an error.
    fn hold_back_end_marks(&mut self, text: &mut String, old: usize) {
        // White space and end marks are all that the new text has from `end` on.
        let (mut end, mut mark) = (text.len(), None);
        while let [.., last @ (NUL | CTRL_Z | b'\t'..=b'\r' | b' ')] = text.as_bytes()[old..end] {
            end -= 1;
            mark = if let NUL | CTRL_Z = last {
                Some(end)
            } else {
                mark
            };
        }
        if self.past_end_mark > 0 {
            self.past_end_mark += text.len() - old;
            text.truncate(old);
            if end > old || self.past_end_mark > MAX_CELLS {
                text.push(NOT_TEXT);
            }
        } else if let Some(mark) = mark {
            text.truncate(mark);
            self.past_end_mark = 1;
            if !matches!(
                text.as_bytes()[old..].last().unwrap_or(&self.last),
                b'\n' | b'\r'
            ) {
                text.push('\n');
            }
        }
    }

    fn unify_line_ends(&mut self, text: &mut String, old: usize) {
        let new = &text.as_bytes()[old..];
        let mut after_return = self.last == b'\r';
        self.last = *new.last().unwrap_or(&self.last);
        // Without an early exit, this is compiled to vector instructions.
        if !new
            .iter()
            .fold(after_return, |any, &byte| any | (byte == b'\r'))
        {
            return;
        }
        for (index, piece) in text.split_off(old).split('\r').enumerate() {
            if index > 0 {
                text.push('\n');
                after_return = true;
            }
            text.push_str(&piece[usize::from(after_return && piece.starts_with('\n'))..]);
        }
    }
}

/// Returns the length of the unfinished character at the end.
fn append_utf8(mut bytes: &[u8], text: &mut String) -> usize {
    loop {
        let error = match str::from_utf8(bytes) {
            Ok(valid) => {
                text.push_str(valid);
                return 0;
            }
            Err(error) => error,
        };
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        text.push_str(&String::from_utf8_lossy(valid));
        let Some(invalid) = error.error_len() else {
            return rest.len();
        };
        text.push(NOT_TEXT);
        bytes = &rest[invalid..];
    }
}

/// Returns the length of the unfinished character at the end.
fn append_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, text: &mut String) -> usize {
    let pairs = bytes.chunks_exact(2);
    let mut units: Vec<u16> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
    if let Some(0xD800..=0xDBFF) = units.last() {
        units.pop();
    }
    text.push_str(&String::from_utf16_lossy(&units));
    bytes.len() - 2 * units.len()
}
