//! The one loop. It tries inputs until one is a counterexample. Many generators ignore the size, so it
//! then goes on for a moment with those inputs that are shorter.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::input::{Input, Kind};
use super::inputs::Inputs;
use super::ledger::Ledger;
use super::oracle::Legality;
use super::progress::Progress;
use super::trial::{Outcome, Trials};
use crate::build::spawn_builder;

/// How many inputs are made and validated ahead of the one that is running.
const INPUTS_AHEAD: usize = 4;
const SHORTENING_TIME: Duration = Duration::from_secs(1);
/// The search ends once failures that cannot be confirmed have taken so long.
const MOST_TIME_IN_DOUBT: Duration = Duration::from_secs(30);

pub fn run<'a>(inputs: &Inputs<'a>, trials: &mut Trials<'_>) -> Result<Ledger> {
    let files = inputs.files()?;
    let oracle = trials.oracle;
    thread::scope(|scope| {
        // Making the next inputs meanwhile does not change the processor time of a solution.
        let (sender, made) = mpsc::sync_channel(INPUTS_AHEAD);
        let offer = move |mut input: Input<'a>| {
            let legality = oracle.legality_of(&mut input);
            sender.send((input, legality)).ok()
        };
        spawn_builder(scope, || inputs.offer_all(files, offer));
        try_each(made, inputs, trials)
    })
}

fn try_each(
    made: Receiver<(Input<'_>, Legality)>,
    inputs: &Inputs<'_>,
    trials: &mut Trials<'_>,
) -> Result<Ledger> {
    let mut ledger = Ledger::default();
    let mut progress = Progress::new();
    let mut failed_at: Option<Instant> = None;
    let mut time_in_doubt = Duration::ZERO;
    for (input, legality) in made {
        if failed_at.is_some_and(|time| time.elapsed() > SHORTENING_TIME) {
            break;
        }
        if ledger.has_failure_within(input.text.len()) {
            continue;
        }
        progress.start(&input.title);
        let started = Instant::now();
        let outcome = match &input.sizes {
            Some(sizes) if ledger.too_hard.contains(sizes) => Outcome::TooHard(sizes.clone()),
            _ => trials.on(&input, &legality)?,
        };
        match outcome {
            Outcome::Unconfirmed(_) => time_in_doubt += started.elapsed(),
            Outcome::Failed(_) => {
                failed_at.get_or_insert_with(Instant::now);
                inputs.leave_out_large_ones();
            }
            _ => {}
        }
        ledger.add(input.kind, outcome);
        let has_known_failure = failed_at.is_some() && input.kind <= Kind::Kept;
        if has_known_failure || time_in_doubt > MOST_TIME_IN_DOUBT {
            break;
        }
    }
    Ok(ledger)
}
