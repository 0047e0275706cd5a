//! Cuts a text to a number of a terminal's rows.
//!
//! A *listing* is a line that ends with a colon, and the lines that are indented below it: an input,
//! a diff, a program's stderr. The longest listing loses lines first. If that is not enough, the text
//! loses its end.

use console::{measure_text_width, truncate_str};
use judge::diff::{DIFF_HEADING, LINES_UP_TO_DIFFERENCE};

const GAP: &str = "...";

#[derive(Clone, Copy)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn with_rows(self, rows: usize) -> Size {
        Size { rows, ..self }
    }

    /// A long line takes several.
    pub fn rows_of(self, text: &str) -> usize {
        let rows_of_line = |line: &str| {
            // The terminal moves a tab on by up to eight columns.
            let width = measure_text_width(line) + 8 * line.matches('\t').count();
            width.div_ceil(self.columns.max(1)).max(1)
        };
        text.lines().map(rows_of_line).sum()
    }
}

/// A line, and the lines that it lists, if any.
struct Part<'a> {
    heading: &'a str,
    listed: Vec<&'a str>,
    shown: usize,
}

/// Cuts each listing to so many lines, and each of those to so many columns.
pub fn cut_listings(text: &str, room: Size) -> String {
    let mut parts = parts_of(text);
    for part in &mut parts {
        if part.shown > room.rows {
            // The gap takes a row too.
            part.shown = room.rows - 1;
        }
    }
    parts.iter().map(|part| part.text(room)).collect()
}

pub fn cut(text: &str, room: Size) -> String {
    let mut parts = parts_of(text);
    let joined = |parts: &[Part<'_>]| String::from_iter(parts.iter().map(|part| part.text(room)));
    while room.rows_of(&joined(&parts)) > room.rows {
        match parts.iter_mut().max_by_key(|part| part.spare_lines()) {
            Some(longest) if longest.spare_lines() > 0 => longest.shown -= 1,
            _ => break,
        }
    }
    let mut kept = String::new();
    for line in joined(&parts).split_inclusive('\n') {
        if room.rows_of(&kept) + room.rows_of(line) > room.rows {
            break;
        }
        kept += line;
    }
    kept
}

fn parts_of(text: &str) -> Vec<Part<'_>> {
    let mut parts: Vec<Part<'_>> = Vec::new();
    for line in text.lines() {
        match parts.last_mut() {
            Some(part) if part.lists(line) => {
                part.listed.push(line);
                part.shown += 1;
            }
            _ => parts.push(Part {
                heading: line,
                listed: Vec::new(),
                shown: 0,
            }),
        }
    }
    parts
}

impl Part<'_> {
    fn lists(&self, line: &str) -> bool {
        self.heading.ends_with(':') && line.starts_with(&self.indentation())
    }

    /// The indentation of the listed lines.
    fn indentation(&self) -> String {
        " ".repeat(self.heading.len() - self.heading.trim_start().len() + 2)
    }

    fn is_diff(&self) -> bool {
        self.heading.trim_start().starts_with(DIFF_HEADING)
    }

    fn spare_lines(&self) -> usize {
        if self.is_diff() {
            return self.shown.saturating_sub(LINES_UP_TO_DIFFERENCE);
        }
        self.shown
    }

    /// A diff keeps its start, and any other listing both of its ends.
    fn text(&self, room: Size) -> String {
        let hidden = self.listed.len() - self.shown;
        if self.shown == 0 && hidden > 0 {
            return format!("{} {GAP}\n", self.heading);
        }
        let mut before_gap = self.shown.div_ceil(2);
        if self.is_diff() {
            before_gap = self.shown;
        }
        let row = |line: &&str| format!("{}\n", truncate_str(line, room.columns, GAP));
        let mut text = format!("{}\n", self.heading);
        text.extend(self.listed[..before_gap].iter().map(row));
        if hidden > 0 {
            text += &format!("{}{GAP}\n", self.indentation());
        }
        text.extend(self.listed[before_gap + hidden..].iter().map(row));
        text
    }
}
