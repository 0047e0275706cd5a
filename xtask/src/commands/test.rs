//! `cargo ps test`

use anstream::{print, println};
use anyhow::Result;
use judge::samples;
use judge::settings::Settings;
use judge::verdict::Verdict;

use super::Outcome;
use crate::program::{Builder, Program};
use crate::runner::Runner;
use crate::trial;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328 [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let mut problems = workspace.problems();
    if !args.problems.is_empty() {
        let named = args.problems.iter().map(|name| workspace.problem(name));
        problems = named.collect::<Result<_>>()?;
    }
    let builder = Builder::new(workspace)?;
    let test = |problem: &Problem| match builder.build(&problem.name, &problem.source) {
        Ok(program) => {
            let outcome = run_samples(workspace, problem, &program);
            outcome.unwrap_or_else(|error| Outcome::WrongUse.because(&error))
        }
        Err(error) => {
            let label = trial::label(Verdict::CompileError);
            println!("{label} {}: {error:#}", problem.name);
            Outcome::Failed
        }
    };
    Ok(problems.iter().map(test).max().unwrap_or(Outcome::Failed))
}

pub fn run_samples(workspace: &Workspace, problem: &Problem, program: &Program) -> Result<Outcome> {
    let name = &problem.name;
    let settings = Settings::load(&problem.samples_folder)?;
    let samples = samples::list(&problem.samples_folder)?;
    if samples.is_empty() {
        println!("{name}: no samples; add one with `cargo ps add {name}`");
        return Ok(Outcome::Failed);
    }
    let mut runner = Runner::start(&workspace.tool_folder())?;
    let mut passed = 0;
    for sample in &samples {
        let title = format!("{name}/{}", sample.name);
        match sample.load() {
            Ok(case) => {
                let trial = trial::attempt(&mut runner, program, &settings, &title, &case)?;
                print!("{}", trial.report);
                passed += usize::from(trial.verdict == Verdict::Accepted);
            }
            Err(error) => println!("cannot judge {title}: {error:#}"),
        }
    }
    println!("{name}: {passed} of {} passed", samples.len());
    Ok(if passed == samples.len() {
        Outcome::Success
    } else {
        Outcome::Failed
    })
}
