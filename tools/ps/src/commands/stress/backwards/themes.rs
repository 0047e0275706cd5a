//! The kinds of input that are tried at each size.

use super::attempt::Place;
use super::plan::Style::{self, *};
use super::plan::{Plan, NO_CAP};
use super::repair::{is_pair, Workshop};

pub struct Theme {
    /// The places with values take these two in turn.
    values: [Style; 2],
    /// These are for two numbers with one range that are read in turn, as the ends of an edge are.
    pair: [Style; 2],
    letters: Style,
    /// This is for each word after the first.
    later_lengths: Style,
}

const fn theme(
    values: [Style; 2],
    pair: [Style; 2],
    letters: Style,
    later_lengths: Style,
) -> Theme {
    Theme {
        values,
        pair,
        letters,
        later_lengths,
    }
}

const PATH: [Style; 2] = [ChainTail, ChainHead];
const STAR: [Style; 2] = [Least, RisingFromSecond];
const TREE: [Style; 2] = [Parent, RisingFromSecond];

/// The first find most, and are tried even where inputs are huge.
pub const THEMES: [Theme; 10] = [
    theme([Uniform, Uniform], [Uniform, NewPair], Uniform, Largest),
    theme([Largest, Largest], PATH, Least, Largest),
    theme([Least, Largest], PATH, Largest, Half),
    theme([Least, Least], [Least, Largest], Rising, Largest),
    theme([Falling, Falling], [RisingFromSecond, Rising], Least, Half),
    theme([Rising, Rising], STAR, Falling, Largest),
    theme([Shuffled, Shuffled], TREE, Low, Largest),
    theme([Largest, Least], [Largest, Largest], Largest, Largest),
    theme([Ends, Ends], [Rising, Laps], Ends, Largest),
    theme([Low, Low], [Uniform, AtLeast], Uniform, Uniform),
];

impl Theme {
    /// The base with this theme's styles, and with each value free to take its whole range.
    pub fn plan(&self, shop: &mut Workshop<'_>, base: &Plan) -> Plan {
        let mut plan = base.clone();
        plan.seed = shop.rng.u32(..);
        let mut values: Vec<Place> = Vec::new();
        let mut lengths = Largest;
        for place in &shop.places {
            let recipe = plan.recipe(&place.key);
            // The base may owe its success to one kind of cell, and a map of walls tries nothing.
            if !recipe.pool.is_empty() {
                shop.examples
                    .imitate(&place.key, recipe, false, &mut shop.rng);
            }
            if place.key.is_letter() {
                recipe.style = self.letters;
            } else if recipe.is_row {
                continue;
            } else if !shop.sizes.contains_key(&place.key) {
                recipe.cap = NO_CAP;
                values.push(place.clone());
            } else if place.key.is_word() {
                recipe.restyle(lengths);
                lengths = self.later_lengths;
            } else {
                recipe.restyle(Largest);
            }
        }
        self.style_values(&values, &mut plan);
        plan
    }

    fn style_values(&self, mut places: &[Place], plan: &mut Plan) {
        let mut styles = self.values.into_iter().cycle();
        while let Some((first, rest)) = places.split_first() {
            match rest.first() {
                Some(second) if is_pair(&places[..2]) && have_one_range(first, second) => {
                    plan.recipe(&first.key).restyle(self.pair[0]);
                    plan.recipe(&second.key).restyle(self.pair[1]);
                    places = &rest[1..];
                }
                _ => {
                    let recipe = plan.recipe(&first.key);
                    recipe.style = styles.next().unwrap_or(Uniform);
                    places = rest;
                }
            }
        }
    }
}

fn have_one_range(first: &Place, second: &Place) -> bool {
    first.limit.abs_diff(second.limit) <= 1 && first.least.abs_diff(second.least) <= 1
}
