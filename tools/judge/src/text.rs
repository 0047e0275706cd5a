//! Reads files the same whichever system or editor saved them.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use encoding_rs::Encoding;

/// The file's content after [`normalize`].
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

/// UTF-8 with LF line ends, and without a byte-order mark, or a Ctrl-Z or NULs at the end. Bytes
/// that are not text stay as they are.
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    let decoded = Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let bytes = decoded.as_deref().map_or(bytes, str::as_bytes);
    let is_mark = |byte: &u8| matches!(byte, 0 | 0x1A);
    let is_text = |byte: &u8| !is_mark(byte) && !byte.is_ascii_whitespace();
    let tail = bytes.iter().rposition(is_text).map_or(0, |last| last + 1);
    let mark = bytes[tail..].iter().position(is_mark);
    let bytes = &bytes[..mark.map_or(bytes.len(), |mark| tail + mark)];
    edited(bytes, |text| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// After [`decode`], plain spaces for no-break ones, and nothing [`INVISIBLE`].
pub fn normalize(bytes: &[u8]) -> Vec<u8> {
    edited(&decode(bytes), |text| match text.is_ascii() {
        true => text.to_owned(),
        false => text.replace(INVISIBLE, "").replace('\u{A0}', " "),
    })
}

/// With `edit` applied to each stretch of UTF-8.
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
