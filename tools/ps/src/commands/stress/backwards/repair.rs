//! Changes a plan, one or two places at a time, until the validator's checks hold. A change stays if
//! the validator comes at least as far with it.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::attempt::{Attempt, End, Place};
use super::examples::Examples;
use super::plan::Style::{self, *};
use super::plan::{Key, Plan, Spike, FIRST_CAP, NO_CAP};
use super::sizes::Limit;
use crate::commands::stress::candidate::Candidate;

const OF_VALUES: &[Style] = &[
    Uniform,
    Least,
    Largest,
    SecondLargest,
    Low,
    Rising,
    Rising,
    RisingFromSecond,
    Falling,
    Shuffled,
    Shuffled,
    Parent,
    ChainHead,
    NewPair,
    Same,
    OneBelow,
    AtMost,
    AtLeast,
    Matrix,
];
/// A size that became small would satisfy most checks, and try nothing.
const OF_SIZES: &[Style] = &[Largest, Largest, SecondLargest, Same, OneBelow, Half];
const OF_FIRST_SIZE: &[Style] = &[Largest, SecondLargest];
const OF_LETTERS: &[Style] = &[Uniform, Uniform, Least, Largest, Low, Rising, Shuffled];
const OF_PAIRS: &[[Style; 2]] = &[
    [ChainTail, ChainHead],
    [ChainTail, ChainHead],
    [Uniform, NewPair],
    [Parent, RisingFromSecond],
    [RisingFromSecond, Parent],
    [Least, Largest],
    [Largest, Least],
    [Uniform, AtLeast],
    [Rising, Laps],
    [Falling, Laps],
];
/// Numbers of so narrow a range are like letters, as in a map of 0, 1 and 2.
const MOST_KINDS_OF_CELL: u64 = 10;

/// How much one repair may try.
#[derive(Clone, Copy)]
pub struct Effort {
    pub attempts: u32,
    /// The most bytes of one input.
    pub most_bytes: usize,
    /// No further attempt is begun once so many bytes have been made.
    pub bytes_in_all: usize,
}

pub struct Workshop<'a> {
    pub backwards: &'a Candidate<'a>,
    pub examples: Examples,
    pub rng: Rng,
    /// The places that grow.
    pub sizes: BTreeMap<Key, Limit>,
    /// A plan that is known to work at small sizes, once there is one.
    pub base: Option<Plan>,
    /// Whether places may take whole words and numbers from the examples, which keeps them from growing.
    pub may_copy: bool,
    /// The widest range that each place has had in any attempt.
    pub places: Vec<Place>,
    /// Whether sizes may take any style, as a last resort.
    pub may_shrink: bool,
    pub bytes_made: usize,
}

impl Workshop<'_> {
    pub fn attempt(&mut self, plan: &mut Plan, most_bytes: usize) -> Attempt {
        let attempt = Attempt::of(plan, most_bytes, self.backwards);
        self.bytes_made += attempt.text.len();
        for place in &attempt.places {
            match self.places.iter_mut().find(|old| old.key == place.key) {
                Some(old) => {
                    old.count = old.count.max(place.count);
                    old.limit = old.limit.max(place.limit);
                    old.least = old.least.min(place.least);
                }
                None => self.places.push(place.clone()),
            }
        }
        attempt
    }

    /// Returns the best attempt, and leaves its plan in `plan`.
    pub fn repair(&mut self, plan: &mut Plan, effort: Effort) -> Attempt {
        let most_bytes_made = self.bytes_made + effort.bytes_in_all;
        let mut best = self.attempt(plan, effort.most_bytes);
        let mut gentle = gentle_changes(plan, &best);
        for _ in 1..effort.attempts {
            let is_too_large = best.end == End::CutOff && self.base.is_some();
            let is_spent = self.bytes_made > most_bytes_made;
            if best.end == End::Whole || is_too_large || is_spent || best.places.is_empty() {
                break;
            }
            let mut changed = plan.clone();
            let is_gentle = !gentle.is_empty();
            match gentle.pop() {
                Some((key, spike)) => changed.recipe(&key).spikes.push(spike),
                None => self.change(&mut changed, &best.places),
            }
            let attempt = self.attempt(&mut changed, effort.most_bytes);
            // A change that gains nothing may open the way for another, but it costs the plan its theme.
            let takes_equal = !is_gentle && (self.base.is_none() || self.rng.u8(..4) == 0);
            if attempt.progress() > best.progress()
                || takes_equal && attempt.progress() == best.progress()
            {
                *plan = changed;
                best = attempt;
            }
        }
        best
    }

    fn change(&mut self, plan: &mut Plan, places: &[Place]) {
        // The places that were read last are the likeliest to be at fault.
        let index = self
            .rng
            .usize(..places.len())
            .max(self.rng.usize(..places.len()));
        let key = &places[index].key;
        let neighbours = &places[index.saturating_sub(1)..=index];
        match self.rng.u8(..10) {
            0..=3 if self.base.is_some() => self.restore(plan, neighbours),
            4 | 5 if is_pair(neighbours) && !self.is_size(&places[index]) => {
                let styles = OF_PAIRS[self.rng.usize(..OF_PAIRS.len())];
                for (place, style) in neighbours.iter().zip(styles) {
                    plan.recipe(&place.key).restyle(style);
                }
            }
            0 | 4 | 6 if self.may_imitate(&places[index]) && !plan.recipe(key).is_row => {
                let recipe = plan.recipe(key);
                recipe.restyle(Uniform);
                let narrows = self.rng.u8(..3) == 0;
                self.examples.imitate(key, recipe, narrows, &mut self.rng);
            }
            7 if key.is_number() && !self.sizes.contains_key(key) => {
                let caps = [1, FIRST_CAP, 1000, NO_CAP, NO_CAP];
                plan.recipe(key).cap = caps[self.rng.usize(..caps.len())];
            }
            8 => {
                plan.seed = self.rng.u32(..);
                let recipe = plan.recipe(key);
                if let Some(spike) = self.rng.choice(&mut recipe.spikes) {
                    spike.position = self.rng.f64();
                }
            }
            _ => self.restyle(plan, places, index),
        }
    }

    /// Gives the last of these places, or both, the recipe that it has in the base.
    fn restore(&mut self, plan: &mut Plan, places: &[Place]) {
        let skipped = self.rng.usize(..places.len());
        for Place { key, .. } in &places[skipped..] {
            let Some(mut recipe) = self
                .base
                .as_ref()
                .and_then(|base| base.recipes.get(key))
                .cloned()
            else {
                continue;
            };
            if self.sizes.contains_key(key) || self.rng.bool() {
                recipe.cap = plan.recipe(key).cap;
            }
            *plan.recipe(key) = recipe;
        }
    }

    fn restyle(&mut self, plan: &mut Plan, places: &[Place], index: usize) {
        let place = &places[index];
        let is_size = self.is_size(place);
        let may_be_anchor =
            |other: &&Place| !other.key.is_letter() && (!is_size || self.is_size(other));
        let anchors = Vec::from_iter(places[..index].iter().filter(may_be_anchor));
        let mut styles = OF_VALUES;
        if is_size && anchors.is_empty() {
            styles = OF_FIRST_SIZE;
        } else if is_size {
            styles = OF_SIZES;
        } else if place.key.is_letter() {
            styles = OF_LETTERS;
        }
        let recipe = plan.recipe(&place.key);
        if recipe.is_row {
            return;
        }
        recipe.restyle(styles[self.rng.usize(..styles.len())]);
        if is_size || place.key.is_word() || recipe.style == Matrix || self.rng.bool() {
            recipe.anchor = self.rng.choice(anchors).map(|anchor| anchor.key.clone());
        }
    }

    fn is_size(&self, place: &Place) -> bool {
        let is_size =
            self.sizes.contains_key(&place.key) || self.base.is_none() && place.is_heading();
        is_size && !self.may_shrink
    }

    fn may_imitate(&self, place: &Place) -> bool {
        match &place.key {
            key if key.is_word() => self.may_copy && self.base.is_none(),
            key if key.is_letter() => true,
            _ if self.is_size(place) => false,
            key => self.may_copy || self.is_cell(key),
        }
    }

    /// A range may grow with a size, and only the survey shows how wide it gets.
    fn is_cell(&self, key: &Key) -> bool {
        let is_narrow = |widest: &Place| widest.key == *key && widest.span() <= MOST_KINDS_OF_CELL;
        self.base.is_some() && self.places.iter().any(is_narrow)
    }
}

/// Whether these are two numbers that are read in turn, as the ends of an edge are.
pub fn is_pair(places: &[Place]) -> bool {
    let [first, second] = places else {
        return false;
    };
    first.key.is_number() && second.key.is_number() && first.count.abs_diff(second.count) <= 1
}

/// Where all values are equal, one other at an end often satisfies a check, and keeps the theme.
fn gentle_changes(plan: &Plan, attempt: &Attempt) -> Vec<(Key, Spike)> {
    let mut changes: Vec<(Key, Spike)> = Vec::new();
    for place in &attempt.places {
        let value = match plan.recipes[&place.key].style {
            Least => i64::MAX,
            Largest => i64::MIN,
            _ => continue,
        };
        if place.key.is_number() && place.length > 2 {
            for position in [0.0, 1.0] {
                let value = value.to_string();
                changes.push((place.key.clone(), Spike { position, value }));
            }
        }
    }
    changes
}
