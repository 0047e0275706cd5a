//! Finds the comments between tokens, and tells licence notices from the others.

use std::ops::Range;

use proc_macro2::TokenTree;

use crate::syntax::{places, At};
use crate::text::{Edit, Text};

const NOTICE_MARKS: [&str; 5] = [
    "Copyright",
    "COPYRIGHT",
    "©",
    "SPDX-License",
    "Licensed under",
];

/// What stands between two tokens: white space, and comments other than documentation.
pub struct Gap {
    pub range: Range<usize>,
    /// Whether it follows an opening bracket.
    pub is_first: bool,
    /// Whether a closing bracket follows it.
    pub is_last: bool,
}

/// A `/* */`, or a `//` with the `//` lines straight below it.
pub struct Comment {
    pub range: Range<usize>,
    pub is_notice: bool,
}

pub fn has_notice_mark(comment: &str) -> bool {
    NOTICE_MARKS.iter().any(|mark| comment.contains(mark))
}

/// The edits that remove every comment but the notices. They have to be made before any code is
/// cut: a cut may bring a comment next to a notice, and it would then pass for part of that notice.
pub fn removals(text: &Text, tokens: &[TokenTree]) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    let mut found: Vec<Gap> = Vec::new();
    // Looking at every token took 15% of the time of bundling, so groups without a slash are passed over.
    let may_hold_comment = |group: At<'_>| text.code[group.range()].contains('/');
    collect_gaps(tokens, 0..text.code.len(), &may_hold_comment, &mut found);
    for gap in found {
        for comment in comments_in(&gap, &text.code) {
            if comment.is_notice {
                continue;
            }
            if comment.range == gap.range {
                // This comment is all that keeps two tokens apart.
                edits.push((comment.range, " ".into()));
            } else {
                edits.push(text.deletion(comment.range));
            }
        }
    }
    edits
}

/// The gaps at every depth, in order. `range` is the text that holds the tokens.
pub fn gaps(tokens: &[TokenTree], range: Range<usize>) -> Vec<Gap> {
    let mut found: Vec<Gap> = Vec::new();
    collect_gaps(tokens, range, &|_| true, &mut found);
    found
}

fn collect_gaps(
    tokens: &[TokenTree],
    range: Range<usize>,
    enters: &dyn Fn(At<'_>) -> bool,
    found: &mut Vec<Gap>,
) {
    let mut done = range.start;
    for at in places(tokens) {
        let token = at.range();
        // A doc comment is several tokens, and each has the range of the whole comment.
        if token.start < done {
            continue;
        }
        if token.start > done {
            found.push(Gap {
                range: done..token.start,
                is_first: at.index == 0,
                is_last: false,
            });
        }
        if at.group().is_some() && enters(at) {
            collect_gaps(&at.content(), at.inner_range(), enters, found);
        }
        done = token.end;
    }
    found.push(Gap {
        range: done..range.end,
        is_first: false,
        is_last: true,
    });
}

/// Only a comment that starts a line can be a notice.
pub fn comments_in(gap: &Gap, code: &str) -> Vec<Comment> {
    let mut comments: Vec<Comment> = Vec::new();
    let mut done = gap.range.start;
    while let Some((blanks, _)) = code[done..gap.range.end].split_once('/') {
        let start = done + blanks.len();
        let starts_line = done == 0 || blanks.contains('\n');
        let rest = &code[start..gap.range.end];
        let length = if rest.starts_with("/*") {
            length_of_block(rest)
        } else if starts_line {
            length_of_lines(rest)
        } else {
            rest.find('\n').unwrap_or(rest.len())
        };
        done = start + length;
        comments.push(Comment {
            range: start..done,
            is_notice: starts_line && has_notice_mark(&rest[..length]),
        });
    }
    comments
}

/// How long the `//` lines at the start of `code` are, without the last line end.
fn length_of_lines(code: &str) -> usize {
    let lines = code.split('\n');
    let comments = lines.take_while(|line| line.trim_start().starts_with("//"));
    comments.map(|line| line.len() + 1).sum::<usize>() - 1
}

/// How long the `/* */` at the start of `code` is. Such comments nest.
fn length_of_block(code: &str) -> usize {
    let mut depth = 1;
    let mut end = "/*".len();
    while depth > 0 {
        let rest = &code.as_bytes()[end..];
        if rest.starts_with(b"/*") {
            depth += 1;
            end += 2;
        } else if rest.starts_with(b"*/") {
            depth -= 1;
            end += 2;
        } else {
            end += 1;
        }
    }
    end
}
