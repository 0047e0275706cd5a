//! `cargo ps test`

use anstream::{print, println};
use anyhow::{bail, Result};
use judge::judging::Judge;
use judge::reference::{self, Reference};
use judge::rustc::CompileError;
use judge::samples::{self, Sample};
use judge::settings::Settings;
use judge::verdict::Code;

use super::{only_program, Checks, GivenNumber, Outcome};
use crate::both_builds::{label, BothBuilds};
use crate::build::{Builder, Program};
use crate::names;
use crate::paths::shown;
use crate::problem::{Finder, Problem, Solution};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328, or a .rs file [default: all that have samples]
    #[arg(value_name = "PROBLEM")]
    typed: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, clap::Args)]
pub struct Options {
    #[command(flatten)]
    given: GivenNumber,
    /// Run only this sample; may be repeated
    #[arg(long, value_name = "NAME")]
    sample: Vec<String>,
    #[command(flatten)]
    checks: Checks,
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
    let samples = problem.samples(&options.sample)?;
    let builder = Builder::new(&problem)?;
    match builder.solution(problem.source(), options.checks.are_wanted()) {
        Ok(program) => Ok(run_samples(&builder, &problem, &program, &samples)?.outcome),
        Err(error) if error.is::<CompileError>() => {
            println!("{} {}: {error}", label(Code::Ce), problem.name);
            Ok(Outcome::Failed)
        }
        Err(error) => Err(error),
    }
}

pub struct Summary {
    pub outcome: Outcome,
    pub wrote_to_stderr: bool,
    pub left_input_unread: bool,
}

pub fn run_samples(
    builder: &Builder,
    problem: &Problem,
    program: &Program,
    samples: &[Sample],
) -> Result<Summary> {
    let (name, folder) = (&problem.name, &problem.samples_folder);
    let settings = Settings::load(folder)?;
    let mut summary = Summary {
        outcome: Outcome::Failed,
        wrote_to_stderr: false,
        left_input_unread: false,
    };
    for file in samples::unused_files(folder)? {
        println!("warning: {} {}", shown(&file), samples::UNUSED);
    }
    if samples.is_empty() {
        let command = format!("{} add {}", names::command(), problem.arguments);
        println!("{name}: no samples; add one with `{command}`");
        return Ok(summary);
    }
    let judge = Judge::new(settings, &builder.compilers())?;
    let reference = Reference::if_needed(samples, &judge, &builder.compilers())?;
    let mut builds = BothBuilds::new(builder, program, &judge)?;
    let mut passed = 0;
    for sample in samples {
        let title = format!("{name}/{}", sample.name);
        if let Some(trouble) = reference::missing_half(sample, &judge.settings, reference.as_ref())
        {
            println!("cannot judge {title}: {trouble}");
            continue;
        }
        let case = reference::load_case(sample, &judge.settings, reference.as_ref())?;
        let report = builds.run(&case)?;
        if report.verdict.is_accepted() {
            passed += 1;
        } else if let Err(trouble) = sample.blame_encoding() {
            println!("cannot judge {title}: {trouble}");
            continue;
        }
        print!("{}", report.text(&title, &case.input));
        summary.wrote_to_stderr |= !report.run.stderr.is_empty();
        summary.left_input_unread |= report.left_input_unread;
    }
    let guesses = match judge.settings.guesses().join(" and ") {
        none if none.is_empty() => none,
        some => format!(" (under a guessed limit of {some})"),
    };
    println!("{name}: {passed} of {} passed{guesses}", samples.len());
    if passed == samples.len() {
        summary.outcome = Outcome::Success;
    }
    Ok(summary)
}
