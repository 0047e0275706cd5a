//! `cargo ps stress`

mod cases;

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anstream::{eprintln, print, println};
use anyhow::{ensure, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge::diff::excerpt;
use judge::judging::Judge;
use judge::samples::Case;
use judge::settings::Settings;
use judge::text;

use super::{Checks, Outcome, Which};
use crate::both_builds::{BothBuilds, Report};
use crate::build::Builder;
use crate::paths::shown;
use crate::problem::Finder;
use crate::{names, store};
use cases::{Cases, Round};

const MOST_RUNS_PER_SIZE: u128 = 10;
/// After a failure, the search for a shorter input ends at the first of these.
const SHORTENING_TIME: Duration = Duration::from_secs(2);
const SHORTENING_RUNS: u64 = 300;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Prints an input, given a seed and a size as its last two arguments: a command, or a .rs, .cpp, .c or .py file [default: gen* in the samples folder]
    #[arg(long = "gen", value_name = "CMD")]
    generator: Option<String>,
    /// Prints the right answer for an input: a command or a file [default: ref*, slow*, correct* or brute* in the samples folder; else look only for panics and time-outs]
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

impl Args {
    fn round(&self, run: u32) -> Round {
        let [run, last, most_growth] = [run, self.runs - 1, self.max_size - 1].map(u128::from);
        // At least one step every few runs, and the largest size at the last run.
        let curve = (most_growth * run * run)
            .checked_div(last * last)
            .unwrap_or(most_growth);
        let growth = curve.max(run / MOST_RUNS_PER_SIZE).min(most_growth);
        Round {
            seed: u64::from(self.seed) + run as u64,
            size: 1 + growth as u64,
        }
    }
}

/// A case, and what came of it.
struct Tried {
    round: Round,
    case: Case,
    report: Report,
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    let settings = Settings::load(&problem.samples_folder)?;
    let is_interactive = settings.interactor.is_some();
    let builder = Builder::new(&problem)?;
    let judge = Judge::new(settings, &builder.compilers())?;
    let cases = Cases::new(&builder.compilers(), &judge, &args)?;
    let solution = builder.solution(problem.source(), args.checks.are_wanted())?;
    let mut builds = BothBuilds::new(&builder, &solution, &judge)?;

    let started = Instant::now();
    let Some(first) = first_failure(&args, &cases, &mut builds)? else {
        let (runs, largest) = (args.runs, args.max_size);
        let rate = f64::from(runs) / started.elapsed().as_secs_f64();
        let sought = if cases.reference.is_some() {
            "difference"
        } else {
            "failure"
        };
        println!(
            "no {sought} in {runs} runs of size {} to {largest} ({rate:.0} runs a second)",
            args.round(0).size
        );
        println!("{}", what_was_compared(&cases, &judge));
        return Ok(Outcome::Success);
    };
    let Tried {
        round,
        case,
        report,
    } = shortened(first, &cases, &mut builds);
    print!("{}", report.text(&round.to_string(), &case.input));
    if report.verdict.is_doubtful {
        println!("nothing saved, since the checker may be at fault");
    } else if case.answer.is_some() || is_interactive {
        store::add_sample(
            &problem,
            &case.input,
            case.answer.as_deref().map(text::decode).as_deref(),
        )?;
    } else {
        // Without an answer it would be half a sample, which fails every test.
        let name = &problem.name;
        let path = builder
            .workspace
            .tool_folder()
            .join(format!("{name}-stress.in"));
        store::replace(&path, &case.input)?;
        let (command, file) = (names::command(), shown(&path));
        println!(
            "To run it again: {command} run {} {}",
            problem.arguments,
            shell_words::quote(&file)
        );
    }
    println!("{}", what_was_compared(&cases, &judge));
    Ok(Outcome::Failed)
}

fn what_was_compared(cases: &Cases, judge: &Judge) -> String {
    let nothing = "compared nothing: without a reference such as ref.py, only panics and time-outs are looked for";
    match (&cases.reference, judge.helper_name()) {
        (Some(reference), None) => format!("compared with {}", reference.0.name),
        (Some(reference), Some(checker)) => {
            format!("compared with {}, by {checker}", reference.0.name)
        }
        (None, Some(interactor)) if judge.settings.interactor.is_some() => {
            format!("each run was judged by {interactor}")
        }
        (None, Some(checker)) => format!("{nothing}, and {checker} is not run"),
        (None, None) => nothing.to_owned(),
    }
}

fn first_failure(args: &Args, cases: &Cases, builds: &mut BothBuilds<'_>) -> Result<Option<Tried>> {
    let (runs, style) = (
        args.runs,
        ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {msg}")?,
    );
    let progress = ProgressBar::new(runs.into())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let mut notes_shown: Vec<String> = Vec::new();
    thread::scope(|scope| {
        // The next cases are made meanwhile; the processor's time does not depend on that.
        let (sender, made) = mpsc::sync_channel(4);
        scope.spawn(move || {
            (0..runs).try_for_each(|run| sender.send(cases.make(args.round(run), usize::MAX)).ok())
        });
        for (run, case) in (0..).zip(made) {
            let round = args.round(run);
            progress.set_message(round.to_string());
            if progress.is_hidden() && run > 0 && run % runs.div_ceil(10) == 0 {
                eprintln!("{run}/{runs} runs, {round}");
            }
            let tried = try_case(builds, round, case?.expect("no input is that long"))?;
            let Tried { case, report, .. } = &tried;
            if !report.verdict.is_accepted() {
                return Ok(Some(tried));
            }
            // Once for each kind of note, whatever its numbers.
            let mut said = report.notes.clone();
            said.extend((!report.run.stderr.is_empty()).then(|| "stderr".to_owned()));
            said.iter_mut()
                .for_each(|text| text.retain(|c| !c.is_ascii_digit()));
            if said.iter().any(|kind| !notes_shown.contains(kind)) {
                notes_shown.append(&mut said);
                progress.suspend(|| print!("{}", report.text(&round.to_string(), &case.input)));
            }
            progress.inc(1);
        }
        Ok(None)
    })
}

/// Many generators ignore the size, so the first failure need not be a short one.
fn shortened(mut best: Tried, cases: &Cases, builds: &mut BothBuilds<'_>) -> Tried {
    let (started, first) = (Instant::now(), best.round);
    for run in (1..=SHORTENING_RUNS).take_while(|_| started.elapsed() < SHORTENING_TIME) {
        let round = Round {
            seed: first.seed + run,
            size: 1 + run % first.size,
        };
        // A helper's failure on a later input takes nothing from the one that we have.
        let case = cases.make(round, best.case.input.len()).ok().flatten();
        let tried = case.and_then(|case| try_case(builds, round, case).ok());
        if let Some(tried) = tried.filter(|tried| {
            !tried.report.verdict.is_accepted() && !tried.report.verdict.is_doubtful
        }) {
            best = tried;
        }
    }
    best
}

fn try_case(builds: &mut BothBuilds<'_>, round: Round, case: Case) -> Result<Tried> {
    let report = builds.run(&case)?;
    // No output may be the right answer, but not if the solution has one.
    let is_blank = |text: &[u8]| text.trim_ascii().is_empty();
    ensure!(
        !case.answer.as_deref().is_some_and(is_blank) || is_blank(&report.run.stdout),
        "the reference printed nothing on {round}, unlike the solution\n{}",
        excerpt("input", &case.input)
    );
    Ok(Tried {
        round,
        case,
        report,
    })
}
