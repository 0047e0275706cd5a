//! Reads files the same whichever system or editor saved them.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use encoding_rs::Encoding;

/// Reads a file, and cleans it with [`normalize`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(normalize(&read_as_saved(path)?))
}

pub fn read_as_saved(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Fails if the file is there and is not text as [`normalize`] reads it.
pub fn blame_encoding(path: &Path) -> Result<()> {
    let bytes = read(path).unwrap_or_default();
    let is_text = str::from_utf8(&bytes).is_ok();
    ensure!(
        is_text,
        "{} is in another encoding; save it as UTF-8",
        path.display()
    );
    Ok(())
}

/// Characters without width that editors and web pages add.
pub const INVISIBLE: [char; 6] = [
    '\u{FEFF}', '\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{AD}',
];

/// Whether a character of UTF-8 can start with this byte.
pub fn starts_character(byte: u8) -> bool {
    !matches!(byte, 0x80..=0xBF)
}

/// Gives UTF-8 with LF line ends, without a byte-order mark and without marks at the end. Bytes
/// that are not text stay as they are.
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    let Some((encoding, _)) = Encoding::for_bom(bytes) else {
        return with_plain_ends(bytes);
    };
    let (decoded, _, _) = encoding.decode(bytes);
    with_plain_ends(decoded.as_bytes())
}

fn with_plain_ends(bytes: &[u8]) -> Vec<u8> {
    let to_line_feeds = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n");
    edited(without_end_marks(bytes), to_line_feeds)
}

/// Some programs put a Ctrl-Z or NULs after the text of a file.
fn without_end_marks(bytes: &[u8]) -> &[u8] {
    let mut end = bytes.len();
    for (index, &byte) in bytes.iter().enumerate().rev() {
        if matches!(byte, 0 | 0x1A) {
            end = index;
        } else if !byte.is_ascii_whitespace() {
            break;
        }
    }
    &bytes[..end]
}

/// Does what [`decode`] does, turns no-break spaces into plain ones, and drops what is [`INVISIBLE`].
pub fn normalize(bytes: &[u8]) -> Vec<u8> {
    let decoded = decode(bytes);
    if decoded.is_ascii() {
        return decoded;
    }
    edited(&decoded, |text| {
        text.replace(INVISIBLE, "").replace('\u{A0}', " ")
    })
}

/// Drops the white space at the end of each line and of the text, as testcase-ac does. Its
/// checkers and validators rely on that when they call `readEoln` and `readEof`.
pub fn trimmed(text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    Vec::from_iter(lines.map(<[u8]>::trim_ascii_end)).join(&b'\n')
}

/// The [`trimmed`] text with a last line end, as a strict validator wants it.
pub fn trimmed_with_line_end(text: &[u8]) -> Vec<u8> {
    let mut lines = trimmed(text);
    lines.push(b'\n');
    lines
}

/// Applies `edit` to each stretch of UTF-8, and leaves other bytes as they are.
pub fn edited(bytes: &[u8], edit: impl Fn(&str) -> String) -> Vec<u8> {
    let mut result = Vec::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        result.extend_from_slice(edit(chunk.valid()).as_bytes());
        result.extend_from_slice(chunk.invalid());
    }
    result
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let windows = "\u{FEFF} 가\u{A0}b\r\n\r\nc\r";
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(normalize(windows.as_bytes()), " 가 b\n\nc\n".as_bytes());
    assert_eq!(normalize(&utf16), " 가 b\n\nc\n".as_bytes());
    assert_eq!(normalize(b"a\xFF\r\n"), b"a\xFF\n");
    assert_eq!(
        normalize("\u{200B}1\u{2060}\n\0\x1A\r\n".as_bytes()),
        b"1\n"
    );
}
