//! Makes the inlined code smaller: tabs for its indentation, no comments, and no runs of blank
//! lines. The notices above the crates stay.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::TokenTree;

use super::paths;
use super::syntax::places;
use super::text::{line_starts, Edit, Text};

pub fn inlined_code(text: Text) -> Result<Text> {
    let tokens = text.tokens()?;
    let Some(wrapper) = paths::wrapper(&tokens) else {
        return Ok(text);
    };
    let (crates, mut literals) = (wrapper.content(), Vec::new());
    long_literals(&crates, &mut literals);
    let bodies = Vec::from_iter(
        places(&crates)
            .filter(|at| at.group().is_some())
            .map(|at| at.range()),
    );
    let (mut edits, mut wants_no_blank) = (Vec::<Edit>::new(), true);
    for (start, line) in line_starts(&text.code).zip(text.code.split_inclusive('\n')) {
        let is_in = |ranges: &[Range<usize>]| ranges.iter().any(|range| range.contains(&start));
        let (code, levels) = (
            line.trim(),
            line.bytes().take_while(|&byte| byte == b' ').count() / 4,
        );
        // The line might also open or close a block comment around it.
        let is_comment = (code == "//" || code.starts_with("// "))
            && !code.contains("*/")
            && !code.contains("/*");
        if is_in(&bodies) && !is_in(&literals) {
            let ends_block = code.is_empty() && text.code[start..].trim_start().starts_with('}');
            if is_comment || ends_block || code.is_empty() && wants_no_blank {
                edits.push((start..start + line.len(), Text::default()));
                continue;
            }
            edits.push((start..start + 4 * levels, "\t".repeat(levels).into()));
        }
        wants_no_blank = code.is_empty() || code.ends_with('{');
    }
    Ok(text.edited(edits))
}

/// Those of several lines, whose spaces are content.
fn long_literals(tokens: &[TokenTree], found: &mut Vec<Range<usize>>) {
    for at in places(tokens) {
        match at.token() {
            Some(TokenTree::Literal(literal)) if literal.to_string().contains('\n') => {
                found.push(at.range())
            }
            _ => long_literals(&at.content(), found),
        }
    }
}
