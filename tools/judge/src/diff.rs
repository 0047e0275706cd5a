//! Short views of texts of any size, and of their differences.

use anstyle::{AnsiColor, Style};

use crate::text::{self, INVISIBLE};

const MOST_LINES: usize = 20;
/// This many hold the largest picture of a map.
const MOST_LINES_OF_STDERR: usize = 40;
const MOST_COLUMNS: usize = 160;
/// With its margins, such a row of a diff fits a terminal of 80 columns.
const MOST_COLUMNS_OF_DIFF: usize = 64;
const CONTEXT_LINES: usize = 2;
/// How the first line of a diff starts, and how many of the next may be needed to see a difference.
pub const DIFF_HEADING: &str = "diff from line";
pub const LINES_UP_TO_DIFFERENCE: usize = CONTEXT_LINES + 2;

/// Shows both ends of `text`, indented under a heading. An empty text shows as nothing.
pub fn excerpt(heading: &str, text: &[u8]) -> String {
    both_ends(heading, text, MOST_LINES)
}

/// An [`excerpt`] with more room.
pub fn excerpt_of_stderr(heading: &str, text: &[u8]) -> String {
    both_ends(heading, text, MOST_LINES_OF_STDERR)
}

fn both_ends(heading: &str, text: &[u8], most_lines: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let hidden = lines(text).count().saturating_sub(most_lines);
    let indented = |line: &[u8]| format!("  {}\n", printable(line, 0, MOST_COLUMNS));
    let mut lines = lines(text);
    let mut view = format!("{heading}:\n");
    view.extend(lines.by_ref().take(most_lines / 2).map(indented));
    if hidden > 0 {
        view += &format!("  ... {hidden} more lines\n");
    }
    view.extend(lines.skip(hidden).map(indented));
    view
}

/// The lines of the two texts with the same number. A text that has ended has `None`.
struct Pair<'a> {
    expected: Option<&'a [u8]>,
    found: Option<&'a [u8]>,
}

impl Pair<'_> {
    fn agrees(&self) -> bool {
        self.expected.map(without_last_space) == self.found.map(without_last_space)
    }

    /// The first byte to show, so that the difference in a long line is in view.
    fn first_column(&self) -> usize {
        let expected = self.expected.unwrap_or_default().iter();
        let bytes = expected.zip(self.found.unwrap_or_default());
        let equal_bytes = bytes
            .take_while(|(expected, found)| expected == found)
            .count();
        if equal_bytes < MOST_COLUMNS_OF_DIFF * 3 / 4 {
            return 0;
        }
        equal_bytes - MOST_COLUMNS_OF_DIFF / 2
    }
}

/// Shows line n against line n, from the first difference on, with white space made visible and
/// with ANSI colours.
pub fn between(answer: &[u8], output: &[u8]) -> String {
    let equal_lines = first_differing_line(answer, output);
    let first_line = equal_lines.saturating_sub(CONTEXT_LINES);
    let first_difference = pairs(answer, output).nth(equal_lines);
    let column = first_difference.map_or(0, |pair| pair.first_column());
    let mut view = format!("{DIFF_HEADING} {} (- expected, + found):\n", first_line + 1);
    for pair in pairs(answer, output).skip(first_line) {
        if view.lines().count() > MOST_LINES {
            return view + "  ...\n";
        }
        if pair.agrees() {
            view += &row(' ', Style::new(), pair.expected, column);
        } else {
            view += &row('-', AnsiColor::Red.on_default(), pair.expected, column);
            view += &row('+', AnsiColor::Green.on_default(), pair.found, column);
        }
    }
    view
}

/// Lines count from 0.
pub fn first_differing_line(answer: &[u8], output: &[u8]) -> usize {
    pairs(answer, output).take_while(Pair::agrees).count()
}

/// Each pair of lines that differ, the answer's first. Of long lines, the part round the difference is given.
pub fn differing_lines<'a>(
    answer: &'a [u8],
    output: &'a [u8],
) -> impl Iterator<Item = (String, String)> + 'a {
    let differing = pairs(answer, output).filter(|pair| !pair.agrees());
    differing.map(|pair| {
        let part = |line: Option<&[u8]>| {
            printable(
                line.unwrap_or_default(),
                pair.first_column(),
                MOST_COLUMNS_OF_DIFF,
            )
        };
        (part(pair.expected), part(pair.found))
    })
}

/// The start of a line, for a table.
pub fn line_of(text: &[u8], index: usize) -> String {
    match lines(text).nth(index) {
        Some(line) => printable(line, 0, MOST_COLUMNS_OF_DIFF / 2),
        None => "(nothing)".to_owned(),
    }
}

fn row(sign: char, style: Style, line: Option<&[u8]>, column: usize) -> String {
    let Some(line) = line else {
        return String::new();
    };
    let line = printable(line, column, MOST_COLUMNS_OF_DIFF)
        .replace(' ', "·")
        .replace('\t', "→");
    format!("  {style}{sign} {line}↵{style:#}\n")
}

/// The lines without their ends, and without the white space at the very end of the text.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| {
        let without_end = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"));
        without_end.unwrap_or(line)
    })
}

fn pairs<'a>(answer: &'a [u8], output: &'a [u8]) -> impl Iterator<Item = Pair<'a>> {
    let mut expected = lines(answer);
    let mut found = lines(output);
    let pairs = std::iter::repeat_with(move || Pair {
        expected: expected.next(),
        found: found.next(),
    });
    pairs.take_while(|pair| pair.expected.is_some() || pair.found.is_some())
}

/// The judge overlooks one space at the end of a line.
fn without_last_space(line: &[u8]) -> &[u8] {
    line.strip_suffix(b" ").unwrap_or(line)
}

/// Part of a line from the byte `column` on, with nothing in it that would steer the terminal.
pub(crate) fn printable(line: &[u8], column: usize, most_bytes: usize) -> String {
    let mut start = 0;
    if column < line.len() {
        start = character_start(line, column);
    }
    let end = character_start(line, start + most_bytes);
    let mut view = String::new();
    if start > 0 {
        view += "...";
    }
    for c in String::from_utf8_lossy(&line[start..end]).chars() {
        let is_unseen = c.is_control() || c.is_whitespace() || INVISIBLE.contains(&c);
        if is_unseen && c != ' ' && c != '\t' {
            view.extend(c.escape_default());
        } else {
            view.push(c);
        }
    }
    if end < line.len() {
        view += "...";
    }
    view
}

/// Moves `index` back to the first byte of its character, or to the end of the line.
fn character_start(line: &[u8], index: usize) -> usize {
    if index >= line.len() {
        return line.len();
    }
    // A character has at most four bytes.
    let mut candidates = (index.saturating_sub(3)..=index).rev();
    let start = candidates.find(|&at| text::starts_character(line[at]));
    start.unwrap_or(index)
}

#[test]
fn a_long_line_is_cut_between_characters() {
    for shift in ["", "a", "ab"] {
        let common = format!("{shift}{}", "가".repeat(200));
        let answer = format!("{common}나{common}");
        let output = format!("{common}다{common}");
        let view = between(answer.as_bytes(), output.as_bytes()) + &excerpt("", answer.as_bytes());
        assert!(view.contains("...가") && view.contains("가다"), "{view}");
        assert!(!view.contains('\u{FFFD}'), "{view}");
    }
}

#[test]
fn a_difference_far_into_a_long_output_is_shown() {
    let common = "7\n".repeat(5000) + &"1 ".repeat(5000);
    let (answer, output) = (format!("{common}right"), format!("{common}\twrong"));
    let view = between(answer.as_bytes(), output.as_bytes());
    assert!(view.starts_with("diff from line 4999"), "{view}");
    assert!(view.contains("1·right↵") && view.contains("1·→wrong↵"));
    assert!(view.len() < 1000);
}

#[test]
fn line_n_stands_against_line_n() {
    let view = between(b"YES\nNO\nYES\nNO\nend", b"NO\nYES\nNO\nYES\nend \nmore");
    let plain = anstream::adapter::strip_str(&view).to_string();
    let signs = String::from_iter(plain.lines().skip(1).map(|line| &line[2..3]));
    assert_eq!(signs, "-+-+-+-+ +");
}
