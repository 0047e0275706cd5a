//! Looks for the input that is hardest for this solution, for a time that `--runs` scales.

use std::time::{Duration, Instant};

use anyhow::Result;
use inputs::{FewNumbers, Hunt, Made, Maker, Score};

use super::args::Args;
use super::input::{Input, Kind};
use super::search::Search;
use super::trial::Tried;

const TIME_IN_ORDER: Duration = Duration::from_secs(8);
const TIME_OF_MAGNITUDES: Duration = Duration::from_secs(4);
const TIME_IN_MIDDLE: Duration = Duration::from_secs(7);
const TIME_OF_FINALISTS: Duration = Duration::from_secs(2);
const MIDDLE_SIZES: [i64; 3] = [10_000, 1000, 100];
const QUICK: Duration = Duration::from_millis(15);
/// So many finalists run however long they take.
const FEW_FINALISTS: usize = 4;
/// The size of an answer is judged by so many of its first bytes.
const BYTES_OF_ANSWER: usize = 1 << 12;

pub fn run(search: &mut Search<'_>, maker: &mut Maker<'_>, args: &Args) -> Result<()> {
    if search.is_over() {
        return Ok(());
    }
    if let Some(mut numbers) = FewNumbers::new(maker) {
        let in_order = within(args.scaled(TIME_IN_ORDER), 0, numbers.in_order());
        search.try_all(in_order.flatten().map(as_kind(Kind::InOrder)))?;
        let others = within(
            args.scaled(TIME_OF_MAGNITUDES),
            0,
            numbers.of_every_magnitude(),
        );
        search.try_all(others.map(as_kind(Kind::Magnitudes)))?;
        return Ok(());
    }
    search.trials.set_hurry(true);
    let deadline = Instant::now() + args.scaled(TIME_IN_MIDDLE);
    let max_size = quick_size(search, maker, deadline)?;
    let mut hunt = Hunt::new(maker, max_size);
    if let Some(hunt) = &mut hunt {
        while !search.is_over() && Instant::now() < deadline {
            try_brood(search, hunt, deadline)?;
        }
    }
    search.trials.set_hurry(false);
    let finalists = hunt.iter_mut().flat_map(Hunt::finalists);
    let finalists = within(args.scaled(TIME_OF_FINALISTS), FEW_FINALISTS, finalists);
    search.try_all(finalists.map(as_kind(Kind::Limits)))
}

/// The first of the middle sizes at which the solution is quick enough for many tries.
fn quick_size(search: &mut Search<'_>, maker: &mut Maker<'_>, deadline: Instant) -> Result<i64> {
    for max_size in MIDDLE_SIZES {
        let Some(mut hunt) = Hunt::new(maker, max_size) else {
            continue;
        };
        let first_few = within(
            deadline.saturating_duration_since(Instant::now()),
            0,
            hunt.brood().take(3),
        );
        let times = search.scores_of(first_few.map(as_kind(Kind::Middle)), |tried| {
            tried.report.run.time
        })?;
        if times
            .into_iter()
            .flatten()
            .min()
            .is_none_or(|time| time < QUICK)
        {
            return Ok(max_size);
        }
    }
    // The solution takes its time on any input, as one that fills a table does.
    Ok(MIDDLE_SIZES[0])
}

fn try_brood(search: &mut Search<'_>, hunt: &mut Hunt<'_, '_>, deadline: Instant) -> Result<()> {
    let brood = hunt.brood().take_while(|_| Instant::now() < deadline);
    let scores = search.scores_of(brood.map(as_kind(Kind::Middle)), score_of)?;
    hunt.learn(scores);
    Ok(())
}

/// The first `least` items, and then as many as begin within the time.
pub fn within<T>(
    time: Duration,
    least: usize,
    mut items: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let deadline = Instant::now() + time;
    let turns = (0..).take_while(move |&turn: &usize| turn < least || Instant::now() < deadline);
    turns.map_while(move |_| items.next())
}

fn as_kind<'a>(kind: Kind) -> impl Fn(Made) -> Input<'a> {
    move |made| Input {
        kind,
        ..Input::made(made)
    }
}

/// The reference's answer counts, since a wrong solution may print -1 for the very answer that is too large.
fn score_of(tried: &Tried) -> Score {
    let run = &tried.report.run;
    let answer = tried.case.answer.as_ref().unwrap_or(&run.stdout);
    let start = String::from_utf8_lossy(&answer[..answer.len().min(BYTES_OF_ANSWER)]);
    let size_of = |word: &str| word.parse().map_or(word.len() as f64, f64::abs);
    let size = start.split_whitespace().map(size_of).fold(0.0, f64::max);
    [run.time.as_secs_f64(), run.peak_bytes as f64, size]
}
