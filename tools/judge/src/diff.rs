//! Short views of texts of any size, and of their differences.

use anstyle::{AnsiColor, Style};

use crate::text::INVISIBLE;

const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 160;
const CONTEXT_LINES: usize = 2;

/// Both ends of `text`, indented under a heading; nothing for an empty text.
pub fn excerpt(heading: &str, text: &[u8]) -> String {
    if text.is_empty() {
        return String::new();
    }
    let hidden = lines(text).count().saturating_sub(MOST_LINES);
    let indented = |line: &[u8]| format!("  {}\n", printable(line, 0));
    let mut lines = lines(text);
    let mut view = format!("{heading}:\n");
    view.extend(lines.by_ref().take(MOST_LINES / 2).map(indented));
    if hidden > 0 {
        view += &format!("  ... {hidden} more lines\n");
    }
    view.extend(lines.skip(hidden).map(indented));
    view
}

/// Line n against line n, from the first difference on, with white space made visible and ANSI
/// colours.
pub fn between(answer: &[u8], output: &[u8]) -> String {
    let is_right = |&(right, given): &(Option<&[u8]>, Option<&[u8]>)| {
        right.map(unpadded) == given.map(unpadded)
    };
    let equal_lines = pairs(answer, output).take_while(is_right).count();
    let equal_bytes = match pairs(answer, output).nth(equal_lines) {
        Some((Some(right), Some(given))) => {
            right.iter().zip(given).take_while(|(a, b)| a == b).count()
        }
        _ => 0,
    };
    let first_line = equal_lines.saturating_sub(CONTEXT_LINES);
    let first_column = match equal_bytes {
        near if near < MOST_COLUMNS => 0,
        far => far - MOST_COLUMNS / 2,
    };
    let shown = |sign: char, style: Style, line: Option<&[u8]>| {
        let line = printable(line?, first_column)
            .replace(' ', "·")
            .replace('\t', "→");
        Some(format!("  {style}{sign} {line}↵{style:#}\n"))
    };
    let mut view = format!("diff from line {} (- expected, + found):\n", first_line + 1);
    for pair in pairs(answer, output).skip(first_line) {
        if view.lines().count() > MOST_LINES {
            return view + "  ...\n";
        } else if is_right(&pair) {
            view.extend(shown(' ', Style::new(), pair.0));
        } else {
            view.extend(shown('-', AnsiColor::Red.on_default(), pair.0));
            view.extend(shown('+', AnsiColor::Green.on_default(), pair.1));
        }
    }
    view
}

/// Without the white space at the very end.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| {
        line.strip_suffix(b"\r\n")
            .or(line.strip_suffix(b"\n"))
            .unwrap_or(line)
    })
}

fn pairs<'a>(
    a: &'a [u8],
    b: &'a [u8],
) -> impl Iterator<Item = (Option<&'a [u8]>, Option<&'a [u8]>)> {
    let (mut a, mut b) = (lines(a), lines(b));
    std::iter::repeat_with(move || (a.next(), b.next())).take_while(|pair| *pair != (None, None))
}

/// One space at a line's end does not count.
fn unpadded(line: &[u8]) -> &[u8] {
    line.strip_suffix(b" ").unwrap_or(line)
}

/// Part of a line, with nothing in it that would steer the terminal.
fn printable(line: &[u8], from: usize) -> String {
    let from = if from < line.len() { from } else { 0 };
    let to = line.len().min(from + MOST_COLUMNS);
    let mut view = String::from(if from > 0 { "..." } else { "" });
    for c in String::from_utf8_lossy(&line[from..to]).chars() {
        let is_unseen = c.is_control() || c.is_whitespace() || INVISIBLE.contains(&c);
        if is_unseen && c != ' ' && c != '\t' {
            view.extend(c.escape_default());
        } else {
            view.push(c);
        }
    }
    view + if to < line.len() { "..." } else { "" }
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
