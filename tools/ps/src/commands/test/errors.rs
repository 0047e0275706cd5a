//! Shows an error in place of a solution's verdicts.

use anyhow::Error;
use judge::rustc::CompileError;
use judge::verdict::Code;

use crate::both_builds::{coloured, label};
use crate::build::messages;
use crate::commands::Outcome;
use crate::problem::Problem;
use crate::screen::{Rank, Screen};

pub fn show(error: &Error, problem: &Problem, screen: &mut Screen) -> Outcome {
    let name = &problem.name;
    if !error.is::<CompileError>() {
        if screen.is_bounded() {
            screen.first_failure(&Outcome::text_of(error), 0);
        } else {
            Outcome::of_error(error);
        }
        screen.finish(&format!("{name}: no verdict"), problem);
        return Outcome::WrongUse;
    }
    let text = format!("{} {name}: {error}\n", label(Code::Ce));
    if screen.is_bounded() {
        show_first_of(&text, screen);
    } else {
        screen.first_failure(&text, 0);
    }
    let verdict = format!("{name}: it does not compile: {}", coloured(Code::Ce));
    screen.finish(&verdict, problem);
    Outcome::Failed
}

/// The first error comes in full, then our hints, and then a line for each later error.
fn show_first_of(text: &str, screen: &mut Screen) {
    let mut errors: Vec<String> = vec![String::new()];
    let mut hints = String::new();
    for line in text.split_inclusive('\n') {
        if line.starts_with("hint: ") {
            hints += line;
            continue;
        }
        if line.starts_with("error") {
            errors.push(String::new());
        }
        errors.last_mut().expect("there is a first").push_str(line);
    }
    // Before the first error stands our heading.
    let later = errors.split_off(errors.len().min(2));
    let first = format!("{}\n", errors.concat().trim_end());
    screen.first_failure(&first, 2 * hints.lines().count() + later.len());
    screen.remark(Rank::OnFirstFailure, &hints);
    for error in later {
        let message = error.lines().next().unwrap_or_default();
        let place = messages::first_place(&error).map_or(String::new(), |at| format!("{at}: "));
        screen.remark(Rank::LaterFailure, &format!("{place}{message}\n"));
        screen.leave_out();
    }
}
