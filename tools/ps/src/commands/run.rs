//! `cargo ps run`

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anstream::{eprint, eprintln};
use anyhow::{Context, Result};
use judge::judging::Judge;
use judge::samples::Case;
use judge::sources::Sources;
use judge::text;

use super::{write_to_stdout, Checks, Outcome, Which};
use crate::both_builds::{label, BothBuilds, Report};
use crate::build::Builder;
use crate::paste;
use crate::problem::{Finder, Problem};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// The input [default: stdin, to its end]
    file: Option<PathBuf>,
    /// Take the input of this sample; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    sample: Vec<String>,
    #[command(flatten)]
    checks: Checks,
}

enum Input {
    Stdin,
    File(PathBuf),
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    let sources = Sources::default();
    let settings = problem.settings(&sources)?.without_helpers();
    let inputs = inputs_for(&args, &problem)?;
    let builder = Builder::new(&problem, &sources)?;
    let program = builder.solution(problem.source(), args.checks.are_wanted())?;
    let judge = Judge::new(settings, &builder.compilers())?;
    let mut builds = BothBuilds::new(&builder, &program, &judge)?;
    let mut worst = Outcome::Success;
    for input in &inputs {
        worst = worst.max(run_on(input, &mut builds)?);
    }
    Ok(worst)
}

fn inputs_for(args: &Args, problem: &Problem) -> Result<Vec<Input>> {
    if !args.sample.is_empty() {
        let samples = [
            problem.samples(&args.sample)?,
            problem.findings(&args.sample)?,
        ];
        return Ok(samples
            .into_iter()
            .flatten()
            .map(|sample| Input::File(sample.input_path))
            .collect());
    }
    match &args.file {
        Some(file) if file.as_os_str() != "-" => Ok(vec![Input::File(file.clone())]),
        _ => Ok(vec![Input::Stdin]),
    }
}

fn run_on(input: &Input, builds: &mut BothBuilds<'_>) -> Result<Outcome> {
    let case = Case {
        input: read(input)?,
        ..Case::default()
    };
    let report = builds.run(&case)?;
    write_to_stdout(&report.run.stdout)?;
    print_stderr_and_notes(&report);
    if report.is_accepted() {
        eprintln!("{}", report.usage().trim_start());
        return Ok(Outcome::Success);
    }
    if let Input::File(file) = input {
        text::blame_encoding(file)?;
    }
    eprint!(
        "{} {}\n{}",
        label(report.code()),
        report.usage(),
        report.details()
    );
    Ok(Outcome::Failed)
}

fn read(input: &Input) -> Result<Vec<u8>> {
    if let Input::File(file) = input {
        return text::read(file);
    }
    if io::stdin().is_terminal() {
        eprintln!(
            "waiting for input; paste it, then press {}",
            paste::KEY_THAT_ENDS
        );
    }
    let mut typed: Vec<u8> = Vec::new();
    io::stdin()
        .read_to_end(&mut typed)
        .context("cannot read stdin")?;
    Ok(text::normalize(&typed))
}

fn print_stderr_and_notes(report: &Report) {
    for stderr in &report.stderr {
        if report.stderr.len() > 1 {
            eprintln!("{}:", stderr.heading);
        }
        eprint!("{}", String::from_utf8_lossy(&stderr.text));
    }
    for note in &report.notes {
        eprintln!("{note}");
    }
}
