//! `cargo ps test`

use anstream::{print, println};
use anyhow::{ensure, Result};
use judge::judging::Judge;
use judge::rustc::CompileError;
use judge::samples;
use judge::settings::Settings;
use judge::verdict::Code;

use super::{Checks, Outcome};
use crate::both_builds::{label, BothBuilds};
use crate::build::{Builder, Program};
use crate::names;
use crate::workspace::{shown, Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328 [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only this sample
    #[arg(long, value_name = "NAME", requires = "problems")]
    sample: Option<String>,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let mut problems = workspace.problems();
    if !args.problems.is_empty() {
        let named = args.problems.iter().map(|name| workspace.problem(name));
        problems = named.collect::<Result<_>>()?;
    }
    let builder = Builder::new(workspace)?;
    let test = |problem: &Problem| -> Result<Outcome> {
        let program = builder.build(&problem.source, args.checks.are_wanted())?;
        Ok(run_samples(&builder, problem, &program, args.sample.as_deref())?.outcome)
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
    builder: &Builder<'_>,
    problem: &Problem,
    program: &Program,
    only: Option<&str>,
) -> Result<Summary> {
    let (name, folder) = (&problem.name, &problem.samples_folder);
    let judge = Judge::new(Settings::load(folder)?, &builder.compilers())?;
    let mut samples = samples::list(folder)?;
    if let Some(only) = only {
        let all = samples.iter().map(|sample| sample.name.clone()).collect();
        samples.retain(|sample| sample.name == only || sample.input_path.ends_with(only));
        let nearest = names::nearest(only, all).join(", ");
        ensure!(
            !samples.is_empty(),
            "{name} has no sample {only:?}; the nearest are: {nearest}"
        );
    }
    let mut summary = Summary {
        outcome: Outcome::Failed,
        wrote_to_stderr: false,
        left_input_unread: false,
    };
    let mut builds = BothBuilds::new(builder, program, &judge)?;
    let mut passed = 0;
    for sample in &samples {
        let title = format!("{name}/{}", sample.name);
        let cannot_judge = |error: anyhow::Error| println!("cannot judge {title}: {error:#}");
        let Ok(case) = sample.load(&judge.settings).map_err(cannot_judge) else {
            continue;
        };
        let report = builds.run(&case)?;
        if report.verdict.is_accepted() {
            passed += 1;
        } else if sample.blame_encoding().map_err(cannot_judge).is_err() {
            continue;
        }
        print!("{}", report.text(&title, &case.input));
        summary.wrote_to_stderr |= !report.run.stderr.is_empty();
        summary.left_input_unread |= report.left_input_unread;
    }
    for file in samples::unused_files(folder)? {
        println!("warning: {} {}", shown(&file), samples::UNUSED);
    }
    match samples.len() {
        0 => println!("{name}: no samples; add one with `cargo ps add {name}`"),
        all => println!("{name}: {passed} of {all} passed"),
    }
    if passed == samples.len() && passed > 0 {
        summary.outcome = Outcome::Success;
    }
    Ok(summary)
}
