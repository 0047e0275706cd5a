//! `cargo ps stress`

use std::env;
use std::ffi::OsString;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anstream::{print, println};
use anyhow::{bail, Context, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge::diff::excerpt;
use judge::samples::Case;
use judge::settings::Settings;
use judge::text;
use judge::verdict::Verdict;

use super::Outcome;
use crate::bundle::Text;
use crate::places::in_own_files;
use crate::program::{Builder, Program};
use crate::runner::{Limits, Runner, MB};
use crate::workspace::Workspace;
use crate::{store, trial};

/// Generous, since a reference is usually a brute force.
const HELPER_LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory_bytes: 2048 * MB,
    exact_memory: false,
};
const MOST_RUNS_PER_SIZE: u64 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// As in 2178 or p2178
    problem: String,
    /// Prints an input, given a seed and a size as its last two arguments: a command or a .rs file
    #[arg(long = "gen", value_name = "CMD")]
    generator: String,
    /// Prints the right answer for an input: a command or a .rs file
    #[arg(long = "ref", value_name = "CMD")]
    reference: String,
    /// Stop after this many runs without a difference
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// Sizes grow from 1 up to this
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    max_size: u32,
    /// The first seed; each run takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
}

/// What the generator is given for one run.
#[derive(Clone, Copy)]
struct Round {
    seed: u64,
    size: u64,
}

impl Args {
    fn round(&self, run: u32) -> Round {
        let [run, runs, max_size, seed] = [run, self.runs, self.max_size, self.seed].map(u64::from);
        // At least one step every few runs, and fast enough to get near the largest size.
        let growth = (run / MOST_RUNS_PER_SIZE).max(run * run / runs * max_size / runs);
        Round {
            seed: seed + run,
            size: max_size.min(1 + growth),
        }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    let settings = Settings::load(&problem.samples_folder)?;
    let builder = Builder::new(workspace)?;
    let mut generator = Helper::prepare("generator", &args.generator, &builder, workspace)?;
    let mut reference = Helper::prepare("reference", &args.reference, &builder, workspace)?;
    let mut runner = Runner::start(&workspace.tool_folder())?;
    let solution = match builder.build(&problem.name, &problem.source) {
        Ok(program) => private_copy(program, &runner)?,
        Err(error) => return Ok(Outcome::Failed.because(&error)),
    };

    let runs = args.runs;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {msg}")?;
    let progress = ProgressBar::new(runs.into())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let started = Instant::now();
    generator.begin(Some(args.round(0)), b"")?;
    let mut generated = generator.finish(args.round(0), b"");
    for run in 0..runs {
        let (round, next_round) = (args.round(run), args.round(run + 1));
        progress.set_message(round.to_string());
        if progress.is_hidden() && run > 0 && run % runs.div_ceil(10) == 0 {
            anstream::eprintln!("{run}/{runs} runs, {round}");
        }
        let input = generated?;
        // The next input is made while the reference works. The solution is timed alone.
        generator.begin(Some(next_round), b"")?;
        reference.begin(None, &input)?;
        let answer = reference.finish(round, &input)?;
        generated = generator.finish(next_round, b"");

        let case = Case { input, answer };
        let trial = trial::attempt(&mut runner, &solution, &settings, &round.to_string(), &case)?;
        if trial.verdict != Verdict::Accepted {
            progress.finish_and_clear();
            print!("{}", trial.report);
            store::add_sample(&problem.samples_folder, &case)?;
            return Ok(Outcome::Failed);
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let (rate, largest) = (
        f64::from(runs) / started.elapsed().as_secs_f64(),
        args.round(runs - 1).size,
    );
    println!("no difference in {runs} runs of size 1 to {largest} ({rate:.0} runs a second)");
    Ok(Outcome::Success)
}

/// The generator or the reference.
struct Helper {
    role: &'static str,
    command: Vec<OsString>,
    /// Empty unless it is a `.rs` file.
    source: Text,
    runner: Runner,
}

impl Helper {
    fn prepare(
        role: &'static str,
        line: &str,
        builder: &Builder<'_>,
        workspace: &Workspace,
    ) -> Result<Helper> {
        let unusable = || format!("the {role} `{line}` cannot be used");
        let words = judge::command::split(line, &env::current_dir()?).with_context(unusable)?;
        let mut command: Vec<OsString> = words.iter().map(OsString::from).collect();
        let mut source = Text::default();
        let runner = Runner::start(&workspace.tool_folder())?;
        if words[0].ends_with(".rs") {
            let program = builder
                .build(role, Path::new(&words[0]))
                .with_context(unusable)?;
            let program = private_copy(program, &runner)?;
            (command[0], source) = (program.executable.into(), program.source);
        }
        Ok(Helper {
            role,
            command,
            source,
            runner,
        })
    }

    fn begin(&mut self, arguments: Option<Round>, input: &[u8]) -> Result<()> {
        let numbers = arguments.iter().flat_map(|round| [round.seed, round.size]);
        let mut command = self.command.clone();
        command.extend(numbers.map(|number| number.to_string().into()));
        self.runner.begin(command, input, HELPER_LIMITS)
    }

    /// What it printed.
    fn finish(&mut self, round: Round, input: &[u8]) -> Result<Vec<u8>> {
        let failed = || format!("the {} failed on {round}", self.role);
        let run = self.runner.finish().with_context(failed)?;
        let reason = match run.failure {
            Some((_, reason)) => reason,
            None if run.stdout.is_empty() && input.is_empty() => "printed nothing".to_owned(),
            None => return Ok(text::normalize(&run.stdout)),
        };
        let stderr = in_own_files(&excerpt("stderr", &run.stderr), &self.source);
        bail!(
            "{}: it {reason}\n{}{stderr}",
            failed(),
            excerpt("input", input)
        )
    }
}

/// A rebuild in another terminal replaces the cached executable, but not this copy.
fn private_copy(mut program: Program, runner: &Runner) -> Result<Program> {
    let copy: PathBuf = runner
        .scratch
        .join("program")
        .with_extension(env::consts::EXE_EXTENSION);
    fs::copy(&program.executable, &copy)?;
    program.executable = copy;
    Ok(program)
}
