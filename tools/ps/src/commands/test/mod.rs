//! `cargo ps test`

mod samples;

use anstream::println;
use anyhow::{bail, Result};
use judge::rustc::CompileError;
use judge::sources::Sources;
use judge::verdict::Code;

use super::{only_program, Checks, GivenNumber, Outcome};
use crate::both_builds::label;
use crate::build::Builder;
use crate::problem::{Finder, Problem, Solution};
pub use samples::{judge_all, Summary};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328, or a .rs file [default: all that have samples]
    #[arg(value_name = "PROBLEM")]
    typed: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// Set by `watch`, whose end must also end this test.
    #[arg(long, hide = true)]
    for_watch: bool,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub given: GivenNumber,
    /// Run only this sample; may be repeated
    #[arg(long, value_name = "NAME")]
    sample: Vec<String>,
    #[command(flatten)]
    checks: Checks,
}

impl Options {
    /// These options as they would be typed.
    pub fn as_arguments(&self) -> Vec<String> {
        let mut arguments: Vec<String> = Vec::new();
        if let Some(number) = self.given.number {
            arguments.push(format!("--problem={number}"));
        }
        for name in &self.sample {
            arguments.push(format!("--sample={name}"));
        }
        if !self.checks.are_wanted() {
            arguments.push("--no-checks".to_owned());
        }
        arguments
    }
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    if args.for_watch {
        judge::runner::end_group_with_stdin();
    }
    let options = &args.options;
    let solutions = match (&args.typed[..], options.given.number) {
        ([], None) => return test_all(finder, options),
        ([], Some(_)) => vec![only_program(finder)?],
        ([_, _, ..], Some(_)) => bail!("--problem gives its number to one file"),
        (all, _) => {
            let found = all.iter().map(|typed| finder.one(typed));
            found.collect::<Result<_>>()?
        }
    };
    Ok(test_each(finder, &solutions, options))
}

fn test_all(finder: &Finder, options: &Options) -> Result<Outcome> {
    let mut solutions = finder.all()?;
    let count = solutions.len();
    // A solution whose folder is in doubt stays, so that its error is shown.
    solutions.retain(|solution| !is_without_samples(finder, solution).unwrap_or(false));
    let outcome = test_each(finder, &solutions, options);
    match count - solutions.len() {
        0 => {}
        1 => println!("1 solution has no samples, and was not built"),
        several => println!("{several} solutions have no samples, and were not built"),
    }
    Ok(outcome)
}

fn is_without_samples(finder: &Finder, solution: &Solution) -> Result<bool> {
    Ok(finder.problem(solution, None)?.samples(&[])?.is_empty())
}

/// Returns the worst outcome. Testing nothing is no success.
fn test_each(finder: &Finder, solutions: &[Solution], options: &Options) -> Outcome {
    let mut worst = Outcome::Success;
    let mut failed: Vec<String> = Vec::new();
    for solution in solutions {
        let tested = test_one(finder, solution, options);
        let outcome = tested.unwrap_or_else(|error| Outcome::of_error(&error));
        if outcome != Outcome::Success {
            failed.push(finder.typed_as(solution));
        }
        worst = worst.max(outcome);
    }
    if solutions.len() != 1 {
        let passed = solutions.len() - failed.len();
        println!("total: {passed} of {} problems passed", solutions.len());
        if !failed.is_empty() {
            println!("failed: {}", failed.join(", "));
        }
    }
    if solutions.is_empty() {
        return Outcome::Failed;
    }
    worst
}

fn test_one(finder: &Finder, solution: &Solution, options: &Options) -> Result<Outcome> {
    let problem = finder.problem(solution, options.given.number)?;
    problem.show_choice();
    match passes(&problem, options) {
        Ok(true) => Ok(Outcome::Success),
        Ok(false) => Ok(Outcome::Failed),
        Err(error) if error.is::<CompileError>() => {
            println!("{} {}: {error}", label(Code::Ce), problem.name);
            Ok(Outcome::Failed)
        }
        Err(error) => Err(error),
    }
}

fn passes(problem: &Problem, options: &Options) -> Result<bool> {
    let samples = problem.samples(&options.sample)?;
    let builder = Builder::new(problem, &Sources::default())?;
    let started = builder.start(problem.source(), options.checks.are_wanted())?;
    let (summary, _) = judge_all(&builder, problem, started, &samples)?;
    Ok(summary.has_passed())
}
