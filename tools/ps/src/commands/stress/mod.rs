//! `cargo ps stress`

mod cases;
mod hunt;

use std::time::{Duration, Instant};

use anstream::{print, println};
use anyhow::Result;
use clap::value_parser;
use judge::judging::Judge;
use judge::sources::Sources;
use judge::text;

use super::{Checks, Outcome, Which};
use crate::both_builds::BothBuilds;
use crate::build::Builder;
use crate::paths::shown;
use crate::problem::{Finder, Problem};
use crate::{names, store};
use cases::{Cases, Round};
use hunt::{Hunt, Tried};

const MOST_RUNS_PER_SIZE: u128 = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Prints an input, given a seed and a size as its last two arguments: a command, or a .rs, .cpp, .c or .py file [default: gen* in the samples folder]
    #[arg(long = "gen", value_name = "CMD")]
    generator: Option<String>,
    /// Prints the right answer for an input: a command or a file [default: ref*, slow*, correct* or brute* in the samples folder; else look only for panics and time-outs]
    #[arg(long = "ref", value_name = "CMD")]
    reference: Option<String>,
    /// Stop after this many runs without a failure
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// Sizes grow from 1 up to this
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    max_size: u32,
    /// The first seed; each run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    checks: Checks,
}

impl Args {
    /// The size grows with the square of the run, so that most inputs are small and the last one
    /// has the largest size. It also grows at least once every few runs.
    fn round(&self, run: u32) -> Round {
        let seed = u64::from(self.seed) + u64::from(run);
        let run = u128::from(run);
        let last_run = u128::from(self.runs - 1);
        let most_growth = u128::from(self.max_size - 1);
        let mut growth = most_growth;
        if last_run > 0 {
            growth = most_growth * run * run / (last_run * last_run);
        }
        growth = growth.max(run / MOST_RUNS_PER_SIZE).min(most_growth);
        Round {
            seed,
            size: 1 + growth as u64,
        }
    }
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    let sources = Sources::default();
    let settings = problem.settings(&sources)?;
    let builder = Builder::new(&problem, &sources)?;
    let judge = Judge::new(settings, &builder.compilers())?;
    let cases = Cases::new(&builder.compilers(), &judge, &args)?;
    let program = builder.solution(problem.source(), args.checks.are_wanted())?;
    let mut hunt = Hunt {
        cases: &cases,
        builds: BothBuilds::new(&builder, &program, &judge)?,
    };

    let mut failure = hunt.failure_among_singles()?;
    if failure.is_none() && cases.has_generators() {
        let started = Instant::now();
        failure = hunt.failure_among_rounds(&args)?;
        if failure.is_none() {
            print_summary(&args, &cases, started.elapsed());
        }
    }
    builder.ensure_sources_are_as_saved()?;
    let mut outcome = Outcome::Success;
    if let Some(failure) = failure {
        print!("{}", failure.text());
        save(&failure, &problem, &judge)?;
        outcome = Outcome::Failed;
    }
    println!("{}", what_was_compared(&cases, &judge));
    Ok(outcome)
}

fn print_summary(args: &Args, cases: &Cases, time: Duration) {
    let sought = match cases.reference {
        Some(_) => "difference",
        None => "failure",
    };
    let Args { runs, max_size, .. } = args;
    let first_size = args.round(0).size;
    let rate = f64::from(*runs) / time.as_secs_f64();
    println!(
        "no {sought} in {runs} runs of size {first_size} to {max_size} ({rate:.0} runs a second)"
    );
}

fn save(failure: &Tried, problem: &Problem, judge: &Judge) -> Result<()> {
    let case = &failure.case;
    if failure.report.is_doubtful() {
        println!("nothing saved, since the checker may be at fault");
        return Ok(());
    }
    if case.answer.is_some() || judge.settings.interactor.is_some() {
        let answer = case.answer.as_deref().map(text::decode);
        return store::add_sample(problem, &case.input, answer.as_deref());
    }
    // Among the samples, an input without its answer would fail every test.
    let folder = problem.solution.workspace.tool_folder();
    let path = folder.join(format!("{}-stress.in", problem.name));
    store::replace(&path, &case.input)?;
    let file = shell_words::quote(&shown(&path)).into_owned();
    println!(
        "To run it again: {} run {} {file}",
        names::command(),
        problem.arguments
    );
    Ok(())
}

fn what_was_compared(cases: &Cases, judge: &Judge) -> String {
    let nothing = "compared nothing: without a reference such as ref.py, only panics and time-outs are looked for";
    let reference = cases
        .reference
        .as_ref()
        .map(|reference| &reference.helper.name);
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
