//! Where a whole input is a few numbers, no pattern is needed: the numbers themselves are gone through.

use std::collections::HashMap;

use itertools::Itertools;

use crate::maker::{Made, Maker};
use crate::pattern::always;
use crate::plan::Plan;
use crate::validator::{Choice, Kind, Place};

const MOST_NUMBERS: usize = 6;
/// So many inputs have numbers of any magnitude, after those beside the powers.
const RANDOM_INPUTS: usize = 200;

pub struct FewNumbers<'m, 'a> {
    maker: &'m mut Maker<'a>,
    places: Vec<Place>,
}

impl<'m, 'a> FewNumbers<'m, 'a> {
    /// Returns `None` unless the whole input is a few numbers.
    pub fn new(maker: &'m mut Maker<'a>) -> Option<FewNumbers<'m, 'a>> {
        maker.extremes();
        let places = maker.shop.places.clone();
        let is_one_number = |place: &Place| place.key.kind == Kind::Number && place.count == 1;
        let are_few =
            (1..=MOST_NUMBERS).contains(&places.len()) && places.iter().all(is_one_number);
        are_few.then_some(FewNumbers { maker, places })
    }

    /// All inputs, by their largest number. A try gives `None` if it is illegal or old.
    pub fn in_order(&mut self) -> impl Iterator<Item = Option<Made>> + use<'_, 'm, 'a> {
        let count = self.places.len();
        let widest = self.places.iter().map(Place::span).max().unwrap_or(0);
        let tuples = (0..widest).flat_map(move |most| {
            // The first of the numbers that is `most` steps from its start is at `first`.
            (0..count).rev().flat_map(move |first| {
                let steps_at = move |index: usize| match index {
                    _ if index < first => 0..most,
                    _ if index == first => most..most + 1,
                    _ => 0..most + 1,
                };
                (0..count).map(steps_at).multi_cartesian_product()
            })
        });
        // A range may depend on the numbers before it. Remembering that spares half the runs for `y <= x`.
        let mut limits: HashMap<Vec<i64>, i64> = HashMap::new();
        tuples.map(move |steps| {
            let start = |place: &Place| place.least.max(place.limit.min(0) - 2);
            let starts = self.places.iter().map(start);
            let values =
                Vec::from_iter(starts.zip(steps).map(|(start, steps)| start + steps as i64));
            let is_beyond = |index: usize| {
                limits
                    .get(&values[..index])
                    .is_some_and(|&limit| values[index] > limit)
            };
            if (0..count).any(is_beyond) {
                return None;
            }
            let plan = self.plan_of(&values);
            let attempt = self.maker.shop.attempt(&plan);
            for (index, place) in attempt.places.iter().enumerate().take(count) {
                limits.insert(values[..index].to_vec(), place.limit);
            }
            self.maker.made_of(attempt, &plan)
        })
    }

    /// Each number in turn lies beside each power of two and of ten, and the others have any magnitude.
    pub fn of_every_magnitude(&mut self) -> impl Iterator<Item = Made> + use<'_, 'm, 'a> {
        let powers = (1..63)
            .map(|bits| 1i64 << bits)
            .chain((1..19).map(|zeros| 10i64.pow(zeros)));
        let beside = powers
            .sorted()
            .flat_map(|power| [power - 1, power, power + 1, -power]);
        let mut fixed = Vec::from_iter(beside.cartesian_product(0..self.places.len()));
        fixed.retain(|&(value, index)| {
            (self.places[index].least..=self.places[index].limit).contains(&value)
        });
        let fixed = fixed.into_iter().map(Some).chain([None; RANDOM_INPUTS]);
        fixed.filter_map(|fixed| {
            let mut values =
                Vec::from_iter((0..self.places.len()).map(|index| self.of_any_magnitude(index)));
            if let Some((value, index)) = fixed {
                values[index] = value;
            }
            self.maker.made_as_it_is(&self.plan_of(&values))
        })
    }

    fn of_any_magnitude(&mut self, index: usize) -> i64 {
        let Place { least, limit, .. } = self.places[index];
        let rng = &mut self.maker.shop.rng;
        let most = least.unsigned_abs().max(limit.unsigned_abs());
        let magnitude = (most as f64).powf(rng.f64()) as i64;
        let value = rng.i64(magnitude / 2..=magnitude);
        if least < 0 && rng.bool() {
            return -value;
        }
        value
    }

    fn plan_of(&self, values: &[i64]) -> Plan {
        let mut plan = Plan::default();
        for (place, &value) in self.places.iter().zip(values) {
            let value = value.min(self.maker.limits.top(&place.key, true));
            plan.pattern(&place.key).run = always(Choice::Near(value));
        }
        plan
    }
}
