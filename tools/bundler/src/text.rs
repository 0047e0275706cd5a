//! Source text that remembers, through every edit, which file and line each line came from.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use anyhow::{anyhow, Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Text {
    pub code: String,
    /// The stretches are in the order of the code.
    stretches: Vec<Stretch>,
}

/// A piece of the code that comes from one line of a file.
#[derive(Clone, Serialize, Deserialize)]
struct Stretch {
    start: usize,
    origin: Origin,
}

/// Gives a file's content. The bundler reads no file in any other way, and by this it also learns
/// whether one exists.
pub type Read<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// A range of bytes, and what replaces it.
pub type Edit = (Range<usize>, Text);

impl From<&str> for Text {
    fn from(code: &str) -> Text {
        Text::from(code.to_owned())
    }
}

impl From<String> for Text {
    fn from(code: String) -> Text {
        Text {
            code,
            stretches: Vec::new(),
        }
    }
}

impl Text {
    /// Reads a file as rustc does. Origins name it relative to `root`, where they can.
    pub fn read(path: &Path, root: &Path, read: Read<'_>) -> Result<Text> {
        let code = read(path).and_then(|bytes| io::read_to_string(&bytes[..]));
        let code = code.with_context(|| format!("cannot read {}", path.display()))?;
        let mut code = code.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        if !code.ends_with('\n') {
            code.push('\n');
        }
        let relative = path.strip_prefix(root).unwrap_or(path);
        let file: Arc<str> = relative.to_string_lossy().into();
        let mut stretches: Vec<Stretch> = Vec::new();
        for (index, start) in line_starts(&code).enumerate() {
            let origin = Origin {
                file: file.clone(),
                line: index + 1,
            };
            stretches.push(Stretch { start, origin });
        }
        Ok(Text { code, stretches })
    }

    pub fn tokens(&self) -> Result<Vec<TokenTree>> {
        match self.code.parse::<TokenStream>() {
            Ok(stream) => Ok(stream.into_iter().collect()),
            Err(error) => {
                let place = self.origin_of_line(error.span().start().line);
                let place = place.map_or("the bundle".to_owned(), Origin::to_string);
                Err(anyhow!(
                    "{place}: unmatched bracket or quote, or a stray character"
                ))
            }
        }
    }

    /// Lines count from 1.
    pub fn origin_of_line(&self, line: usize) -> Option<&Origin> {
        let (_, origin) = self.lines().nth(line.checked_sub(1)?)?;
        origin
    }

    /// The number of the line that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.code[..offset].matches('\n').count()
    }

    pub fn origin_at(&self, offset: usize) -> Option<&Origin> {
        self.origin_of_line(self.line_at(offset))
    }

    /// Each line with its origin. A line that the bundler wrote has none.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Option<&Origin>)> {
        let lines = self.code.split('\n').zip(line_starts(&self.code));
        lines.map(|(line, start)| {
            let on_line = self.stretches_in(start..start + line.len() + 1);
            (line, on_line.first().map(|stretch| &stretch.origin))
        })
    }

    /// The stretches that start in this range.
    fn stretches_in(&self, range: Range<usize>) -> &[Stretch] {
        let count_before = |offset: usize| {
            self.stretches
                .partition_point(|stretch| stretch.start < offset)
        };
        &self.stretches[count_before(range.start)..count_before(range.end)]
    }

    /// Whether the braces in this range hold a module's file that was filled in.
    pub(crate) fn holds_other_file(&self, braces: Range<usize>) -> bool {
        let before = self.stretches_in(0..braces.start).last();
        let Some(inside) = self.stretches_in(braces.clone()).first() else {
            return false;
        };
        // Deleting a `#[path]` at the start of a line takes that line's origin away.
        let is_after_other_file =
            before.is_none_or(|before| before.origin.file != inside.origin.file);
        let starts_file = inside.origin.line == 1 || is_after_other_file;
        starts_file && self.code[braces].starts_with("{\n")
    }

    /// The files that the lines came from.
    pub fn files(&self) -> Vec<String> {
        let files = BTreeSet::from_iter(self.stretches.iter().map(|stretch| &*stretch.origin.file));
        files.into_iter().map(str::to_owned).collect()
    }

    pub fn push(&mut self, text: impl Into<Text>) {
        let text: Text = text.into();
        self.push_part(&text, 0..text.code.len());
    }

    fn push_part(&mut self, text: &Text, part: Range<usize>) {
        for stretch in text.stretches_in(part.clone()) {
            self.stretches.push(Stretch {
                start: self.code.len() + stretch.start - part.start,
                origin: stretch.origin.clone(),
            });
        }
        self.code.push_str(&text.code[part]);
    }

    /// The ranges of the edits may overlap only if the edits are deletions.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Text {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut result = Text::default();
        let mut done = 0;
        for (range, replacement) in edits {
            result.push_part(self, done..range.start.max(done));
            // A line keeps its origin when its first characters are replaced.
            if !range.is_empty() && !replacement.code.is_empty() {
                if let [replaced, ..] = self.stretches_in(range.start..range.start + 1) {
                    result.stretches.push(Stretch {
                        start: result.code.len(),
                        origin: replaced.origin.clone(),
                    });
                }
            }
            result.push(replacement);
            done = range.end.max(done);
        }
        result.push_part(self, done..self.code.len());
        result
    }

    /// The edit that deletes `range`, and its lines too if nothing else is on them.
    pub fn deletion(&self, range: Range<usize>) -> Edit {
        let before = self.code[..range.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        if starts_line && self.code[range.end..].starts_with('\n') {
            return (before.len()..range.end + 1, Text::default());
        }
        (range, Text::default())
    }
}

fn line_starts(code: &str) -> impl Iterator<Item = usize> + '_ {
    std::iter::once(0).chain(code.match_indices('\n').map(|(at, _)| at + 1))
}
