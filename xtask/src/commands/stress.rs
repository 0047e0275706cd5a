//! `cargo ps stress`

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fmt};

use anstream::{print, println};
use anyhow::{bail, Context, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge::diff::excerpt;
use judge::runner::{Launch, Runner};
use judge::samples::Case;
use judge::settings::Settings;
use judge::verdict::Verdict;
use judge::{referee, text};

use super::{Checks, Outcome};
use crate::build::places::in_own_files;
use crate::build::Builder;
use crate::bundle::Text;
use crate::store;
use crate::trial::Trials;
use crate::workspace::{shown, Problem, Workspace};

const HELPER_TIME: Duration = Duration::from_secs(10);
const MOST_RUNS_PER_SIZE: u64 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// As in 2178 or p2178
    problem: String,
    /// Prints an input, given a seed and a size as its last two arguments: a command or a .rs file
    #[arg(long = "gen", value_name = "CMD")]
    generator: String,
    /// Prints the right answer for an input: a command or a .rs file [default: look only for panics and time-outs]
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
    let mut generator = Helper::prepare("generator", &args.generator, &builder)?;
    let reference = args
        .reference
        .as_ref()
        .filter(|_| settings.interactor.is_none());
    let mut reference = reference
        .map(|line| Helper::prepare("reference", line, &builder))
        .transpose()?;
    let solution = builder.build(&problem, args.checks.are_wanted())?;
    let mut trials = Trials::new(&builder, &solution, &settings)?;
    let mut remarks_shown: Vec<String> = Vec::new();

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
        // All work at once; the processor's time does not depend on that.
        trials.begin(&input)?;
        generator.begin(Some(next_round), b"")?;
        let mut answer = Vec::new();
        if let Some(reference) = &mut reference {
            reference.begin(None, &input)?;
            answer = reference.finish(round, &input)?;
        }
        generated = generator.finish(next_round, b"");

        let case = Case { input, answer };
        let trial = trials.finish(&case, reference.is_some())?;
        // No output may be the right answer, but not if the solution has one.
        if reference.is_some()
            && case.answer.trim_ascii().is_empty()
            && !trial.run.stdout.trim_ascii().is_empty()
        {
            bail!(
                "the reference printed nothing on {round}, unlike the solution\n{}",
                excerpt("input", &case.input)
            );
        }
        if trial.verdict != Verdict::Accepted {
            progress.finish_and_clear();
            print!("{}", trial.report(&round.to_string(), &case.input));
            let answer = reference.map(|_| &case.answer[..]);
            save(workspace, &problem, &settings, &case.input, answer)?;
            return Ok(Outcome::Failed);
        }
        // Once for each kind of remark, whatever its numbers.
        let mut said = trial.remarks.clone();
        said.extend((!trial.run.stderr.is_empty()).then(|| "stderr".to_owned()));
        said.iter_mut()
            .for_each(|text| text.retain(|c| !c.is_ascii_digit()));
        if said.iter().any(|kind| !remarks_shown.contains(kind)) {
            remarks_shown.append(&mut said);
            progress.suspend(|| print!("{}", trial.report(&round.to_string(), &case.input)));
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let rate = f64::from(runs) / started.elapsed().as_secs_f64();
    let largest = args.round(runs - 1).size;
    let sought = if reference.is_some() {
        "difference"
    } else {
        "failure"
    };
    println!("no {sought} in {runs} runs of size 1 to {largest} ({rate:.0} runs a second)");
    Ok(Outcome::Success)
}

fn save(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<()> {
    if answer.is_some() || settings.interactor.is_some() {
        return store::add_sample(workspace, &problem.samples_folder, input, answer);
    }
    // Without an answer it would be half a sample, which fails every test.
    let name = &problem.name;
    let path = workspace.tool_folder().join(format!("{name}-stress.in"));
    store::replace(&path, input)?;
    println!("To run it again: cargo ps run {name} {}", shown(&path));
    Ok(())
}

/// The generator or the reference.
struct Helper {
    role: &'static str,
    launch: Launch,
    /// Empty unless it is a `.rs` file.
    source: Text,
    runner: Runner,
}

impl Helper {
    fn prepare(role: &'static str, line: &str, builder: &Builder<'_>) -> Result<Helper> {
        let source: Cell<Text> = Cell::default();
        let build = |path: &Path| -> Result<PathBuf> {
            let program = builder.helper(path)?;
            source.set(program.bundle.text);
            Ok(program.executable)
        };
        let launch = referee::helper(line, &env::current_dir()?, Some(&build));
        let mut launch = launch.with_context(|| format!("the {role} `{line}` cannot be used"))?;
        (launch.limits.processor, launch.limits.clock) = (HELPER_TIME, HELPER_TIME);
        Ok(Helper {
            role,
            launch,
            source: source.take(),
            runner: builder.workspace.runner()?,
        })
    }

    fn begin(&mut self, arguments: Option<Round>, input: &[u8]) -> Result<()> {
        let numbers = arguments.iter().flat_map(|round| [round.seed, round.size]);
        let mut launch = self.launch.clone();
        launch
            .words
            .extend(numbers.map(|number| number.to_string().into()));
        self.runner.begin(launch, input, None)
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
