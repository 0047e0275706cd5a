//! Turns UTF-8, or UTF-16 with a byte-order mark, into text as it arrives.

use std::io::{self, ErrorKind, Read};
use std::str;

/// Stands in for bytes that are not text, so that they are an error only if they are read.
pub(super) const NOT_TEXT: char = char::REPLACEMENT_CHARACTER;

const CHUNK_BYTES: usize = 1 << 15;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Decoder {
    source: Box<dyn Read>,
    encoding: Option<Encoding>,
    chunk: Vec<u8>,
    /// Bytes at the front of `chunk` that begin a character whose rest has not arrived.
    pending: usize,
    ended: bool,
}

impl Decoder {
    pub(super) fn new(source: Box<dyn Read>) -> Self {
        Self {
            source,
            encoding: None,
            chunk: vec![0; CHUNK_BYTES],
            pending: 0,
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
        let filled = self.pending + arrived;
        let bytes = &self.chunk[..filled];
        self.encoding = self.encoding.or(match bytes {
            [0xFF | 0xFE] => None,
            [0xFF, 0xFE, ..] => Some(Encoding::Utf16(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => Some(Encoding::Utf16(u16::from_be_bytes)),
            _ => Some(Encoding::Utf8),
        });
        self.pending = match self.encoding {
            None => filled,
            Some(Encoding::Utf8) => append_utf8(bytes, text),
            Some(Encoding::Utf16(unit)) => append_utf16(bytes, unit, text),
        };
        self.chunk.copy_within(filled - self.pending..filled, 0);
        Ok(!self.ended)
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

#[cfg(test)]
mod tests {
    use super::*;

    struct ByteByByte(std::vec::IntoIter<u8>);

    impl Read for ByteByByte {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(self.0.next().map(|byte| buffer[0] = byte).iter().count())
        }
    }

    fn trickle(bytes: Vec<u8>) -> String {
        let mut decoder = Decoder::new(Box::new(ByteByByte(bytes.into_iter())));
        let mut text = String::new();
        while decoder.read_into(&mut text).unwrap() {}
        text
    }

    #[test]
    fn characters_split_between_reads_stay_whole() {
        let text = "\u{FEFF}1\u{A0}열쇠 🗝\n";
        assert_eq!(trickle(text.into()), text);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(trickle(text.encode_utf16().flat_map(order).collect()), text);
        }
    }

    #[test]
    fn broken_and_unfinished_characters_are_marked() {
        assert_eq!(trickle(b"a\xFFb\xEC\x97".into()), "a\u{FFFD}b\u{FFFD}");
        assert_eq!(trickle(b"\xFF\xFEa\0b".into()), "\u{FEFF}a\u{FFFD}");
        assert_eq!(trickle(b"\xFF".into()), "\u{FFFD}");
    }
}
