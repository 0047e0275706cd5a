//! The order in which inputs are tried. Short ones come first, and the first finding ends the search.

use std::time::Duration;

use anyhow::Result;
use inputs::{Maker, Options, Validator};

use super::args::Args;
use super::backwards;
use super::candidate::Origin;
use super::generators::{large_input, Team};
use super::helpers::Helpers;
use super::input::Input;
use super::search::Search;
use super::{hunting, shrinking};

/// The themes at the limits get this time, and the first few run however long they take.
const TIME_AT_LIMITS: Duration = Duration::from_secs(4);
const FEW_AT_LIMITS: usize = 6;

pub fn run<'a>(
    search: &mut Search<'a>,
    files: Vec<Input<'a>>,
    helpers: &'a Helpers<'a>,
    args: &Args,
) -> Result<()> {
    search.try_all(files.into_iter())?;
    // Each origin gets all the runs, so that a generator of the solver's takes none from the others.
    let by_origin = helpers
        .generators
        .chunk_by(|one, other| one.origin == other.origin);
    let mut teams = Vec::from_iter(by_origin.map(Team::new));
    for team in &mut teams {
        search.try_all(team.inputs(args.early_rounds()))?;
    }

    let validator = helpers.backwards.as_ref().and_then(backwards::validator);
    let mut maker: Option<Maker<'_>> = None;
    if let (Some(backwards), Some(validator)) = (&helpers.backwards, &validator) {
        maker = new_maker(search, validator, backwards::options(backwards, args));
    }
    if let Some(maker) = &mut maker {
        let small = args.early_rounds().filter_map(|_| maker.random());
        search.try_all(small.map(Input::made))?;
        search.try_all(maker.growing().map(Input::made))?;
    }
    search.try_all(helpers.singles.iter().filter_map(large_input))?;
    if let Some(maker) = &mut maker {
        try_limits(search, maker, args)?;
        hunting::run(search, maker, args)?;
    }

    for team in &mut teams {
        let rounds = args.later_rounds(team.origin());
        search.try_all(team.inputs(rounds))?;
        team.blame_if_monotonous();
    }
    // Without a generator that works, the validator makes the later random inputs too.
    if teams.iter().all(|team| team.successes == 0) {
        let rounds = args.later_rounds(Origin::Collection);
        let small = rounds.filter_map(|_| maker.as_mut()?.random());
        search.try_all(small.map(Input::made))?;
    }
    if let Some(validator) = &validator {
        shrinking::shrink_failure(search, validator)?;
    }
    Ok(())
}

fn new_maker<'v>(
    search: &mut Search<'_>,
    validator: &'v dyn Validator,
    options: Options,
) -> Option<Maker<'v>> {
    if search.is_over() {
        return None;
    }
    search.progress.say("reading the validator");
    Maker::new(validator, &search.examples, &options)
}

fn try_limits(search: &mut Search<'_>, maker: &mut Maker<'_>, args: &Args) -> Result<()> {
    if search.is_over() {
        return Ok(());
    }
    search.progress.say("looking for the limits");
    let time = args.scaled(TIME_AT_LIMITS).max(TIME_AT_LIMITS);
    let largest = hunting::within(time, FEW_AT_LIMITS, maker.at_limits());
    search.try_all(largest.map(Input::made))
}
