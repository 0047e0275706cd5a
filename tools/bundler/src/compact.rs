//! Rewrites what stands between the tokens of the inlined crates: each licence notice once, tabs
//! to indent, and no runs of blank lines. The credits above the crates stay.

use std::collections::HashSet;

use anyhow::Result;

use crate::comments::{self, Gap};
use crate::paths;
use crate::syntax::{places, At};
use crate::text::{Edit, Text};

pub fn inlined_code(text: &Text) -> Result<Text> {
    let tokens = text.tokens()?;
    let crates = paths::wrapper(&tokens).map(At::content).unwrap_or_default();
    let mut edits: Vec<Edit> = Vec::new();
    for body in places(&crates).filter(|at| at.group().is_some()) {
        let mut compactor = Compactor {
            code: &text.code,
            seen_notices: HashSet::new(),
            edits: &mut edits,
        };
        for gap in comments::gaps(&body.content(), body.inner_range()) {
            compactor.rewrite(&gap);
        }
    }
    Ok(text.edited(edits))
}

/// Works on one crate.
struct Compactor<'a> {
    code: &'a str,
    /// Many crates have the same notice in every file, and once is enough.
    seen_notices: HashSet<&'a str>,
    edits: &'a mut Vec<Edit>,
}

impl Compactor<'_> {
    fn rewrite(&mut self, gap: &Gap) {
        let range = gap.range.clone();
        let Some((above, last_line)) = self.code[range.clone()].rsplit_once('\n') else {
            if range.len() > 1 {
                self.edits.push((range, " ".into()));
            }
            return;
        };
        let mut lines = String::from("\n");
        let has_blank_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
        if has_blank_line && !gap.is_first && !gap.is_last {
            lines.push('\n');
        }
        // A notice before a closing bracket has no code left below it.
        if !gap.is_last {
            lines += &self.new_notices(gap);
        }
        // The last line is edited apart from the others, so that it keeps its origin.
        let line_start = range.end - last_line.len();
        self.edits.push((range.start..line_start, lines.into()));
        self.edits
            .push((line_start..range.end, as_tabs(last_line).into()));
    }

    fn new_notices(&mut self, gap: &Gap) -> String {
        let mut notices = String::new();
        for comment in comments::comments_in(gap, self.code) {
            let text = &self.code[comment.range];
            if comment.is_notice && self.seen_notices.insert(text) {
                notices += &format!("{text}\n");
            }
        }
        notices
    }
}

/// One tab for four spaces, and at least one for any indent.
fn as_tabs(indent: &str) -> String {
    if indent.is_empty() {
        return String::new();
    }
    let spaces = indent.bytes().take_while(|&byte| byte == b' ').count();
    "\t".repeat(spaces.div_ceil(4).max(1))
}
