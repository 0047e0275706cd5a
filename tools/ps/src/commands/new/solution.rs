//! Creates a solution's file from the template.

use anyhow::Result;
use judge::facts::SITE;
use judge::text;

use crate::problem::Problem;
use crate::store;

/// The solver's own template, in the root.
const TEMPLATE_FILE: &str = "template.rs";
/// The template for a root that has none.
const PLAIN_TEMPLATE: &str = include_str!("template.rs.in");

pub fn create(problem: &Problem, title: &str) -> Result<()> {
    let heading = match problem.number {
        Some(number) => {
            let title = one_line(&format!("{number} {title}"));
            format!("{title}: {SITE}/problem/{number}")
        }
        None => one_line(&format!("{} {title}", problem.name)),
    };
    let mut content = format!("// {heading}\n\n").into_bytes();
    let own_template = problem.solution.workspace.root.join(TEMPLATE_FILE);
    if own_template.exists() {
        content.extend(text::read(&own_template)?);
    } else {
        content.extend(PLAIN_TEMPLATE.bytes());
    }
    store::create(&[(problem.source(), &content)])
}

/// Makes text safe in a `//` comment: no line breaks, and no direction marks, which rustc refuses.
pub fn one_line(text: &str) -> String {
    let is_break = |c: char| {
        let is_direction_mark = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        c.is_whitespace() || c.is_control() || is_direction_mark
    };
    let words = text.split(is_break).filter(|word| !word.is_empty());
    Vec::from_iter(words).join(" ")
}
