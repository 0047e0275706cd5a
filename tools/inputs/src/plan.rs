//! Describes all columns of an input: a pattern for each place, and how large each size is.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::pattern::{always, Pattern, Run};
use crate::validator::{Choice, Column, Key, Kind, Place, Value};

/// A longer column is cut to this length, and repeats.
pub const MOST_CHOICES: usize = 4_100_000;

/// What a size makes of its cap.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Share {
    Whole,
    OneLess,
    Half,
    /// Any value up to the cap, and another in each case.
    Any,
    Exactly(i64),
    /// The value of the size before it, plus this.
    Beside(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Extent {
    pub cap: i64,
    pub share: Share,
}

/// What is known or guessed of each place before a run, in the order of the first reads.
pub type Layout = Vec<Place>;

#[derive(Clone, Default, PartialEq)]
pub struct Plan {
    /// A place that has no pattern and is no size takes small values.
    pub patterns: BTreeMap<Key, Pattern>,
    pub sizes: BTreeMap<Key, Extent>,
    /// The line that ends the input, such as `0 0`. It comes after as many records as [`Key::records`] says.
    pub closing: Vec<(Key, Value)>,
    pub seed: u64,
    /// If there are any, new patterns are made of these.
    pub favourites: Vec<Choice>,
}

impl Plan {
    pub fn pattern(&mut self, key: &Key) -> &mut Pattern {
        let entry = self.patterns.entry(key.clone());
        entry.or_insert_with(|| plain_pattern(key))
    }

    pub fn add_size(&mut self, key: &Key, cap: i64) {
        let share = Share::Whole;
        self.patterns.remove(key);
        self.sizes
            .entry(key.clone())
            .or_insert(Extent { cap, share });
    }

    /// This plan with another cap for each size.
    pub fn capped(&self, cap_of: impl Fn(&Key, i64) -> i64) -> Plan {
        let mut plan = self.clone();
        for (key, extent) in &mut plan.sizes {
            extent.cap = cap_of(key, extent.cap);
        }
        plan
    }

    /// The column of the place with this index in `layout`.
    pub fn column(&self, index: usize, layout: &[Place]) -> Column {
        let mut place = layout[index].clone();
        let is_size = |key: &&Key| key.kind == Kind::Number && self.sizes.contains_key(key);
        let last_size = layout[..index]
            .iter()
            .map(|other| &other.key)
            .rfind(is_size);
        let pattern = self.pattern_of(&place.key, last_size);
        let anchor = pattern.anchor.as_ref();
        let anchor = layout.iter().find(|other| Some(&other.key) == anchor);
        let closing = self.closing.iter().find(|(key, _)| *key == place.key);
        let mut column = Column {
            repeats: place.length >= MOST_CHOICES || pattern.is_constant(),
            restart: last_size.cloned(),
            anchor: pattern.anchor.clone(),
            words: pattern.words.clone(),
            ..Column::default()
        };
        place.length = place.length.clamp(1, MOST_CHOICES);
        let mut blocks = place.blocks.clamp(1, MOST_CHOICES / place.length);
        if closing.is_some() {
            place.length = self.sizes[&Key::records()].cap as usize;
            column.restart = None;
            blocks = 1;
        } else if pattern.is_constant() {
            place.length = 1;
            blocks = 1;
        }
        for block in 0..blocks {
            let seed = hash((self.seed, block));
            column.choices.extend(pattern.block(&place, anchor, seed));
        }
        if let Some((_, value)) = closing {
            column.choices.push(value.as_choice(&mut column.words));
            column.repeats = true;
        }
        column.period = column.choices.len() / blocks;
        column
    }

    fn pattern_of(&self, key: &Key, last_size: Option<&Key>) -> Pattern {
        if let Some(pattern) = self.patterns.get(key) {
            return pattern.clone();
        }
        let Some(&Extent { cap, share }) = self.sizes.get(key) else {
            return plain_pattern(key);
        };
        let mut pattern = plain_pattern(key);
        pattern.anchor = last_size.cloned();
        pattern.run = match share {
            Share::OneLess => always(Choice::Near(cap - 1)),
            Share::Half => always(Choice::Near(cap / 2)),
            Share::Any => Run::Random(Choice::Near(1), cap as u64),
            Share::Exactly(value) => always(Choice::Near(value.min(cap))),
            Share::Beside(steps) if last_size.is_some() => always(Choice::After(steps)),
            Share::Whole | Share::Beside(_) => always(Choice::Near(cap)),
        };
        pattern
    }
}

pub fn plain_pattern(key: &Key) -> Pattern {
    let mut pattern = Pattern::of(match key.kind {
        Kind::Number => Run::Small,
        Kind::Word => Run::Random(Choice::Near(1), 6),
        Kind::Letter => Run::Random(Choice::AboveLeast(0), u64::MAX),
    });
    pattern.seed = hash(key);
    pattern
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
