//! What was wrong with the input, and where.

use std::fmt::{self, Display};
use std::panic;

/// A line and a column of the input, both from 1.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Place {
    /// Where `text` ends if it starts here.
    pub(super) fn after(self, text: &str) -> Place {
        // Counting in bytes, a block at a time, is compiled to vector instructions.
        let count = |block: &[u8]| {
            block
                .iter()
                .map(|&byte| u8::from(byte == b'\n'))
                .sum::<u8>()
        };
        let blocks = text.as_bytes().rchunks(192);
        let line_ends: usize = blocks.map(|block| usize::from(count(block))).sum();
        let last_end = text.bytes().rposition(|byte| byte == b'\n');
        let last_line = &text[last_end.map_or(0, |end| end + 1)..];
        let last_line = last_line.strip_prefix('\u{FEFF}').unwrap_or(last_line);
        Place {
            line: self.line + line_ends,
            column: last_end.map_or(self.column, |_| 1) + last_line.chars().count(),
        }
    }
}

/// Input that a reader refused. It prints as one line: where, what was expected, what was found.
#[derive(Debug)]
pub struct BadInput {
    line: usize,
    column: Option<usize>,
    message: String,
}

impl BadInput {
    pub(crate) fn new(expected: impl Display, found: impl Display) -> Self {
        Self {
            line: 0,
            column: None,
            message: format!("expected {expected}, found {found}"),
        }
    }

    /// For a token that is wrong as a whole, or missing.
    pub(crate) fn token(expected: impl Display, token: Option<&str>) -> Self {
        let Some(token) = token else {
            return Self::new(expected, "the end of the input");
        };
        let shown: String = token.chars().take(24).collect();
        let more = if shown.len() < token.len() { "..." } else { "" };
        Self::new(expected, format_args!("{shown:?}{more}"))
    }

    /// Blames the character `offset` characters into the token.
    pub(crate) fn at_offset(mut self, offset: usize) -> Self {
        self.column = Some(offset);
        self
    }

    /// A proconio reader can neither return an error nor ask its source for the line. So it
    /// unwinds, without a panic message, to `Io`, which adds the place of the last token.
    pub(crate) fn raise(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }

    pub(crate) fn in_token_at(mut self, token: Place) -> Self {
        self.line = token.line;
        self.column = self.column.map(|offset| token.column + offset);
        self
    }
}

impl Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for BadInput {}
