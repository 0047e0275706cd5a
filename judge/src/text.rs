//! Reads files the same whichever system or editor saved them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;

/// The file's content after [`normalize`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(normalize(&bytes))
}

/// UTF-8 without a byte-order mark, with LF line ends, and with plain spaces for the no-break
/// ones that web pages hand out. Bytes that are not text stay as they are.
pub fn normalize(bytes: &[u8]) -> Vec<u8> {
    let decoded = Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let mut rest = decoded.as_deref().map_or(bytes, str::as_bytes);
    let mut clean = Vec::with_capacity(rest.len());
    loop {
        let (byte, after) = match rest {
            [b'\r', b'\n', after @ ..] | [b'\r', after @ ..] => (b'\n', after),
            [0xC2, 0xA0, after @ ..] => (b' ', after),
            [byte, after @ ..] => (*byte, after),
            [] => return clean,
        };
        clean.push(byte);
        rest = after;
    }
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
}
