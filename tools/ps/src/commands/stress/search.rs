//! The one loop. It tries inputs until one is a counterexample. Many generators ignore the size, so it
//! then goes on for a moment with those inputs that are shorter.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use judge::verdict::Code;

use super::input::{Input, Kind};
use super::inputs::Inputs;
use super::ledger::Ledger;
use super::progress::Progress;
use super::rules::{Excuse, Ruling};
use super::trial::{Outcome, Trials};
use super::validators::Validators;
use crate::build::spawn_builder;

/// How many inputs are made and validated ahead of the one that is running.
const INPUTS_AHEAD: usize = 4;
const SHORTENING_TIME: Duration = Duration::from_secs(1);
/// Once time-outs that are passed over have taken so long, only shorter inputs are tried.
const MOST_TIME_IN_VAIN: Duration = Duration::from_secs(20);

pub fn run<'a>(
    inputs: &Inputs<'a>,
    files: Vec<Input<'a>>,
    validators: &Validators<'_>,
    trials: &mut Trials<'_>,
) -> Result<Ledger> {
    thread::scope(|scope| {
        // Making the next inputs meanwhile does not change the processor time of a solution.
        let (sender, made) = mpsc::sync_channel(INPUTS_AHEAD);
        let offer = move |mut input: Input<'a>| {
            let is_legal = validators.accept(&mut input);
            sender.send((input, is_legal)).ok()
        };
        spawn_builder(scope, || inputs.offer_all(files, offer));
        try_each(made, inputs, trials)
    })
}

fn try_each(
    made: Receiver<(Input<'_>, bool)>,
    inputs: &Inputs<'_>,
    trials: &mut Trials<'_>,
) -> Result<Ledger> {
    let mut ledger = Ledger::default();
    let mut progress = Progress::new();
    let mut failed_at: Option<Instant> = None;
    let mut time_in_vain = Duration::ZERO;
    let mut bytes_in_vain = usize::MAX;
    for (input, is_legal) in made {
        if failed_at.is_some_and(|time| time.elapsed() > SHORTENING_TIME) {
            break;
        }
        if ledger.has_failure_within(input.text.len()) {
            continue;
        }
        progress.start(&input.title);
        let started = Instant::now();
        let outcome = if !is_legal {
            Outcome::Skipped(Excuse::Illegal, String::new())
        } else if time_in_vain > MOST_TIME_IN_VAIN && input.text.len() >= bytes_in_vain {
            Outcome::Skipped(Excuse::Untried, String::new())
        } else {
            trials.on(&input)?
        };
        match &outcome {
            Outcome::Tried(Ruling::PassedOver(_), tried) if tried.report.code() == Code::Tle => {
                time_in_vain += started.elapsed();
                bytes_in_vain = bytes_in_vain.min(input.text.len());
            }
            Outcome::Tried(Ruling::Finding, _) => {
                failed_at.get_or_insert_with(Instant::now);
                inputs.leave_out_large_ones();
            }
            _ => {}
        }
        ledger.add(input.kind, outcome);
        if failed_at.is_some() && input.kind <= Kind::Found {
            break;
        }
    }
    Ok(ledger)
}
