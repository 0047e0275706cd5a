//! Tells licence notices from the other comments between two tokens.

const NOTICE_MARKS: [&str; 5] = [
    "Copyright",
    "COPYRIGHT",
    "©",
    "SPDX-License",
    "Licensed under",
];

pub fn is_notice(comment: &str) -> bool {
    NOTICE_MARKS.iter().any(|mark| comment.contains(mark))
}

/// Those in `gap`, which holds only comments and white space, that start a line.
pub fn notices(gap: &str) -> Vec<&str> {
    let (mut notices, mut rest) = (Vec::new(), gap);
    while let Some((blanks, _)) = rest.split_once('/') {
        let (starts_line, comment) = (blanks.contains('\n'), &rest[blanks.len()..]);
        let length = match comment.starts_with("//") {
            true if starts_line => run_of_lines(comment),
            true => comment.find('\n').unwrap_or(comment.len()),
            false => block(comment),
        };
        notices.extend(Some(&comment[..length]).filter(|text| starts_line && is_notice(text)));
        rest = &comment[length..];
    }
    notices
}

/// How long the `//` lines at the start are, without the last line end.
fn run_of_lines(code: &str) -> usize {
    let lines = code
        .split('\n')
        .take_while(|line| line.trim_start().starts_with("//"));
    lines.map(|line| line.len() + 1).sum::<usize>() - 1
}

/// How long the `/* */` at the start is. They nest.
fn block(code: &str) -> usize {
    let (mut depth, mut end) = (1, "/*".len());
    while depth > 0 {
        match code.as_bytes()[end..] {
            [b'/', b'*', ..] => (depth, end) = (depth + 1, end + 2),
            [b'*', b'/', ..] => (depth, end) = (depth - 1, end + 2),
            _ => end += 1,
        }
    }
    end
}
