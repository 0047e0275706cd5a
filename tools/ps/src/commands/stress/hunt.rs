//! Runs generated cases until one fails, and then looks for a shorter one.

use std::collections::BTreeSet;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anstream::{eprintln, print};
use anyhow::{ensure, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge::diff::excerpt;
use judge::samples::Case;

use super::cases::{Cases, Round};
use super::Args;
use crate::both_builds::{BothBuilds, Report};

/// After a failure, the search for a shorter input ends at the first of these two limits.
const SHORTENING_TIME: Duration = Duration::from_secs(2);
const SHORTENING_RUNS: u64 = 300;
/// How many cases are made ahead of the one that is running.
const CASES_AHEAD: usize = 4;

/// A case, and what came of it.
pub struct Tried {
    /// As in "seed 3, size 1".
    pub title: String,
    pub case: Case,
    pub report: Report,
}

impl Tried {
    pub fn text(&self) -> String {
        self.report.text(&self.title, &self.case.input)
    }
}

pub struct Hunt<'a> {
    pub cases: &'a Cases,
    pub builds: BothBuilds<'a>,
}

impl Hunt<'_> {
    /// Runs each `singlegen*` once, and prints the time and the memory of those that pass.
    pub fn failure_among_singles(&mut self) -> Result<Option<Tried>> {
        for single in &self.cases.singles {
            let case = self.cases.single(single)?;
            let tried = self.try_case(single.file.name.clone(), case)?;
            if !tried.report.is_accepted() {
                return Ok(Some(tried));
            }
            print!("{}", tried.text());
        }
        Ok(None)
    }

    /// The shortest failure that is found in the rounds.
    pub fn failure_among_rounds(&mut self, args: &Args) -> Result<Option<Tried>> {
        let cases = self.cases;
        let mut progress = Progress::new(args.runs)?;
        thread::scope(|scope| {
            // Making the next cases meanwhile does not change the processor time of a solution.
            let (sender, made) = mpsc::sync_channel(CASES_AHEAD);
            scope.spawn(move || {
                for run in 0..args.runs {
                    let round = args.round(run);
                    let case = cases
                        .input(round)
                        .and_then(|input| cases.answered(input, round));
                    if sender.send((round, case)).is_err() {
                        return;
                    }
                }
            });
            for (round, case) in &made {
                progress.start(round);
                let tried = self.try_case(round.to_string(), case?)?;
                if !tried.report.is_accepted() {
                    drop(made);
                    progress.bar.finish_and_clear();
                    return Ok(Some(self.shortened(tried, round)));
                }
                progress.pass(&tried);
            }
            Ok(None)
        })
    }

    /// Many generators ignore the size, so the first failure need not be a short one.
    fn shortened(&mut self, mut shortest: Tried, first: Round) -> Tried {
        let started = Instant::now();
        for run in 1..=SHORTENING_RUNS {
            if started.elapsed() >= SHORTENING_TIME {
                break;
            }
            let round = Round {
                seed: first.seed + run,
                size: 1 + run % first.size,
            };
            // A helper's error on a later input takes nothing from the failure that we have.
            if let Ok(Some(shorter)) = self.failure_shorter_than(shortest.case.input.len(), round) {
                shortest = shorter;
            }
        }
        shortest
    }

    fn failure_shorter_than(&mut self, bytes: usize, round: Round) -> Result<Option<Tried>> {
        let input = self.cases.input(round)?;
        if input.len() >= bytes {
            return Ok(None);
        }
        let tried = self.try_case(round.to_string(), self.cases.answered(input, round)?)?;
        if tried.report.is_accepted() || tried.report.is_doubtful() {
            return Ok(None);
        }
        Ok(Some(tried))
    }

    fn try_case(&mut self, title: String, case: Case) -> Result<Tried> {
        let report = self.builds.run(&case)?;
        // An empty answer may be right. If the solution prints something, a broken reference is likelier.
        let is_blank = |text: &[u8]| text.trim_ascii().is_empty();
        ensure!(
            !case.answer.as_deref().is_some_and(is_blank) || is_blank(&report.run.stdout),
            "the reference printed nothing on {title}, unlike the solution\n{}",
            excerpt("input", &case.input)
        );
        Ok(Tried {
            title,
            case,
            report,
        })
    }
}

/// A bar in a terminal, and ten lines anywhere else.
struct Progress {
    bar: ProgressBar,
    runs: u64,
    /// Each kind of note is shown once, whatever the numbers in it.
    kinds_shown: BTreeSet<String>,
}

impl Progress {
    fn new(runs: u32) -> Result<Progress> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {msg}")?;
        let bar = ProgressBar::new(runs.into()).with_style(style);
        Ok(Progress {
            bar: bar.with_finish(ProgressFinish::AndClear),
            runs: runs.into(),
            kinds_shown: BTreeSet::new(),
        })
    }

    fn start(&self, round: Round) {
        self.bar.set_message(round.to_string());
        let done = self.bar.position();
        if self.bar.is_hidden() && done > 0 && done.is_multiple_of(self.runs.div_ceil(10)) {
            eprintln!("{done}/{} runs, {round}", self.runs);
        }
    }

    /// Shows a case that has passed if it has a new kind of note.
    fn pass(&mut self, tried: &Tried) {
        let mut notes = tried.report.notes.clone();
        if !tried.report.run.stderr.is_empty() {
            notes.push("stderr".to_owned());
        }
        let mut has_new_kind = false;
        for mut note in notes {
            note.retain(|c| !c.is_ascii_digit());
            has_new_kind |= self.kinds_shown.insert(note);
        }
        if has_new_kind {
            self.bar.suspend(|| print!("{}", tried.text()));
        }
        self.bar.inc(1);
    }
}
