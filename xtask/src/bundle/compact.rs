//! Makes the inlined code smaller: tabs for its indentation, and no comments inside its items.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::TokenTree;

use super::paths::BUNDLED;
use super::syntax::{places, At};
use super::text::{line_starts, Edit, Text};

pub fn inlined_code(text: Text) -> Result<Text> {
    let tokens = text.tokens()?;
    let is_ours = |at: &At<'_>| at.module_keyword().is_some() && at.previous().is(BUNDLED);
    let Some(inlined) = places(&tokens).find(is_ours) else {
        return Ok(text);
    };
    let mut literals = Vec::new();
    long_literals(&inlined.content(), &mut literals);
    let inlined = inlined.range();
    let compact = |(start, line): (usize, &str)| -> Option<Edit> {
        let levels = line.bytes().take_while(|&byte| byte == b' ').count() / 4;
        if levels == 0
            || !inlined.contains(&start)
            || literals.iter().any(|literal| literal.contains(&start))
        {
            return None;
        }
        // With a star, the line might open or close a block comment around it.
        Some(
            match line.trim_start().starts_with("// ") && !line.contains('*') {
                true => (start..start + line.len(), Text::default()),
                false => (start..start + 4 * levels, "\t".repeat(levels).into()),
            },
        )
    };
    let lines = line_starts(&text.code).zip(text.code.split_inclusive('\n'));
    Ok(text.edited(lines.filter_map(compact).collect()))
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
