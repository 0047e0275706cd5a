//! `cargo ps stress`
//!
//! Each file uses only those below it.
//!
//! | file | job |
//! |---|---|
//! | `save` | saves a counterexample |
//! | `hunt`, `progress` | try inputs until one fails, and show how that goes |
//! | `trial` | decides what one input shows |
//! | `witnesses` | confirm the inputs and the answers of testcase-ac |
//! | `plan` | joins the two sources of helpers, and builds those that come first |
//! | `answers`, `inputs` | make the two halves of a case |
//! | `validator` | says whether an input is legal |
//! | `side_by_side` | builds helpers |
//! | `choice`, `args` | which programs, seeds and sizes are used |

mod answers;
mod args;
mod choice;
mod hunt;
mod inputs;
mod plan;
mod progress;
mod save;
mod side_by_side;
mod trial;
mod validator;
mod witnesses;

use anstream::{print, println};
use anyhow::{bail, Result};
use judge::compilers::Compilers;
use judge::judging::Judge;
use judge::settings::Settings;
use judge::sources::Sources;
use judge::verdict::Code;

use super::Outcome;
use crate::both_builds::BothBuilds;
use crate::build::Builder;
use crate::problem::Finder;
use answers::{Answers, Exam};
pub use args::Args;
use choice::{Choice, Chosen};
use hunt::{Hunt, Tally};
use inputs::Input;
use plan::Plan;
use trial::{Trials, Tried};
use validator::Validator;
use witnesses::Witnesses;

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    let sources = Sources::default();
    let plan = Plan::new(problem, &args, &sources)?;
    let mut builder = Builder::new(&plan.problem, &sources)?;
    if let Some(entry) = &plan.entry {
        builder.add_foreign_folder(entry.folder());
    }
    let compilers = builder.compilers();
    let validator = Validator::new(plan.choice.validator.as_ref(), &compilers);
    let built = plan.build(&args, &builder, &compilers)?;
    let exam = Exam {
        compilers: &compilers,
        judge: &built.judge,
        samples: &plan.samples,
        validator: &validator,
    };
    let answers = Answers::new(&plan.choice.references, built.first_reference, &exam)?;

    let mut hunt = Hunt {
        generators: &built.generators,
        answers: &answers,
        trials: Trials {
            builds: BothBuilds::new(&builder, &built.program, &built.judge)?,
            witnesses: Witnesses::new(exam, &answers.others),
            lacks_checker: plan.lacks_checker,
        },
        tally: Tally::default(),
    };
    let failure = first_failure(&mut hunt, &plan.choice, &args, &compilers)?;
    builder.ensure_sources_are_as_saved()?;

    match &failure {
        Some(failure) => show_failure(failure, &plan.settings),
        None => conclude_without_failure(&hunt)?,
    }
    // Without a reference, a failure may still have its answer from a file.
    let has_answer = failure
        .as_ref()
        .is_some_and(|failure| failure.author.is_some());
    if answers.reference.is_some() || !has_answer {
        println!("{}", what_was_compared(&answers, &built.judge));
    }
    for advice in &plan.choice.advice {
        println!("{advice}");
    }
    let Some(failure) = failure else {
        return Ok(Outcome::Success);
    };
    save::counterexample(&failure, &plan.problem, &plan.settings, plan.entry.as_ref())?;
    Ok(Outcome::Failed)
}

fn show_failure(failure: &Tried, settings: &Settings) {
    print!("{}", failure.text());
    let guesses = settings.guesses();
    if matches!(failure.report.code(), Code::Tle | Code::Mle) && !guesses.is_empty() {
        println!(
            "note: this verdict is under a guessed limit of {}",
            guesses.join(" and ")
        );
    }
}

/// The solver's large inputs come first. The collection's come last, since a small counterexample
/// is found sooner and says more.
fn first_failure(
    hunt: &mut Hunt<'_>,
    choice: &Choice,
    args: &Args,
    compilers: &Compilers<'_>,
) -> Result<Option<Tried>> {
    if choice.has_no_input {
        return hunt.failure_on(Input::empty(), true);
    }
    let (strangers, own): (Vec<&Chosen>, Vec<&Chosen>) = choice
        .singles
        .iter()
        .partition(|single| single.is_strangers);
    if let Some(failure) = hunt.failure_among_singles(&own, compilers)? {
        return Ok(Some(failure));
    }
    for sample in &choice.stored_inputs {
        if let Some(failure) = hunt.failure_on(Input::stored(sample)?, false)? {
            return Ok(Some(hunt.shortened(failure, args.round(0))));
        }
    }
    if !hunt.generators.is_empty() {
        if let Some(failure) = hunt.failure_among_rounds(args)? {
            return Ok(Some(failure));
        }
    }
    hunt.failure_among_singles(&strangers, compilers)
}

/// Fails if the runs do not show that the solution is right on them.
fn conclude_without_failure(hunt: &Hunt<'_>) -> Result<()> {
    let Tally {
        passed,
        illegal,
        disputed,
    } = &hunt.tally;
    if disputed.count > 0 {
        bail!(
            "nothing saved, since no difference could be confirmed ({} seen). The first: {}",
            disputed.count,
            disputed.first
        );
    }
    if illegal.count > *passed {
        bail!(
            "nothing saved, since most inputs could not be used. The first: {}",
            illegal.first
        );
    }
    if illegal.count > 0 {
        let first = illegal.first.trim_end();
        println!(
            "note: some inputs could not be used ({}). The first: {first}",
            illegal.count
        );
    }
    if hunt.generators.is_empty() {
        println!("no failure on the fixed inputs ({passed} tried)");
    }
    Ok(())
}

fn what_was_compared(answers: &Answers, judge: &Judge) -> String {
    let nothing = "compared nothing: without a reference, only panics and time-outs are looked for";
    let reference = answers.reference.as_ref().map(|reference| &reference.name);
    match (reference, judge.helper_name()) {
        (Some(reference), None) => format!("compared with {reference}"),
        (Some(reference), Some(checker)) => format!("compared with {reference}, by {checker}"),
        (None, Some(interactor)) if judge.settings.interactor.is_some() => {
            format!("each run was judged by {interactor}")
        }
        (None, Some(checker)) => format!("{nothing}, and {checker} is not run"),
        (None, None) => nothing.to_owned(),
    }
}
