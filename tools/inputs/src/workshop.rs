//! Runs plans, and changes one until the validator's checks hold.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::Itertools;

use crate::examples::Examples;
use crate::moves::{Change, Move};
use crate::plan::{hash, Layout, Plan, MOST_CHOICES};
use crate::validator::{Attempt, Columns, End, Key, Place, Validator};

/// Work is counted in the bytes that could be made in its time. Starting the validator is worth so many.
pub const RUN: usize = 150_000;
/// A run that takes longer than this is counted by its time, as one `RUN` for each `TIME_OF_RUN`.
const LONG: Duration = Duration::from_millis(50);
const TIME_OF_RUN: Duration = Duration::from_millis(3);
/// No larger input is made.
pub const MOST_BYTES: usize = 64_000_000;
const FIRST_LENGTH: usize = 256;

pub struct Workshop<'a> {
    pub validator: &'a dyn Validator,
    pub examples: Examples,
    pub rng: Rng,
    /// Every place that has been seen, with its widest range and its highest count.
    pub places: Vec<Place>,
    pub work: usize,
    pub most_bytes: usize,
    /// The layout of a legal input, by the hash of its sizes.
    layouts: HashMap<u64, Layout>,
}

impl<'a> Workshop<'a> {
    pub fn new(validator: &'a dyn Validator, examples: Examples, seed: u64) -> Workshop<'a> {
        Workshop {
            validator,
            examples,
            rng: Rng::with_seed(seed),
            places: Vec::new(),
            work: 0,
            most_bytes: MOST_BYTES,
            layouts: HashMap::new(),
        }
    }

    pub fn place(&self, key: &Key) -> Option<&Place> {
        self.places.iter().find(|place| place.key == *key)
    }

    pub fn run(&mut self, columns: &Columns) -> Attempt {
        let started = Instant::now();
        let attempt = self.validator.make(columns, self.most_bytes);
        self.work += match started.elapsed() {
            time if time > LONG => time.div_duration_f64(TIME_OF_RUN) as usize * RUN,
            _ => RUN + attempt.text.len(),
        };
        for place in &attempt.places {
            match self.places.iter_mut().find(|old| old.key == place.key) {
                Some(old) => {
                    old.count = old.count.max(place.count);
                    old.least = old.least.min(place.least);
                    old.limit = old.limit.max(place.limit);
                }
                None => self.places.push(place.clone()),
            }
        }
        attempt
    }

    /// A pattern needs the length, the width and the range of its column, and only a run shows those. So
    /// a plan with new sizes runs on a guess first.
    pub fn attempt(&mut self, plan: &Plan) -> Attempt {
        let sizes = hash(&plan.sizes);
        let known = self.layouts.get(&sizes).cloned();
        let is_guess = known.is_none();
        let mut layout = known.unwrap_or_default();
        let mut attempt = self.run_with_enough_choices(plan, &mut layout);
        if attempt.is_legal() || attempt.end == End::Rejected && is_guess {
            let mut seen = updated(&layout, &attempt);
            if (0..layout.len()).any(|index| misfits(plan, index, &layout, &seen)) {
                let second = self.run_with_enough_choices(plan, &mut seen);
                if second.progress() >= attempt.progress() {
                    attempt = second;
                }
            }
        }
        if attempt.is_legal() {
            self.layouts.insert(sizes, updated(&layout, &attempt));
        }
        attempt
    }

    fn run_with_enough_choices(&mut self, plan: &Plan, layout: &mut Layout) -> Attempt {
        loop {
            for place in &self.places[layout.len()..] {
                let mut guess = place.clone();
                guess.length = FIRST_LENGTH;
                guess.blocks = 1;
                // A place that has had no choice yet has shown no range.
                if guess.least > guess.limit {
                    guess.least = 0;
                    guess.limit = 9;
                }
                layout.push(guess);
            }
            let column_at = |index: usize| (layout[index].key.clone(), plan.column(index, layout));
            let attempt = self.run(&(0..layout.len()).map(column_at).collect());
            if attempt.end != End::NeedsMore {
                return attempt;
            }
            if layout.len() == self.places.len() {
                lengthen(layout, plan, &attempt);
            }
        }
    }

    /// Changes the plan by these moves until it is legal, for about so much work. A change stays if the
    /// validator comes further with it. One that gains nothing may open the way for another, so some stay too.
    pub fn repair(&mut self, plan: &mut Plan, moves: &[Move], work: usize) -> Attempt {
        let most_work = self.work + work;
        let mut best = self.attempt(plan);
        // A move that has helped is likely to help again.
        let mut moves = moves.to_vec();
        while best.end == End::Rejected && !best.places.is_empty() && self.work < most_work {
            let Some((changed, chosen)) = self.changed(plan, &moves, &best.places, true) else {
                break;
            };
            let attempt = self.attempt(&changed);
            if attempt.progress() > best.progress() {
                moves.extend([chosen; 2]);
            }
            let takes_equal = self.rng.u8(..4) == 0;
            if attempt.progress() > best.progress()
                || takes_equal && attempt.progress() == best.progress()
            {
                *plan = changed;
                best = attempt;
            }
        }
        best
    }

    /// The plan after one of these moves, and that move, unless none seems to fit.
    pub fn changed(
        &mut self,
        plan: &Plan,
        moves: &[Move],
        places: &[Place],
        was_rejected: bool,
    ) -> Option<(Plan, Move)> {
        for _ in 0..100 {
            let mut changed = plan.clone();
            let chosen = self.rng.choice(moves)?;
            let index = self.suspect_in(places, was_rejected)?;
            self.apply(*chosen, &mut changed, places, index);
            if changed != *plan {
                return Some((changed, *chosen));
            }
        }
        None
    }

    /// Makes the move at the place with this index, if it fits there.
    pub fn apply(&mut self, chosen: Move, plan: &mut Plan, places: &[Place], index: usize) {
        chosen(&mut Change {
            plan,
            places,
            index,
            examples: &self.examples,
            rng: &mut self.rng,
        });
    }

    /// After a rejection, the places that were read last are the likeliest to be at fault.
    fn suspect_in(&mut self, places: &[Place], was_rejected: bool) -> Option<usize> {
        let by_time = (0..places.len()).sorted_by_key(|&index| Reverse(places[index].read_at));
        for index in by_time {
            if was_rejected && self.rng.u8(..4) == 0 {
                return Some(index);
            }
        }
        self.rng.choice(0..places.len())
    }
}

fn updated(layout: &Layout, attempt: &Attempt) -> Layout {
    let seen = |old: &Place| {
        attempt
            .place(&old.key)
            .filter(|new| new.count > 0)
            .unwrap_or(old)
            .clone()
    };
    layout.iter().map(seen).collect()
}

/// Whether a place would have had other choices, or far more blocks, had its layout been known.
fn misfits(plan: &Plan, index: usize, guess: &Layout, seen: &Layout) -> bool {
    let used = plan.column(index, guess);
    let right = plan.column(index, seen);
    let lacks_blocks = right.choices.len() / right.period > 2 * used.choices.len() / used.period;
    lacks_blocks || !used.choices.starts_with(&right.choices[..right.period])
}

/// Most columns are as long as a size or as the product of two, so those lengths are tried first.
fn lengthen(layout: &mut Layout, plan: &Plan, attempt: &Attempt) {
    let sizes = attempt
        .places
        .iter()
        .filter(|place| plan.sizes.contains_key(&place.key));
    let values = sizes.map(|place| place.reached.max(1) as usize);
    let values = Vec::from_iter(values.filter(|&value| value < MOST_CHOICES).sorted().rev());
    let largest: usize = values.iter().take(1).product();
    let product: usize = values.iter().take(2).product();
    let needy = attempt.places.iter().max_by_key(|place| place.read_at);
    let used_up = needy.map_or(0, |place| place.length);
    let likely = [largest, product]
        .into_iter()
        .find(|&length| length > used_up);
    let longer = likely
        .unwrap_or(usize::MAX)
        .min(largest.max(8 * used_up.max(FIRST_LENGTH)));
    for guess in layout {
        let seen = attempt.place(&guess.key).filter(|seen| seen.count > 0);
        if seen.is_none_or(|seen| seen.length + 1 >= guess.length) {
            guess.length = guess.length.max(longer);
        }
    }
}
