//! The one loop. It tries inputs, and fills the ledger.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use judge::text;
use judge::verdict::Code;

use super::input::{Input, Kind};
use super::ledger::Ledger;
use super::progress::Progress;
use super::rules::{Excuse, Ruling};
use super::trial::{Outcome, Trials, Tried};
use super::validators::Validators;
use crate::build::spawn_builder;

/// How many inputs are made and validated ahead of the one that is running.
const INPUTS_AHEAD: usize = 2;
/// Once time-outs that are passed over have taken so long, only shorter inputs are tried.
const MOST_TIME_IN_VAIN: Duration = Duration::from_secs(20);
const MOST_EXAMPLES: usize = 30;
const MOST_BYTES_OF_EXAMPLE: usize = 4000;

pub struct Search<'a> {
    pub trials: Trials<'a>,
    pub validators: &'a Validators<'a>,
    pub ledger: Ledger,
    pub progress: Progress,
    /// The first short inputs, from which the making of inputs learns.
    pub examples: Vec<Vec<u8>>,
    time_in_vain: Duration,
    /// The length of the shortest input that has timed out in vain.
    bytes_in_vain: usize,
}

impl<'a> Search<'a> {
    pub fn new(trials: Trials<'a>, validators: &'a Validators<'a>) -> Search<'a> {
        Search {
            trials,
            validators,
            ledger: Ledger::default(),
            progress: Progress::new(),
            examples: Vec::new(),
            time_in_vain: Duration::ZERO,
            bytes_in_vain: usize::MAX,
        }
    }

    /// Tries the inputs until one is a finding. After that it does nothing.
    pub fn try_all<'b>(&mut self, inputs: impl Iterator<Item = Input<'b>> + Send) -> Result<()> {
        self.scores_of(inputs, |_| ()).map(drop)
    }

    /// Does the same, and returns a score for each input that has passed.
    pub fn scores_of<'b, T>(
        &mut self,
        inputs: impl Iterator<Item = Input<'b>> + Send,
        score_of: impl Fn(&Tried) -> T,
    ) -> Result<Vec<Option<T>>> {
        let mut scores: Vec<Option<T>> = Vec::new();
        if self.is_over() {
            return Ok(scores);
        }
        let validators = self.validators;
        thread::scope(|scope| {
            // Making the next inputs meanwhile does not change the processor time of a solution.
            let (sender, made) = mpsc::sync_channel(INPUTS_AHEAD);
            let send = move |mut input: Input<'b>| {
                let is_legal = input.kind == Kind::Middle || validators.accept(&mut input);
                sender.send((input, is_legal)).ok()
            };
            spawn_builder(scope, || inputs.into_iter().try_for_each(send));
            for (mut input, is_legal) in made {
                let outcome = self.outcome_of(&mut input, is_legal)?;
                scores.push(match &outcome {
                    Outcome::Tried(Ruling::Passes, tried) => Some(score_of(tried)),
                    _ => None,
                });
                self.ledger.add(input.kind, outcome);
                if self.is_over() {
                    break;
                }
            }
            Ok(scores)
        })
    }

    pub fn is_over(&self) -> bool {
        self.ledger.failure.is_some()
    }

    /// This also erases the line of progress.
    pub fn finish(self) -> Ledger {
        self.ledger
    }

    fn outcome_of(&mut self, input: &mut Input<'_>, is_legal: bool) -> Result<Outcome> {
        self.progress.start(&input.title);
        if !is_legal {
            return Ok(Outcome::Skipped(Excuse::Illegal, String::new()));
        }
        let bytes = input.text.len();
        if self.time_in_vain > MOST_TIME_IN_VAIN && bytes >= self.bytes_in_vain {
            return Ok(Outcome::Skipped(Excuse::Untried, String::new()));
        }
        if self.examples.len() < MOST_EXAMPLES
            && bytes <= MOST_BYTES_OF_EXAMPLE
            && input.kind != Kind::Found
        {
            self.examples.push(text::trimmed_with_line_end(&input.text));
        }
        let started = Instant::now();
        let outcome = self.trials.on(input)?;
        // The hunt's many inputs have passed the checks on the way backwards, so the real validator sees only those that matter.
        let has_passed = matches!(outcome, Outcome::Tried(Ruling::Passes, _));
        if input.kind == Kind::Middle && !has_passed && !self.validators.accept(input) {
            return Ok(Outcome::Skipped(Excuse::Illegal, String::new()));
        }
        if let Outcome::Tried(Ruling::PassedOver(_), tried) = &outcome {
            if tried.report.code() == Code::Tle {
                self.time_in_vain += started.elapsed();
                self.bytes_in_vain = self.bytes_in_vain.min(bytes);
            }
        }
        Ok(outcome)
    }
}
