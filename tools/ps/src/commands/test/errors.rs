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
    let Some(error): Option<&CompileError> = error.downcast_ref() else {
        if screen.is_bounded() {
            screen.first_failure(&Outcome::text_of(error), 0);
        } else {
            Outcome::of_error(error);
        }
        screen.finish(&format!("{name}: no verdict"), problem);
        return Outcome::WrongUse;
    };
    let heading = format!("{} {name}: ", label(Code::Ce));
    match error.errors.split_first() {
        Some((first, later)) if screen.is_bounded() => {
            let first = format!("{heading}{}\n{}\n", error.message, first.trim_end());
            show_in_short(&first, &error.advice, later, screen);
        }
        _ => screen.first_failure(&format!("{heading}{error}\n"), 0),
    }
    let verdict = format!("{name}: it does not compile: {}", coloured(Code::Ce));
    screen.finish(&verdict, problem);
    Outcome::Failed
}

/// The first error comes in full, then our advice, and then a line for each later error.
fn show_in_short(first: &str, advice: &str, later: &[String], screen: &mut Screen) {
    screen.first_failure(first, 2 * advice.lines().count() + later.len());
    screen.remark(Rank::OnFirstFailure, advice);
    for error in later {
        let message = error.lines().next().unwrap_or_default();
        let place = messages::first_place(error).map_or(String::new(), |at| format!("{at}: "));
        screen.remark(Rank::LaterFailure, &format!("{place}{message}\n"));
        screen.leave_out();
    }
}
