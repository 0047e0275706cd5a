//! Learns from legal inputs what a validator's patterns and ranges do not say: which letters and words
//! occur, which are rare, how long a row is, and which line ends the input.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;

use super::attempt::{Attempt, End};
use super::plan::{Key, Plan, Recipe, Spike, Style, NO_CAP};

const MOST_IN_POOL: usize = 100;
const MOST_SPIKES: usize = 20;

/// The reads of one legal input, line by line.
struct Example(Vec<Vec<(Key, String)>>);

impl Example {
    fn reads(&self) -> impl Iterator<Item = &(Key, String)> {
        self.0.iter().flatten()
    }

    /// The numbers, the words or the letters of a place, each with how often it occurs.
    fn counts(&self, key: &Key) -> BTreeMap<String, usize> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        let mut add = |value: String| *counts.entry(value).or_default() += 1;
        for (place, value) in self.reads() {
            if place == key {
                add(value.clone());
            } else if key.is_letter() && place.of_letters() == *key {
                value.chars().map(String::from).for_each(&mut add);
            }
        }
        counts
    }

    /// Whether each word of `words` is as long as the last number of `number` says.
    fn has_lengths(&self, words: &Key, number: &Key) -> bool {
        let mut last: Option<usize> = None;
        for (place, value) in self.reads() {
            if place == number {
                last = value.parse().ok();
            } else if place == words && last != Some(value.len()) {
                return false;
            }
        }
        true
    }
}

pub struct Examples(Vec<Example>);

impl Examples {
    pub fn new(replays: impl Iterator<Item = Attempt>) -> Examples {
        let mut examples: Vec<Example> = Vec::new();
        for replay in replays.filter(|replay| replay.end == End::Whole) {
            let mut lines: Vec<Vec<(Key, String)>> = vec![Vec::new()];
            for line in String::from_utf8_lossy(&replay.text).lines() {
                let last = lines.len() - 1;
                match line.split_once('\t') {
                    Some((key, value)) => lines[last].push((Key(key.to_owned()), value.to_owned())),
                    None => lines.push(Vec::new()),
                }
            }
            lines.retain(|line| !line.is_empty());
            examples.push(Example(lines));
        }
        Examples(examples)
    }

    /// A plan with the lengths of rows, and with the line that ends the input.
    pub fn first_plan(&self) -> Plan {
        let mut plan = Plan::default();
        for (key, _) in self.0.iter().flat_map(Example::reads) {
            plan.recipe(key);
        }
        let keys = Vec::from_iter(plan.recipes.keys().cloned());
        for words in keys.iter().filter(|key| key.is_word()) {
            let is_length = |number: &&Key| {
                self.0
                    .iter()
                    .all(|example| example.has_lengths(words, number))
            };
            if let Some(number) = keys.iter().filter(|key| key.is_number()).rfind(is_length) {
                let recipe = plan.recipe(words);
                recipe.is_row = true;
                recipe.cap = NO_CAP;
                recipe.style = Style::Same;
                recipe.anchor = Some(number.clone());
            }
        }
        for (key, value) in self.closing_line().unwrap_or_default() {
            plan.closing_place.get_or_insert(key.clone());
            plan.recipe(key).closing_value = value.clone();
        }
        plan
    }

    /// Such a line ends every example, and starts with a place that has read before.
    fn closing_line(&self) -> Option<&[(Key, String)]> {
        let line = self.0.first()?.0.last()?;
        let (key, value) = &line[0];
        let ends_all = self.0.iter().all(|example| example.0.last() == Some(line));
        let has_read_before = self.0.iter().any(|example| example.counts(key).len() > 1);
        let is_no_chance = self.0.len() > 2 || value == "0" || value == "-1";
        (ends_all && has_read_before && is_no_chance).then_some(line)
    }

    /// Gives the recipe the values of the examples. The commonest fill it, and some rare ones come as
    /// often as in one example. A value that has the same count in all, as a maze's start does, is rare.
    /// With `narrows`, some of the others are rare too.
    pub fn imitate(&self, key: &Key, recipe: &mut Recipe, narrows: bool, rng: &mut Rng) {
        let counts = Vec::from_iter(self.0.iter().map(|example| example.counts(key)));
        let mut totals: BTreeMap<&String, usize> = BTreeMap::new();
        for (value, count) in counts.iter().flatten() {
            *totals.entry(value).or_default() += count;
        }
        let Some(model) = rng.choice(&counts) else {
            return;
        };
        let has_fixed_count = |value: &String| {
            let count = model.get(value);
            count <= Some(&2) && counts.iter().all(|other| other.get(value) == count)
        };
        let mut values = Vec::from_iter(totals.keys().copied());
        values.sort_by_key(|value| (has_fixed_count(value), Reverse(totals[value])));
        let mut common = values
            .iter()
            .filter(|value| !has_fixed_count(value))
            .count();
        if key.is_word() {
            common = values.len();
        } else if common > 1 && narrows {
            common = rng.usize(1..common);
        }
        let (common, rare) = values.split_at(common.max(1).min(values.len()));
        recipe.pool = common
            .iter()
            .take(MOST_IN_POOL)
            .map(|value| value.to_string())
            .collect();
        recipe.spikes.clear();
        let mut ends = vec![1.0, 0.0];
        ends.truncate(rng.usize(..=2));
        rng.shuffle(&mut ends);
        for value in rare.iter().rev() {
            for _ in 0..model.get(*value).copied().unwrap_or_default() {
                let position = ends.pop().map_or(rng.f64(), |end| 1.0 - end);
                let value = value.to_string();
                recipe.spikes.push(Spike { position, value });
            }
        }
        recipe.spikes.truncate(MOST_SPIKES);
    }
}
