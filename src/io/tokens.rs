//! Splits the input into tokens and lines, reading no further than it must. The cursor stays on
//! the white space that ended the last one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Io;

/// Some files have NULs or a Ctrl-Z after their text.
pub const END_MARKS: [char; 2] = ['\0', '\x1A'];

/// With what else a judge's data may have: a Ctrl-Z, a zero-width space, a byte-order mark.
pub fn is_space(c: char) -> bool {
    c <= ' ' || c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

pub fn token(io: &mut Io) -> Option<&str> {
    take_until(io, |c| !is_space(c));
    Some(take_until(io, is_space)).filter(|text| !text.is_empty())
}

/// [`token`], faster for one of visible ASCII that has arrived whole.
#[inline(always)]
pub fn quick_token(io: &mut Io) -> Option<&str> {
    let Some((start, end)) = plain_token(io.text.as_bytes(), io.cursor) else {
        return token(io);
    };
    #[cfg(not(cargo_ps_bundle))]
    io.local.note_start(start);
    io.cursor = end;
    io.text.get(start..end)
}

/// Where it starts and ends. Eight bytes are tested at a time.
#[inline(always)]
fn plain_token(bytes: &[u8], mut start: usize) -> Option<(usize, usize)> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    while *bytes.get(start)? <= b' ' {
        start += 1;
    }
    let mut end = start;
    loop {
        let word = u64::from_le_bytes(bytes.get(end..end + 8)?.try_into().ok()?);
        // A byte below 0x21 borrows its top bit; one above 0x7F has it already.
        let stops = (word.wrapping_sub(0x21 * EACH_BYTE) | word) & (0x80 * EACH_BYTE);
        if stops != 0 {
            end += stops.trailing_zeros() as usize / 8;
            return (bytes[end] <= b' ').then_some((start, end));
        }
        end += 8;
    }
}

pub fn line(io: &mut Io) -> Option<String> {
    let mut whole = take_until(io, |c| c == '\n');
    if whole.chars().all(is_space) {
        io.cursor = io.text.len().min(io.cursor + 1);
        whole = take_until(io, |c| c == '\n');
    }
    let is_end_mark = whole.starts_with(END_MARKS);
    let mut line = whole
        .trim_end_matches(|c| c == '\r' || END_MARKS.contains(&c))
        .to_owned();
    if !line.is_ascii() {
        line = line
            .replace(['\u{200B}', '\u{FEFF}'], "")
            .replace('\u{A0}', " ");
    }
    let has_ended = line.is_empty() && (is_end_mark || io.cursor == io.text.len());
    (!has_ended).then_some(line)
}

pub fn at_end(io: &mut Io) -> bool {
    // A guess at where text is, so that asking before each of many blank lines is not quadratic.
    static LAST_FOUND: AtomicUsize = AtomicUsize::new(0);
    let guess = io.text.get(LAST_FOUND.load(Relaxed).max(io.cursor)..);
    let is_right = guess.is_some_and(|rest| rest.starts_with(|c| !is_space(c)));
    !is_right
        && next_text(io)
            .map(|at| LAST_FOUND.store(at, Relaxed))
            .is_none()
}

/// Where the next token starts. Takes nothing, since the white space may belong to a line.
pub fn next_text(io: &mut Io) -> Option<usize> {
    let mut blanks = 0;
    loop {
        if let Some(at) = io.text[io.cursor + blanks..].find(|c| !is_space(c)) {
            return Some(io.cursor + blanks + at);
        }
        blanks = io.text.len() - io.cursor;
        if blanks > crate::MAX_CELLS {
            // Too long for a line anyway.
            io.cursor += std::mem::take(&mut blanks);
        }
        if !refill(io) {
            return None;
        }
    }
}

/// The text from the cursor to the next character that `ends` it, or to the end of the input.
fn take_until(io: &mut Io, ends: impl Fn(char) -> bool) -> &str {
    let mut seen = io.cursor;
    loop {
        let found = io.text[seen..].find(&ends);
        let end = found.map_or(io.text.len(), |at| seen + at);
        #[cfg(not(cargo_ps_bundle))]
        io.inspect(seen, end, &ends);
        let length = end - io.cursor;
        if found.is_some() || !refill(io) {
            io.cursor += length;
            return &io.text[io.cursor - length..io.cursor];
        }
        seen = length;
    }
}

/// Drops what has been taken, and waits for more. Returns false once the input has ended.
pub fn refill(io: &mut Io) -> bool {
    io.send();
    #[cfg(not(cargo_ps_bundle))]
    io.local.pass(&io.text[..io.cursor]);
    io.text.drain(..io.cursor);
    io.cursor = 0;
    #[cfg(not(cargo_ps_bundle))]
    return io.receive();
    // A judge's data is UTF-8, or else ASCII saved as UTF-16, so nothing has to be decoded.
    #[cfg(cargo_ps_bundle)]
    {
        let mut new = io.input.fill_buf().unwrap_or(&[]).to_vec();
        let length = new.len();
        io.input.consume(length);
        // The last character may be unfinished.
        if new.last() > Some(&0x7F) {
            let _ = io.input.read_until(b'\n', &mut new);
        }
        if let [0 | 0xFE.., ..] | [_, 0, ..] = new[..] {
            new.retain(|byte| (1..0xFE).contains(byte));
        }
        match std::str::from_utf8(&new) {
            Ok(text) => io.text += text,
            _ => io.text += &String::from_utf8_lossy(&new),
        }
        length > 0
    }
}
