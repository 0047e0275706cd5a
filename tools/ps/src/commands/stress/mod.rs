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
//! | `answers`, `inputs` | make the two halves of a case |
//! | `side_by_side` | builds helpers |
//! | `choice`, `args` | which programs, seeds and sizes are used |

mod answers;
mod args;
mod choice;
mod hunt;
mod inputs;
mod progress;
mod save;
mod side_by_side;
mod trial;
mod witnesses;

use std::thread;

use anstream::{print, println};
use anyhow::{bail, Result};
use judge::compilers::Compilers;
use judge::judging::Judge;
use judge::samples::Sample;
use judge::settings::Settings;
use judge::sources::Sources;

use super::Outcome;
use crate::both_builds::BothBuilds;
use crate::build::{Builder, Program};
use crate::collection::{self, Entry};
use crate::problem::{Finder, Problem};
use answers::Answers;
pub use args::Args;
use choice::Choice;
use hunt::{Hunt, Tally};
use inputs::{Generators, Input};
use side_by_side::{finished, start_building};
use trial::{Trials, Tried};
use witnesses::Witnesses;

/// Everything that has to be built before the first run.
struct Built {
    program: Program,
    judge: Judge,
    generators: Generators,
    answers: Answers,
}

/// What the solver has, with what testcase-ac adds.
struct Plan {
    problem: Problem,
    entry: Option<Entry>,
    settings: Settings,
    choice: Choice,
    /// The samples that a reference has to pass.
    samples: Vec<Sample>,
    /// Whether several answers are right, and nothing can judge them.
    lacks_checker: bool,
}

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
    let built = plan.build(&args, &builder, &compilers)?;

    let witnesses = Witnesses {
        chosen_validator: plan.choice.validator.as_ref(),
        chosen_references: &built.answers.others,
        compilers: &compilers,
        judge: &built.judge,
        samples: &plan.samples,
        built: None,
    };
    let mut hunt = Hunt {
        generators: &built.generators,
        answers: &built.answers,
        trials: Trials {
            builds: BothBuilds::new(&builder, &built.program, &built.judge)?,
            witnesses,
            lacks_checker: plan.lacks_checker,
        },
        tally: Tally::default(),
    };
    let failure = first_failure(&mut hunt, &plan.choice, &args, &compilers)?;
    builder.ensure_sources_are_as_saved()?;

    let Some(failure) = failure else {
        return conclude_without_failure(&hunt.tally, &plan.choice, &built);
    };
    print!("{}", failure.text());
    println!("{}", what_was_compared(&built));
    save::counterexample(&failure, &plan.problem, &plan.settings, plan.entry.as_ref())?;
    Ok(Outcome::Failed)
}

impl Plan {
    fn new(problem: Problem, args: &Args, sources: &Sources) -> Result<Plan> {
        let own_settings = problem.settings(sources)?;
        let mut settings = own_settings.clone();
        let mut samples = problem.samples(&[])?;
        let mut lacks_checker = false;
        let entry = match problem.number {
            Some(number) => collection::entry(number)?,
            None => None,
        };
        if let Some(entry) = &entry {
            settings.fill_from(entry.folder())?;
            samples.extend(entry.samples()?);
            lacks_checker =
                entry.metadata()?.is_special_judge && !settings.allows_several_answers();
        }
        let choice = Choice::new(args, &problem, entry.as_ref(), &settings)?;
        println!("{}", choice.line(&own_settings, &settings));
        Ok(Plan {
            problem,
            entry,
            settings,
            choice,
            samples,
            lacks_checker,
        })
    }

    fn build(&self, args: &Args, builder: &Builder, compilers: &Compilers<'_>) -> Result<Built> {
        let choice = &self.choice;
        thread::scope(|scope| {
            let generators = start_building(scope, &choice.generators, compilers);
            let reference = start_building(scope, choice.references.first(), compilers);
            let judge = side_by_side::start(scope, || Judge::new(self.settings.clone(), compilers));
            let program = builder.solution(self.problem.source(), args.checks.are_wanted())?;
            let judge = judge.join().expect("no panic")?;
            let generators = Generators::new(&choice.generators, finished(generators), args)?;
            let reference = finished(reference).pop();
            let answers = Answers::new(
                &choice.references,
                reference,
                &judge,
                &self.samples,
                compilers,
            )?;
            Ok(Built {
                program,
                judge,
                generators,
                answers,
            })
        })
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
    let among_singles = |hunt: &mut Hunt<'_>, are_strangers: bool| -> Result<Option<Tried>> {
        for single in choice
            .singles
            .iter()
            .filter(|single| single.is_strangers == are_strangers)
        {
            let input = Input::of_single(single, &single.build(compilers)?)?;
            if let Some(failure) = hunt.failure_on(input, true)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    };
    if let Some(failure) = among_singles(hunt, false)? {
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
    among_singles(hunt, true)
}

fn conclude_without_failure(tally: &Tally, choice: &Choice, built: &Built) -> Result<Outcome> {
    let Tally {
        passed,
        illegal,
        disputed,
    } = tally;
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
    if built.generators.is_empty() {
        println!("no failure on the fixed inputs ({passed} tried)");
    }
    println!("{}", what_was_compared(built));
    for advice in &choice.advice {
        println!("{advice}");
    }
    Ok(Outcome::Success)
}

fn what_was_compared(built: &Built) -> String {
    let nothing = "compared nothing: without a reference, only panics and time-outs are looked for";
    let judge = &built.judge;
    let reference = built
        .answers
        .reference
        .as_ref()
        .map(|reference| &reference.name);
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
