//! `cargo ps test`

pub mod errors;
mod findings;
mod samples;
mod summary;

use anyhow::{bail, Result};
use judge::sources::Sources;

use super::{only_program, Checks, GivenNumber, Outcome};
use crate::build::Builder;
use crate::problem::{Finder, Problem, Solution};
use crate::screen::Screen;
use crate::stdout::println;
pub use samples::{Detail, Session};
pub use summary::Summary;

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328, or a .rs file [default: all that have samples]
    #[arg(value_name = "PROBLEM")]
    typed: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub given: GivenNumber,
    /// Run only this sample; may be repeated
    #[arg(long, value_name = "NAME")]
    sample: Vec<String>,
    /// Show every failure and all debug prints, whatever the terminal's size
    #[arg(long)]
    full: bool,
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
        if self.full {
            arguments.push("--full".to_owned());
        }
        if !self.checks.are_wanted() {
            arguments.push("--no-checks".to_owned());
        }
        arguments
    }
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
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
    solutions.retain(|solution| {
        let problem = finder.problem(solution, None);
        !problem.is_ok_and(|problem| has_nothing_to_run(&problem))
    });
    let outcome = test_each(finder, &solutions, options);
    match count - solutions.len() {
        0 => {}
        1 => println!("1 solution has no samples, and was not built"),
        several => println!("{several} solutions have no samples, and were not built"),
    }
    Ok(outcome)
}

fn has_nothing_to_run(problem: &Problem) -> bool {
    problem.is_without_samples() && problem.findings(&[]).is_ok_and(|found| found.is_empty())
}

/// Returns the worst outcome. Testing nothing is no success.
fn test_each(finder: &Finder, solutions: &[Solution], options: &Options) -> Outcome {
    let mut worst = Outcome::Success;
    let mut failed: Vec<String> = Vec::new();
    for solution in solutions {
        let outcome = match finder.problem(solution, options.given.number) {
            Ok(problem) => test_one(&problem, options, &Sources::default()),
            Err(error) => Outcome::of_error(&error),
        };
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

/// Adds every file that it reads to `sources`.
pub fn test_one(problem: &Problem, options: &Options, sources: &Sources) -> Outcome {
    problem.show_choice();
    let mut screen = if options.full {
        Screen::unbounded()
    } else {
        Screen::new(0)
    };
    match summary_of(problem, options, sources, &mut screen) {
        Ok(summary) if summary.is_clean() => Outcome::Success,
        Ok(_) => Outcome::Failed,
        Err(error) => errors::show(&error, problem, &mut screen),
    }
}

fn summary_of(
    problem: &Problem,
    options: &Options,
    sources: &Sources,
    screen: &mut Screen,
) -> Result<Summary> {
    let samples = problem.samples(&options.sample)?;
    let builder = Builder::new(problem, sources)?;
    let started = builder.start(problem.source(), options.checks.are_wanted())?;
    let mut session = Session {
        builder: &builder,
        problem,
        samples: &samples,
        findings: &problem.findings(&options.sample)?,
        screen,
        detail: if options.full {
            Detail::Full
        } else {
            Detail::Usual
        },
    };
    let (summary, _) = session.judge_all(started)?;
    Ok(summary)
}
