//! Rewrites what stands between the tokens of the inlined crates: no comments but licence notices,
//! tabs to indent, and no runs of blank lines. The credits above the crates stay.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::syntax::{places, At};
use super::text::{Edit, Text};
use super::{comments, paths};

pub fn inlined_code(text: &Text) -> Result<Text> {
    let tokens = text.tokens()?;
    let crates = paths::wrapper(&tokens).map(At::content).unwrap_or_default();
    let mut compactor = Compactor {
        code: &text.code,
        notices: HashSet::new(),
        edits: Vec::new(),
    };
    for body in places(&crates).filter(|at| at.group().is_some()) {
        compactor.notices.clear();
        compactor.group(body);
    }
    Ok(text.edited(compactor.edits))
}

struct Compactor<'a> {
    code: &'a str,
    /// Many crates have the same one in every file, and once is enough.
    notices: HashSet<&'a str>,
    edits: Vec<Edit>,
}

impl Compactor<'_> {
    fn group(&mut self, group: At<'_>) {
        let Range { start, end } = group.range();
        let mut done = start + 1;
        for at in places(&group.content()) {
            // The tokens of a doc comment all have its whole range.
            if at.range().start >= done {
                self.gap(done..at.range().start, at.index == 0, false);
                if at.group().is_some() {
                    self.group(at);
                }
            }
            done = done.max(at.range().end);
        }
        self.gap(done..end - 1, false, true);
    }

    fn gap(&mut self, range: Range<usize>, is_first: bool, is_last: bool) {
        let gap = &self.code[range.clone()];
        let Some((above, last_line)) = gap.rsplit_once('\n') else {
            return self
                .edits
                .extend(gap.contains('/').then(|| (range, " ".into())));
        };
        let has_blank_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
        let mut new = "\n".repeat(1 + usize::from(has_blank_line && !is_first && !is_last));
        for notice in comments::notices(gap) {
            if !is_last && self.notices.insert(notice) {
                new += &format!("{notice}\n");
            }
        }
        // In two edits, so that the line keeps its origin.
        let line_start = range.end - last_line.len();
        let indent = last_line
            .bytes()
            .take_while(|&byte| byte == b' ')
            .count()
            .div_ceil(4);
        self.edits.push((range.start..line_start, new.into()));
        let tabs = "\t".repeat(indent.max(usize::from(!last_line.is_empty())));
        self.edits.push((line_start..range.end, tabs.into()));
    }
}
