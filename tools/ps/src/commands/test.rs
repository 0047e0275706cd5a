//! `cargo ps test`

use anstream::{print, println};
use anyhow::{bail, Result};
use judge::judging::Judge;
use judge::reference::Reference;
use judge::rustc::CompileError;
use judge::samples;
use judge::settings::Settings;
use judge::verdict::Code;

use super::{Checks, Number, Outcome, Which};
use crate::both_builds::{label, BothBuilds};
use crate::build::{Builder, Program};
use crate::names;
use crate::problem::Problem;
use crate::workspace::{shown, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328, or a .rs file [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    number: Number,
    /// Run only this sample; may be repeated
    #[arg(long, value_name = "NAME")]
    sample: Vec<String>,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let problems = match (&args.problems[..], &args.number.number) {
        ([], None) => workspace.problems(),
        (all, None) => all
            .iter()
            .map(|typed| workspace.problem(typed, None))
            .collect::<Result<_>>()?,
        ([] | [_], Some(_)) => {
            let (problem, number) = (args.problems.first().cloned(), args.number);
            vec![Which { problem, number }.find(workspace)?]
        }
        _ => bail!("--problem gives its number to one file"),
    };
    let test = |problem: &Problem| -> Result<Outcome> {
        let builder = Builder::new(workspace, &problem.source)?;
        let program = builder.solution(&problem.source, args.checks.are_wanted())?;
        Ok(run_samples(&builder, problem, &program, &args.sample)?.outcome)
    };
    let mut failed: Vec<(Outcome, &str)> = Vec::new();
    for problem in &problems {
        let outcome = test(problem).unwrap_or_else(|error| {
            if !error.is::<CompileError>() {
                return Outcome::of_error(&error);
            }
            println!("{} {}: {error}", label(Code::Ce), problem.name);
            Outcome::Failed
        });
        failed.extend((outcome != Outcome::Success).then_some((outcome, problem.name.as_str())));
    }
    if problems.len() != 1 {
        println!(
            "total: {} of {} problems passed",
            problems.len() - failed.len(),
            problems.len()
        );
        if !failed.is_empty() {
            println!(
                "failed: {}",
                Vec::from_iter(failed.iter().map(|(_, name)| *name)).join(", ")
            );
        }
    }
    let best = if problems.is_empty() {
        Outcome::Failed
    } else {
        Outcome::Success
    };
    Ok(failed
        .iter()
        .map(|(outcome, _)| *outcome)
        .fold(best, Outcome::max))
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
    only: &[String],
) -> Result<Summary> {
    let (name, folder) = (&problem.name, &problem.samples_folder);
    let judge = Judge::new(Settings::load(folder)?, &builder.compilers())?;
    let samples = problem.samples(only)?;
    let reference = Reference::if_needed(&judge, &builder.compilers())?;
    let mut summary = Summary {
        outcome: Outcome::Failed,
        wrote_to_stderr: false,
        left_input_unread: false,
    };
    let mut builds = BothBuilds::new(builder, program, &judge)?;
    let mut passed = 0;
    for sample in &samples {
        let title = format!("{name}/{}", sample.name);
        if let Some(trouble) = sample.missing_half(&judge.settings, reference.as_ref()) {
            println!("cannot judge {title}: {trouble}");
            continue;
        }
        let case = sample.load(&judge.settings, reference.as_ref())?;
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
    for file in samples::unused_files(folder)? {
        println!("warning: {} {}", shown(&file), samples::UNUSED);
    }
    let guesses = match judge.settings.guesses().join(" and ") {
        none if none.is_empty() => none,
        some => format!(" (under a guessed limit of {some})"),
    };
    match samples.len() {
        0 => println!(
            "{name}: no samples; add one with `{} add {}`",
            names::command(),
            problem.arguments
        ),
        all => println!("{name}: {passed} of {all} passed{guesses}"),
    }
    if passed == samples.len() && passed > 0 {
        summary.outcome = Outcome::Success;
    }
    Ok(summary)
}
