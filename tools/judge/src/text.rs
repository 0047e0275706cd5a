//! Reads files the same whichever system or editor saved them.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use encoding_rs::Encoding;

/// The file's content after [`normalize`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(normalize(&bytes))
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

/// UTF-8 with LF line ends, plain spaces for no-break ones, and nothing [`INVISIBLE`]. A Ctrl-Z
/// or NULs at the end are cut off. Bytes that are not text stay as they are.
pub fn normalize(bytes: &[u8]) -> Vec<u8> {
    let decoded = Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let bytes = decoded.as_deref().map_or(bytes, str::as_bytes);
    let is_mark = |byte: &u8| matches!(byte, 0 | 0x1A);
    let is_text = |byte: &u8| !is_mark(byte) && !byte.is_ascii_whitespace();
    let tail = bytes.iter().rposition(is_text).map_or(0, |last| last + 1);
    let mark = bytes[tail..].iter().position(is_mark);

    let mut clean = Vec::with_capacity(bytes.len());
    for chunk in bytes[..mark.map_or(bytes.len(), |mark| tail + mark)].utf8_chunks() {
        let mut text = chunk.valid().to_owned();
        if chunk.valid().as_bytes().contains(&b'\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !text.is_ascii() {
            text = text.replace(INVISIBLE, "").replace('\u{A0}', " ");
        }
        clean.extend_from_slice(text.as_bytes());
        clean.extend_from_slice(chunk.invalid());
    }
    clean
}

/// The lines that BOJ compares: no white space at the end of a line or of the text.
pub fn significant_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    trim_end(text).split(|&byte| byte == b'\n').map(trim_end)
}

/// Whether BOJ would take one text for the other.
pub fn same_lines(a: &[u8], b: &[u8]) -> bool {
    significant_lines(a).eq(significant_lines(b))
}

fn trim_end(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|byte| !byte.is_ascii_whitespace());
    &text[..last.map_or(0, |last| last + 1)]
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
