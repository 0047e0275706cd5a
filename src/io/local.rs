//! What only a person's own files need, and no bundle has: decoding, the place of bad input, and
//! the warning about leftover text.

use std::io::{self, ErrorKind, Write};
use std::{env, fs, mem};

use encoding_rs::{Decoder, UTF_8};

use super::refusal::{refuse, refuse_at, shown, Refusal};
use super::tokens::{is_space, refill, END_MARKS};
use super::{BadInput, Io};
use crate::grid::MAX_CELLS;

/// Characters without width that editors and web pages add. The tool passes over the same.
const INVISIBLE: [char; 6] = [
    '\u{FEFF}', '\u{200B}', '\u{200E}', '\u{200F}', '\u{2060}', '\u{AD}',
];
/// Stands in for bytes that are not text, so that they are an error only if they are read.
const NOT_TEXT: char = char::REPLACEMENT_CHARACTER;

/// Its offsets are in `Io::text`.
pub struct Local {
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    /// The last character decoded, before line ends were changed.
    last: Option<char>,
    /// How many bytes have been held back since the first end mark.
    held_back: usize,
    /// Where invisible characters were left out, each of which is still a column.
    left_out: Vec<usize>,
    /// The line and the column at offset 0.
    origin: (usize, usize),
    /// Where the last token or line began.
    start: usize,
}

impl Local {
    pub fn new() -> Local {
        Local {
            // It turns to UTF-16 if a byte-order mark says so.
            decoder: Some(UTF_8.new_decoder()),
            last: None,
            held_back: 0,
            left_out: Vec::new(),
            origin: (0, 1),
            start: 0,
        }
    }

    #[inline(always)]
    pub fn note_start(&mut self, offset: usize) {
        self.start = offset;
    }

    /// Before `taken` is dropped from the front of the text.
    pub fn pass(&mut self, taken: &str) {
        (self.origin, self.start) = (self.place_after(taken), 0);
        self.left_out.retain(|&offset| offset > taken.len());
        self.left_out
            .iter_mut()
            .for_each(|offset| *offset -= taken.len());
    }

    fn place_after(&self, text: &str) -> (usize, usize) {
        let line = self.origin.0 + text.bytes().filter(|&byte| byte == b'\n').count();
        let (start, column) = text
            .rfind('\n')
            .map_or((0, self.origin.1), |end| (end + 1, 1));
        let unseen = self
            .left_out
            .iter()
            .filter(|offset| (start..=text.len()).contains(offset));
        (
            line,
            column + text[start..].chars().count() + unseen.count(),
        )
    }

    /// An end mark ends its line at once, since more input may be slow to come. If text follows
    /// after all, that text is an error.
    fn hold_back_end_marks(&mut self, new: &mut String) {
        let tail = new
            .trim_end_matches(|c: char| c.is_ascii_whitespace() || END_MARKS.contains(&c))
            .len();
        // These NULs are UTF-16 without its mark, which is not supported.
        let is_wide =
            self.last.is_none() && matches!(new.as_bytes(), [1..=0x7F, 0, 1..=0x7F, 0, ..]);
        if self.held_back > 0 {
            self.held_back += mem::take(new).len();
            new.extend((tail > 0 || self.held_back > MAX_CELLS).then_some(NOT_TEXT));
        } else if let Some(mark) = new[tail..].find(END_MARKS).filter(|_| !is_wide) {
            new.truncate(tail + mark);
            self.held_back = 1;
            let last = new.chars().last().or(self.last);
            new.extend((!matches!(last, None | Some('\n' | '\r'))).then_some('\n'));
        }
    }

    /// With LF line ends, and nothing invisible.
    fn append(&mut self, new: &str, text: &mut String) {
        // Without an early exit, this is compiled to vector instructions.
        let is_plain = new.bytes().fold(true, |all, byte| {
            all & ((byte as i8 >= 0x20) | (byte == b'\n'))
        });
        if is_plain && self.last != Some('\r') {
            self.last = new.chars().last().or(self.last);
            return text.push_str(new);
        }
        for c in new.chars() {
            match (self.last.replace(c), c) {
                (Some('\r'), '\n') | (Some('\n' | '\r'), '\u{FEFF}') => {}
                (_, '\r') => text.push('\n'),
                _ if INVISIBLE.contains(&c) => self.left_out.push(text.len()),
                _ if c.is_control() && !c.is_whitespace() && c != '\x7F' => text.push(NOT_TEXT),
                _ => text.push(c),
            }
        }
    }
}

impl Io {
    /// Appends what one read brings. Returns false once the input has ended.
    pub(super) fn receive(&mut self) -> bool {
        let Some(decoder) = &mut self.local.decoder else {
            return false;
        };
        let bytes = match self.input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => return true,
            arrived => arrived.unwrap_or_else(|error| refuse("readable input", &error.to_string())),
        };
        let length = bytes.len();
        let mut new = String::with_capacity(
            decoder
                .max_utf8_buffer_length(length)
                .expect("a read is short"),
        );
        let _ = decoder.decode_to_string(bytes, &mut new, length == 0);
        self.input.consume(length);
        if length == 0 {
            self.local.decoder = None;
        }
        self.local.hold_back_end_marks(&mut new);
        self.local.append(&new, &mut self.text);
        true
    }

    /// For the text from the cursor to `end`, of which all before `seen` has been here before.
    /// `ends` tells a token from a line and from the white space before a token.
    pub(super) fn inspect(&mut self, seen: usize, end: usize, ends: impl Fn(char) -> bool) {
        if ends('x') {
            // Nothing needs it, so it takes no memory.
            self.cursor = end;
        }
        self.local.note_start(self.cursor);
        if let Some(at) = self.text[seen..end].find(NOT_TEXT) {
            let offset = self.text[self.cursor..seen + at].chars().count();
            refuse_at(
                offset,
                "text (UTF-8, or UTF-16 with a byte-order mark)",
                "bytes that are not text",
            );
        }
        if end - self.cursor > MAX_CELLS {
            let what = if ends(' ') { "token" } else { "line" };
            refuse(
                &format!("a {what} of at most {MAX_CELLS} bytes"),
                "a longer one",
            );
        }
    }

    /// As in `line 3, column 2: `. The offset is in characters.
    pub(super) fn place_in_last_token(&self, offset: Option<usize>) -> String {
        let token = self.text[self.local.start..]
            .chars()
            .take(offset.unwrap_or(0));
        let end = self.local.start + token.map(char::len_utf8).sum::<usize>();
        match (self.local.place_after(&self.text[..end]), offset) {
            ((line, _), None) => format!("line {line}: "),
            ((line, column), Some(_)) => format!("line {line}, column {column}: "),
        }
    }

    pub(super) fn run_locally(&mut self, solve: impl FnOnce(&mut Io)) {
        let outcome = self.attempt(solve);
        self.send();
        if let Err(BadInput(message)) = outcome {
            drop(Refusal(message));
        }
        // On a pipe or a terminal, only what has arrived counts.
        loop {
            self.cursor =
                self.text.len() - self.text[self.cursor..].trim_start_matches(is_space).len();
            if self.cursor < self.text.len() {
                break;
            } else if !(stdin_is_a_file() && refill(self)) {
                return;
            }
        }
        let (line, _) = self.local.place_after(&self.text[..self.cursor]);
        // `cargo ps` tells this apart from what the solution itself writes to stderr.
        let _ = match env::var_os("BOJ_LEFTOVER_FILE") {
            Some(file) => fs::write(file, line.to_string()),
            None => writeln!(
                io::stderr(),
                "warning: line {line}: ignored text after the last case"
            ),
        };
    }
}

/// The start of a token that is too long for a message.
pub fn shortened(token: &str) -> Option<String> {
    let (end, _) = token.char_indices().nth(24)?;
    Some(format!("{:?}...", &token[..end]))
}

/// Better words for the two types that [`Io::read`] takes beside numbers.
pub fn refuse_if_no_number(type_name: &str, token: Option<&str>) {
    match type_name.rsplit("::").next() {
        Some("char") => refuse("one character", &shown(token)),
        Some("String") => refuse("a token", &shown(token)),
        _ => {}
    }
}

pub fn explain_lost_output(error: &io::Error) {
    if error.kind() != ErrorKind::BrokenPipe {
        let _ = writeln!(io::stderr(), "cannot write the answer: {error}");
    }
}

/// Reading from a pipe or a terminal might wait; reading from a file does not.
fn stdin_is_a_file() -> bool {
    #[cfg(not(windows))]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let facts = copy.and_then(|copy| fs::File::from(copy).metadata());
    // Windows calls a pipe a file, but gives it no time of change.
    facts.is_ok_and(|facts| {
        facts.is_file()
            && facts
                .modified()
                .is_ok_and(|time| time > std::time::UNIX_EPOCH)
    })
}
