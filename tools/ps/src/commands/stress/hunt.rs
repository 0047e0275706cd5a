//! Tries inputs until one is a counterexample, and then looks for a shorter one.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anstream::{print, println};
use anyhow::{ensure, Result};
use judge::compilers::Compilers;

use super::answers::{Answers, Reply};
use super::args::{Args, Round};
use super::choice::Chosen;
use super::inputs::{Generators, Input};
use super::progress::Progress;
use super::trial::{Shown, Trials, Tried};

/// After a failure, the search for a shorter input ends after this time, or once so many inputs in a
/// row have not been shorter failures.
const SHORTENING_TIME: Duration = Duration::from_secs(1);
const MOST_RUNS_IN_VAIN: u64 = 100;
/// How many cases are made ahead of the one that is running.
const CASES_AHEAD: usize = 4;
/// The rounds end once so many more inputs have been of no use than have passed.
const MOST_USELESS_INPUTS: u32 = 50;

/// Inputs that prove nothing, for one reason.
#[derive(Default)]
pub struct Useless {
    pub count: u32,
    /// What was seen on the first.
    pub first: String,
}

impl Useless {
    fn add(&mut self, seen: String) {
        if self.count == 0 {
            self.first = seen;
        }
        self.count += 1;
    }
}

#[derive(Default)]
pub struct Tally {
    pub passed: u32,
    pub illegal: Useless,
    pub disputed: Useless,
}

pub struct Hunt<'a> {
    pub generators: &'a Generators,
    pub answers: &'a Answers,
    pub trials: Trials<'a>,
    pub tally: Tally,
}

impl Hunt<'_> {
    /// For an input that no seed makes. With `shows_pass`, its time and memory are printed.
    pub fn failure_on(&mut self, input: Input, shows_pass: bool) -> Result<Option<Tried>> {
        let reply = self.answers.reply_to(&input);
        if let Ok(Reply::TooSlow) = reply {
            let title = &input.title;
            println!("note: the reference is too slow for {title}, so that output is not compared");
        }
        match self.counted(&input, reply)? {
            Some(passed) if passed.report.is_accepted() => {
                if shows_pass {
                    print!("{}", passed.text());
                }
                Ok(None)
            }
            failure => Ok(failure),
        }
    }

    /// Builds and runs each program once.
    pub fn failure_among_singles(
        &mut self,
        singles: &[&Chosen],
        compilers: &Compilers<'_>,
    ) -> Result<Option<Tried>> {
        for single in singles {
            let helper = single.build(compilers);
            let input = match helper.and_then(|helper| Input::of_single(single, &helper)) {
                Err(error) if single.is_strangers => {
                    self.tally.illegal.add(format!("{error:#}"));
                    continue;
                }
                input => input?,
            };
            if let Some(failure) = self.failure_on(input, true)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Returns `None` if the input proves nothing.
    fn counted(&mut self, input: &Input, reply: Result<Reply>) -> Result<Option<Tried>> {
        match self.trials.on(input, reply)? {
            Shown::Pass(tried) => {
                self.tally.passed += 1;
                return Ok(Some(tried));
            }
            Shown::Failure(tried) => return Ok(Some(tried)),
            Shown::IllegalInput(seen) => self.tally.illegal.add(seen),
            Shown::Dispute(seen) => self.tally.disputed.add(seen),
        }
        Ok(None)
    }

    /// The shortest failure that is found in the rounds. Without one, it prints what was tried.
    pub fn failure_among_rounds(&mut self, args: &Args) -> Result<Option<Tried>> {
        let generators = self.generators;
        let answers = self.answers;
        let mut progress = Progress::new(args.runs)?;
        let failure = thread::scope(|scope| {
            // Making the next cases meanwhile does not change the processor time of a solution.
            let (sender, made) = mpsc::sync_channel(CASES_AHEAD);
            scope.spawn(move || {
                for run in 0..args.runs {
                    let round = args.round(run);
                    let case = generators
                        .input(round)
                        .map(|input| (answers.reply_to(&input), input));
                    let is_too_slow = matches!(case, Ok((Ok(Reply::TooSlow), _)));
                    if sender.send((round, case)).is_err() || is_too_slow {
                        return;
                    }
                }
            });
            self.first_failure(made, &mut progress)
        })?;
        progress.clear();
        let Some((failure, round)) = failure else {
            println!(
                "{}",
                progress.summary(answers.reference.is_some(), !generators.are_strangers)
            );
            return Ok(None);
        };
        Ok(Some(self.shortened(failure, round)))
    }

    fn first_failure(
        &mut self,
        made: impl IntoIterator<Item = (Round, Result<(Result<Reply>, Input)>)>,
        progress: &mut Progress,
    ) -> Result<Option<(Tried, Round)>> {
        for (round, case) in made {
            let Tally {
                passed,
                illegal,
                disputed,
            } = &self.tally;
            if illegal.count + disputed.count >= passed + MOST_USELESS_INPUTS {
                break;
            }
            let (reply, input) = match case {
                Err(error) if self.generators.are_strangers => {
                    self.tally.illegal.add(format!("{error:#}"));
                    continue;
                }
                case => case?,
            };
            progress.start(&input.title);
            if let Ok(Reply::TooSlow) = reply {
                let title = input.title;
                ensure!(
                    progress.has_pass(),
                    "the reference ran out of time on {title}, before anything was compared"
                );
                progress.end_early(title);
                break;
            }
            match self.counted(&input, reply)? {
                Some(tried) if tried.report.is_accepted() => progress.pass(&tried, round),
                Some(tried) => return Ok(Some((tried, round))),
                None => {}
            }
        }
        Ok(None)
    }

    /// Many generators ignore the size, so the first failure need not be a short one. The search
    /// takes the seeds after that of `first`, and the sizes up to its size.
    pub fn shortened(&mut self, mut shortest: Tried, first: Round) -> Tried {
        let started = Instant::now();
        let mut last_gain: u64 = 0;
        for run in 1.. {
            let is_over =
                started.elapsed() >= SHORTENING_TIME || run - last_gain > MOST_RUNS_IN_VAIN;
            if is_over || self.generators.is_empty() {
                break;
            }
            let round = Round {
                seed: first.seed + run,
                size: 1 + run % first.size,
            };
            // A helper's error on a later input takes nothing from the failure that we have.
            if let Ok(Some(shorter)) = self.failure_shorter_than(shortest.case.input.len(), round) {
                shortest = shorter;
                last_gain = run;
            }
        }
        shortest
    }

    fn failure_shorter_than(&mut self, bytes: usize, round: Round) -> Result<Option<Tried>> {
        let input = self.generators.input(round)?;
        if input.text.len() >= bytes {
            return Ok(None);
        }
        let reply = self.answers.reply_to(&input)?;
        if let Reply::TooSlow = reply {
            return Ok(None);
        }
        match self.trials.on(&input, Ok(reply))? {
            Shown::Failure(tried) if !tried.report.is_doubtful() => Ok(Some(tried)),
            _ => Ok(None),
        }
    }
}
