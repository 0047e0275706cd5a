//! The tokenizer: splits the input into tokens and lines, reading no further than it must.

use std::io::BufRead;
use std::str;

use super::output::Output;
#[cfg(not(cargo_ps_bundle))]
use super::place::Place;
use super::refusal::refuse;
#[cfg(not(cargo_ps_bundle))]
use super::refusal::{ensure_within_limit, refuse_at};
use super::words::remember;

pub struct Reader {
    input: Box<dyn BufRead>,
    pub text: String,
    /// The text before the cursor has been taken. After a token or a line, the cursor stays on the
    /// white space that ended it.
    pub cursor: usize,
    /// Whether the last token was long.
    was_long: bool,
    /// What has arrived after the text: the start of a character, end marks, or bytes that are no text.
    pub undecoded: Vec<u8>,
    /// A copy of `text` that is never freed, or nothing until many different words are kept.
    lasting: &'static str,
    /// The output is flushed before each wait, so that interactive problems work.
    output: Output,
    /// Where `text` starts.
    #[cfg(not(cargo_ps_bundle))]
    origin: Place,
}

impl Reader {
    pub fn new(input: Box<dyn BufRead>, output: Output) -> Reader {
        Reader {
            input,
            // With this line 0, the first line follows a line end as all others do.
            text: "\n".into(),
            cursor: 0,
            was_long: false,
            undecoded: Vec::new(),
            lasting: "",
            output,
            #[cfg(not(cargo_ps_bundle))]
            origin: Place { line: 0, column: 1 },
        }
    }

    /// Nearly every token is visible ASCII between two gaps, so that is tried first.
    #[inline(always)]
    pub fn token(&mut self) -> Option<&str> {
        let bytes = self.text.as_bytes();
        let mut start = self.cursor + 1;
        let mut end = start;
        // A long token mostly follows another. Passing over those in blocks saves 10% on numbers of 18 digits,
        // and trying that on every token would cost 14% on numbers of 9.
        while self.was_long && bytes.get(end..end + 16).is_some_and(is_visible) {
            end += 16;
        }
        while let Some(&byte) = bytes.get(end) {
            if byte as i8 > 32 {
                end += 1;
            } else if !byte.is_ascii_whitespace() {
                break;
            } else if start < end {
                self.cursor = end;
                self.was_long = end - start >= 16;
                return self.text.get(start..end);
            } else {
                start += 1;
                end += 1;
            }
        }
        self.any_token()
    }

    #[cold]
    fn any_token(&mut self) -> Option<&str> {
        let blanks = self.seek(|text| text.split_once(|c: char| !c.is_whitespace()));
        self.cursor += blanks;
        let length = self.seek(|text| text.split_once(char::is_whitespace));
        (length > 0).then(|| self.take(length))
    }

    /// Makes the token of this length that ends at the cursor last until the program ends. Among many
    /// different words, one copy of the whole text is quicker than a copy of each.
    #[inline(always)]
    pub fn keep_token(&mut self, length: usize) -> &'static str {
        let range = self.cursor - length..self.cursor;
        if self.lasting.is_empty() {
            if let Some(word) = remember(&self.text[range.clone()]) {
                return word;
            }
            self.lasting = self.text.clone().leak();
        }
        &self.lasting[range]
    }

    pub fn next_line(&mut self) -> Option<&str> {
        let mut length = self.length_of_line();
        // If the rest of the current line is blank, the next line is meant.
        if self.rest()[..length].trim().is_empty() {
            if length == self.rest().len() {
                return None;
            }
            self.cursor += length + 1;
            length = self.length_of_line();
        }
        // The nothing after the last line end is not a line.
        if self.rest().is_empty() {
            return None;
        }
        let line = self.take(length);
        Some(line.strip_suffix('\r').unwrap_or(line))
    }

    #[inline(always)]
    fn length_of_line(&mut self) -> usize {
        if self.rest().starts_with('\n') {
            return 0;
        }
        self.seek(|text| text.split_once('\n'))
    }

    /// Whether only white space is left. It takes none of that, since it may belong to a line.
    #[inline]
    pub fn has_only_blanks(&mut self) -> bool {
        // The usual answer is in the byte after the gap. Beyond that, looking from the end is quick however
        // many blank lines come first.
        let next = self.text.as_bytes().get(self.cursor + 1);
        if next.is_some_and(u8::is_ascii_graphic) {
            return false;
        }
        self.seek(|text| text.rsplit_once(|c: char| !c.is_whitespace())) == self.rest().len()
    }

    /// How far after the cursor `split` finds its place, or else the input ends.
    fn seek(&mut self, split: impl Fn(&str) -> Option<(&str, &str)>) -> usize {
        let mut searched = 0;
        loop {
            if let Some((before, _)) = split(&self.rest()[searched..]) {
                return searched + before.len();
            }
            searched = self.rest().len();
            if !self.receive() {
                return searched;
            }
        }
    }

    fn rest(&self) -> &str {
        &self.text[self.cursor..]
    }

    fn take(&mut self, length: usize) -> &str {
        #[cfg(not(cargo_ps_bundle))]
        ensure_within_limit(length);
        self.cursor += length;
        &self.text[self.cursor - length..self.cursor]
    }

    /// Drops what has been taken, and waits for more. Returns false once the input has ended.
    fn receive(&mut self) -> bool {
        self.output.flush();
        #[cfg(not(cargo_ps_bundle))]
        {
            ensure_within_limit(self.rest().len());
            self.origin = self.place_of_cursor();
        }
        self.text.drain(..self.cursor);
        self.cursor = 0;
        self.lasting = "";

        let bytes = match self.input.fill_buf() {
            Ok(block) => [&self.undecoded, block].concat(),
            Err(error) => refuse("readable input", &error.to_string()),
        };
        let count = bytes.len() - self.undecoded.len();
        self.input.consume(count);
        // Old data has stray bytes after its last value. They are refused only once nothing else is left.
        let text = str::from_utf8(&bytes).unwrap_or_else(|error| {
            let may_go_on = count > 0 && error.error_len().is_none();
            if error.valid_up_to() == 0 && !may_go_on {
                #[cfg(not(cargo_ps_bundle))]
                self.refuse_next_character();
                #[cfg(cargo_ps_bundle)]
                refuse("UTF-8 text", "other bytes");
            }
            str::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or("")
        });
        let text = before_end_marks(text);
        self.text += text.trim_start_matches('\u{FEFF}');
        self.undecoded = bytes[text.len()..].into();
        count > 0
    }

    #[cfg(not(cargo_ps_bundle))]
    fn refuse_next_character(&mut self) -> ! {
        self.cursor = self.text.len();
        refuse_at("", "UTF-8 text", "bytes that are not text")
    }

    #[cfg(not(cargo_ps_bundle))]
    pub fn place_of_cursor(&self) -> Place {
        self.origin.after(&self.text[..self.cursor])
    }
}

/// Some files have NULs or a Ctrl-Z after their text. They are held back, in case more text follows.
fn before_end_marks(text: &str) -> &str {
    let kept = text.trim_end_matches(|c| c <= ' ').len();
    match text[kept..].split_once(['\0', '\x1A']) {
        Some((gap, _)) => &text[..kept + gap.len()],
        None => text,
    }
}

fn is_visible(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |all, &b| all & (b as i8 > 32))
}
