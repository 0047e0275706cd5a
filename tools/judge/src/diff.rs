//! Short views of texts of any size, and of their differences.

use anstyle::{AnsiColor, Style};
use similar::{capture_diff_slices, Algorithm, ChangeTag};

use crate::text::{significant_lines, INVISIBLE};

const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 160;
const CONTEXT_LINES: usize = 2;

/// Both ends of `text`, indented under a heading; nothing for an empty text.
pub fn excerpt(heading: &str, text: &[u8]) -> String {
    if text.is_empty() {
        return String::new();
    }
    let hidden = significant_lines(text).count().saturating_sub(MOST_LINES);
    let indented = |line: &[u8]| format!("  {}\n", printable(line, 0));
    let mut lines = significant_lines(text);
    let mut view = format!("{heading}:\n");
    view.extend(lines.by_ref().take(MOST_LINES / 2).map(indented));
    if hidden > 0 {
        view += &format!("  ... {hidden} more lines\n");
    }
    view.extend(lines.skip(hidden).map(indented));
    view
}

/// A diff from the first difference on, with white space made visible and ANSI colours.
pub fn between(answer: &[u8], output: &[u8]) -> String {
    let pairs = || significant_lines(answer).zip(significant_lines(output));
    let equal_lines = pairs().take_while(|(right, given)| right == given).count();
    let equal_bytes = pairs().nth(equal_lines).map_or(0, |(right, given)| {
        right.iter().zip(given).take_while(|(a, b)| a == b).count()
    });
    let first_line = equal_lines.saturating_sub(CONTEXT_LINES);
    let first_column = match equal_bytes {
        near if near < MOST_COLUMNS => 0,
        far => far - MOST_COLUMNS / 2,
    };
    let window = |text: &[u8]| -> Vec<Vec<u8>> {
        let lines = significant_lines(text).skip(first_line);
        let lines = lines.take(if text.is_empty() { 0 } else { 10 * MOST_LINES });
        lines.map(<[u8]>::to_vec).collect()
    };
    let (right, given) = (window(answer), window(output));

    let mut view = format!("diff from line {} (- expected, + found):\n", first_line + 1);
    for operation in capture_diff_slices(Algorithm::Myers, &right, &given) {
        // Each side of a change gets its own few lines, so that neither crowds out the other.
        for (tag, sign, style) in [
            (ChangeTag::Equal, ' ', Style::new()),
            (ChangeTag::Delete, '-', AnsiColor::Red.on_default()),
            (ChangeTag::Insert, '+', AnsiColor::Green.on_default()),
        ] {
            let changes = operation.iter_changes(&right, &given);
            let mut changes = changes.filter(|change| change.tag() == tag);
            for change in changes.by_ref().take(MOST_LINES / 4) {
                let line = printable(&change.value(), first_column);
                let line = line.replace(' ', "·").replace('\t', "→");
                view += &format!("  {style}{sign} {line}↵{style:#}\n");
            }
            if changes.next().is_some() {
                view += &format!("  {sign} ...\n");
            }
        }
        if view.lines().count() > MOST_LINES {
            return view + "  ...\n";
        }
    }
    view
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
