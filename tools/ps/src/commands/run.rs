//! `cargo ps run`

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anstream::{eprint, eprintln};
use anyhow::{Context, Result};
use judge::judging::Judge;
use judge::samples::Case;
use judge::settings::Settings;
use judge::text;

use super::{write_to_stdout, Checks, Outcome, Which};
use crate::both_builds::{label, BothBuilds};
use crate::build::Builder;
use crate::problem::Finder;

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

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    let settings = Settings::load(&problem.samples_folder)?.without_helpers();
    let files = match args.sample.is_empty() {
        true => vec![args.file.filter(|file| file.as_os_str() != "-")],
        false => problem
            .samples(&args.sample)?
            .into_iter()
            .map(|sample| Some(sample.input_path))
            .collect(),
    };
    let builder = Builder::new(&problem)?;
    let program = builder.solution(problem.source(), args.checks.are_wanted())?;
    let judge = Judge::new(settings, &builder.compilers())?;
    let mut builds = BothBuilds::new(&builder, &program, &judge)?;
    files.iter().try_fold(Outcome::Success, |worst, file| {
        Ok(worst.max(run_on(&mut builds, file.as_deref())?))
    })
}

/// Without a file, on stdin.
fn run_on(builds: &mut BothBuilds<'_>, file: Option<&Path>) -> Result<Outcome> {
    let input = match file {
        Some(file) => text::read(file)?,
        None => {
            let mut typed = Vec::new();
            io::stdin()
                .read_to_end(&mut typed)
                .context("cannot read stdin")?;
            text::normalize(&typed)
        }
    };
    let answer = None;
    let report = builds.run(&Case { input, answer })?;
    write_to_stdout(&report.run.stdout)?;
    for (_, text) in &report.stderr {
        eprint!("{}", String::from_utf8_lossy(text));
    }
    report.notes.iter().for_each(|note| eprintln!("{note}"));
    if report.verdict.is_accepted() {
        eprintln!("{}", report.usage().trim_start());
        return Ok(Outcome::Success);
    }
    file.map(text::blame_encoding).transpose()?;
    eprint!(
        "{} {}\n{}",
        label(report.verdict.code),
        report.usage(),
        report.verdict.details
    );
    Ok(Outcome::Failed)
}
