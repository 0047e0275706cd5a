//! Shows one input: what the solution did on it, and who printed what.

use judge::diff::{self, excerpt};
use judge::verdict::Code;

use super::candidate::Origin;
use super::rules::Vote;
use super::trial::Tried;
use crate::both_builds::indented;
use crate::collection::NAME;

pub fn of_finding(tried: &Tried) -> String {
    tried.report.text(&tried.title, &tried.case.input) + &indented(&witnesses(tried))
}

pub fn of_dispute(tried: &Tried) -> String {
    let below = excerpt("input", &tried.case.input) + &witnesses(tried);
    format!(
        "the references differ on {}\n{}",
        tried.title,
        indented(&below)
    )
}

fn witnesses(tried: &Tried) -> String {
    let was_asked = tried.votes.iter().any(|(said, _)| said.reference.is_some());
    if !was_asked {
        return String::new();
    }
    let output = &tried.report.run.stdout;
    let is_over_limit = matches!(tried.report.code(), Code::Tle | Code::Mle | Code::Ole);
    let mut heading = "the references".to_owned();
    let mut rows: Vec<(String, String)> = Vec::new();
    let mut line: usize = 0;
    if let (Some(answer), None) = (&tried.case.answer, &tried.report.run.failure) {
        line = diff::first_differing_line(answer, output);
        heading = "who printed what".to_owned();
        if line > 0 || answer.trim_ascii_end().contains(&b'\n') {
            heading += &format!(" in line {}", line + 1);
        }
        rows.push(("your solution".to_owned(), diff::line_of(output, line)));
    }
    for (said, vote) in &tried.votes {
        let words = match &said.answer {
            Some(_) if is_over_limit => said.story.clone(),
            Some(_) if *vote == Vote::Same => "the same as your solution".to_owned(),
            Some(answer) => diff::line_of(answer, line),
            None => said.story.clone(),
        };
        let name = match said.origin {
            Origin::Solver => format!("your {}", said.name),
            Origin::Collection => format!("{NAME}'s {}", said.name),
        };
        rows.push((name, words));
    }
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut text = format!("{heading}:\n");
    for (name, words) in rows {
        text += &format!("  {name:<width$}  {words}\n");
    }
    text
}
