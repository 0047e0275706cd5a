//! Source text that remembers, through every edit, which file and line each line came from.

use std::collections::BTreeSet;
use std::fmt;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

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
    /// Where each stretch of `code` starts, in order, and its origin. None spans two lines.
    stretches: Vec<(usize, Origin)>,
}

/// Replaces a range of bytes.
pub type Edit = (Range<usize>, Text);

impl From<&str> for Text {
    fn from(code: &str) -> Text {
        let (code, stretches) = (code.to_owned(), Vec::new());
        Text { code, stretches }
    }
}

impl From<String> for Text {
    fn from(code: String) -> Text {
        code.as_str().into()
    }
}

impl Text {
    /// Reads a file as rustc does. Origins name it relative to `root`, where they can.
    pub fn read(path: &Path, root: &Path) -> Result<Text> {
        let code = fs::read_to_string(path);
        let code = code.with_context(|| format!("cannot read {}", path.display()))?;
        let mut code = code.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        if !code.ends_with('\n') {
            code.push('\n');
        }
        let file: Arc<str> = path
            .strip_prefix(root)
            .unwrap_or(path)
            .to_string_lossy()
            .into();
        let origins = (1..).map(|line| Origin {
            file: file.clone(),
            line,
        });
        let stretches = line_starts(&code).zip(origins).collect();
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
        self.lines().nth(line.checked_sub(1)?)?.1
    }

    pub fn lines(&self) -> impl Iterator<Item = (&str, Option<&Origin>)> {
        let lines = self.code.split('\n').zip(line_starts(&self.code));
        lines.map(|(line, start)| {
            let stretch = self.stretches.partition_point(|&(at, _)| at < start);
            let on_line = self
                .stretches
                .get(stretch)
                .filter(|(at, _)| *at <= start + line.len());
            (line, on_line.map(|(_, origin)| origin))
        })
    }

    /// The files that the lines came from.
    pub fn files(&self) -> Vec<String> {
        let files = BTreeSet::from_iter(self.stretches.iter().map(|(_, origin)| &*origin.file));
        files.into_iter().map(str::to_owned).collect()
    }

    pub fn push(&mut self, text: impl Into<Text>) {
        let text: Text = text.into();
        self.push_part(&text, 0..text.code.len());
    }

    fn push_part(&mut self, text: &Text, part: Range<usize>) {
        let first = text.stretches.partition_point(|&(at, _)| at < part.start);
        let inside = text.stretches[first..].iter();
        for (at, origin) in inside.take_while(|(at, _)| *at < part.end) {
            let moved = self.code.len() + at - part.start;
            self.stretches.push((moved, origin.clone()));
        }
        self.code.push_str(&text.code[part]);
    }

    /// Only deletions may overlap.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Text {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut done) = (Text::default(), 0);
        for (range, replacement) in edits {
            result.push_part(self, done..range.start.max(done));
            let replaced = self
                .stretches
                .binary_search_by_key(&range.start, |&(at, _)| at);
            if let (Ok(stretch), false) =
                (replaced, range.is_empty() || replacement.code.is_empty())
            {
                let origin = self.stretches[stretch].1.clone();
                result.stretches.push((result.code.len(), origin));
            }
            result.push(replacement);
            done = range.end.max(done);
        }
        result.push_part(self, done..self.code.len());
        result
    }

    /// Deletes `range`, and its lines too if nothing else is on them.
    pub fn deletion(&self, range: Range<usize>) -> Edit {
        let before = self.code[..range.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        if starts_line && self.code[range.end..].starts_with('\n') {
            return (before.len()..range.end + 1, Text::default());
        }
        (range, Text::default())
    }
}

pub fn line_starts(code: &str) -> impl Iterator<Item = usize> + '_ {
    std::iter::once(0).chain(code.match_indices('\n').map(|(at, _)| at + 1))
}
