//! The ways to change a plan at one place.

use fastrand::Rng;

use crate::examples::Examples;
use crate::pattern::{always, Pattern, Run, Spot};
use crate::plan::{Plan, Share};
use crate::shapes::{self, one_of};
use crate::validator::{Choice, Key, Kind, Place};

pub struct Change<'a> {
    pub plan: &'a mut Plan,
    /// The places of the plan's last attempt, and the index of the one to change.
    pub places: &'a [Place],
    pub index: usize,
    pub examples: &'a Examples,
    pub rng: &'a mut Rng,
}

/// A move returns `None` if it does not fit the place. One that is listed twice is made twice as often.
pub type Move = fn(&mut Change<'_>) -> Option<()>;

/// These leave the sizes as they are.
pub const OF_VALUES: &[Move] = &[
    new_run,
    new_run,
    new_run,
    new_run,
    new_pair,
    new_pair,
    follow,
    add_tail,
    add_mark,
    new_run_with_mark,
    shift_mark,
    imitate,
    imitate,
    simplify,
    copy,
    reseed,
    link,
    link,
    start_afresh,
    start_afresh,
    start_afresh,
];
pub const OF_SIZES: &[Move] = &[lower_share, lower_share, tie_length, take_commands];
pub const OF_HUNT: &[Move] = &[
    new_run, new_run, new_pair, follow, add_tail, add_mark, shift_mark, simplify, copy, resize,
];
/// These keep an input from growing.
pub const LAST_RESORTS: &[Move] = &[take_words, change_last_read, change_last_read];
/// Where the limits are low, a rule that no pattern meets may be met value by value.
pub const OF_SINGLE_VALUES: &[Move] = &[change_last_read];

impl Change<'_> {
    fn key(&self) -> Key {
        self.places[self.index].key.clone()
    }

    /// The key, unless the place is a size or makes rows.
    fn key_of_values(&self) -> Option<Key> {
        let key = self.key();
        has_values(self.plan, &key).then_some(key)
    }

    fn key_of_numbers_or_letters(&self) -> Option<Key> {
        let key = self.key_of_values()?;
        (key.kind != Kind::Word).then_some(key)
    }

    /// Mostly the nearest of the earlier places that are wanted.
    fn earlier(&mut self, is_wanted: impl Fn(&Key) -> bool) -> Option<Key> {
        let keys = self.places[..self.index].iter().map(|place| &place.key);
        let keys = Vec::from_iter(keys.filter(|key| is_wanted(key)));
        let any = *self.rng.choice(&keys)?;
        Some(one_of([any, keys[keys.len() - 1]], self.rng).clone())
    }
}

/// The length of a word is no value, but the choice among whole words is.
pub fn has_values(plan: &Plan, key: &Key) -> bool {
    let has_words = || {
        plan.patterns
            .get(key)
            .is_some_and(|pattern| !pattern.words.is_empty())
    };
    match key.kind {
        Kind::Word => has_words(),
        Kind::Number | Kind::Letter => !plan.sizes.contains_key(key) && !key.is_eof(),
    }
}

/// Whether these are two numbers that are read in turn, as the ends of an edge are.
pub fn is_pair(plan: &Plan, first: &Place, second: &Place) -> bool {
    let is_value = |place: &Place| place.key.kind == Kind::Number && has_values(plan, &place.key);
    is_value(first) && is_value(second) && first.count.abs_diff(second.count) <= 1
}

pub fn set_run(plan: &mut Plan, key: &Key, run: Run) {
    let pattern = plan.pattern(key);
    pattern.run = run;
    pattern.tail = None;
}

pub fn set_pair(plan: &mut Plan, keys: [&Key; 2], runs: [Run; 2], rng: &mut Rng) {
    let shared_seed = rng.u64(..);
    for (end, run) in runs.into_iter().enumerate() {
        let pattern = plan.pattern(keys[end]);
        *pattern = Pattern::of(run);
        pattern.anchor = Some(keys[1 - end].clone());
        pattern.seed = match pattern.run {
            Run::Edges(..) => shared_seed,
            _ => rng.u64(..),
        };
    }
}

pub fn new_run(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    let run = shapes::any_run(&change.plan.favourites, change.rng);
    set_run(change.plan, &key, run);
    Some(())
}

pub fn new_pair(change: &mut Change<'_>) -> Option<()> {
    let [first, second] = &change.places[change.index.checked_sub(1)?..=change.index] else {
        return None;
    };
    if !is_pair(change.plan, first, second) {
        return None;
    }
    let runs = shapes::any_pair(change.rng);
    set_pair(change.plan, [&first.key, &second.key], runs, change.rng);
    Some(())
}

/// Keeps a number beside an earlier one, or beside its own last value.
fn follow(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    if key.kind != Kind::Number {
        return None;
    }
    let earlier = change.earlier(|key| key.kind == Kind::Number)?;
    let run = shapes::any_run_beside(change.places[change.index].span(), change.rng);
    set_run(change.plan, &key, run);
    change.plan.pattern(&key).anchor = Some(one_of([&earlier, &earlier, &key], change.rng).clone());
    Some(())
}

pub fn add_tail(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    let share = one_of([0.5, 0.5, change.rng.f64()], change.rng);
    let run = shapes::any_run(&change.plan.favourites, change.rng);
    change.plan.pattern(&key).tail = Some((share, run));
    Some(())
}

pub fn add_mark(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    let spot = shapes::any_spot(change.places[change.index].width, change.rng);
    let mut choice = shapes::any_choice(&change.plan.favourites, change.rng);
    let pattern = change.plan.pattern(&key);
    pattern.paint(&mut choice);
    pattern.marks.retain(|(other, _)| *other != spot);
    pattern.marks.insert(0, (spot, choice));
    pattern.is_symmetric |= spot == Spot::Diagonal && change.rng.bool();
    Some(())
}

pub fn new_run_with_mark(change: &mut Change<'_>) -> Option<()> {
    new_run(change)?;
    add_mark(change)
}

/// Gives up all that the pattern has gathered, for one of the runs that meet most checks.
fn start_afresh(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_numbers_or_letters()?;
    let least = Choice::AboveLeast(0);
    *change.plan.pattern(&key) =
        Pattern::of(one_of([always(least), Run::Ramp(least, 1)], change.rng));
    Some(())
}

/// Each record names the next one, and the last one names none, as in a list of each node's children.
fn link(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    let second = Choice::AboveLeast(change.rng.u64(1..=3));
    let pattern = change.plan.pattern(&key);
    *pattern = Pattern::of(Run::Ramp(second, 1));
    pattern
        .marks
        .push((Spot::Along(1.0), Choice::AboveLeast(0)));
    Some(())
}

pub fn shift_mark(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    let (spot, _) = change.rng.choice(&mut change.plan.pattern(&key).marks)?;
    *spot = shapes::any_spot(1, change.rng);
    Some(())
}

/// A check often fails right after the read that it is about.
fn change_last_read(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_numbers_or_letters()?;
    let place = &change.places[change.index];
    let index = place.index.checked_sub(1)?;
    let spot = Spot::Cell {
        row: index / place.width,
        col: index % place.width,
    };
    let steps = one_of(
        [change.rng.u64(..), change.rng.u64(..=place.count + 1)],
        change.rng,
    );
    let marks = &mut change.plan.pattern(&key).marks;
    marks.retain(|(other, _)| *other != spot);
    marks.push((spot, Choice::AboveLeast(steps)));
    Some(())
}

pub fn imitate(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    let narrows = change.rng.u8(..3) == 0;
    let pattern = change.plan.pattern(&key);
    change.examples.imitate(&key, pattern, narrows, change.rng);
    if key.kind == Kind::Number && change.rng.bool() {
        pattern.palette.clear();
    }
    Some(())
}

pub fn simplify(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_numbers_or_letters()?;
    let pattern = change.plan.pattern(&key);
    match change.rng.choice(0..pattern.marks.len()) {
        Some(index) if change.rng.bool() => _ = pattern.marks.remove(index),
        _ if pattern.tail.is_some() => pattern.tail = None,
        _ => pattern.palette.clear(),
    }
    Some(())
}

/// Makes the same values as an earlier place does, as where queries must name what has been listed.
pub fn copy(change: &mut Change<'_>) -> Option<()> {
    let key = change.key_of_values()?;
    let plan = change.plan.clone();
    let model = change.earlier(|other| other.kind == key.kind && has_values(&plan, other))?;
    *change.plan.pattern(&key) = change.plan.pattern(&model).clone();
    Some(())
}

pub fn reseed(change: &mut Change<'_>) -> Option<()> {
    change.plan.seed = change.rng.u64(..);
    Some(())
}

/// A size that became small would satisfy most checks, and try nothing. So these shares still grow.
fn lower_share(change: &mut Change<'_>) -> Option<()> {
    let extent = change
        .plan
        .sizes
        .get_mut(&change.places[change.index].key)?;
    extent.share = one_of([Share::Whole, Share::OneLess, Share::Half], change.rng);
    Some(())
}

pub fn resize(change: &mut Change<'_>) -> Option<()> {
    let extent = change
        .plan
        .sizes
        .get_mut(&change.places[change.index].key)?;
    extent.share = shapes::any_share(change.rng);
    Some(())
}

/// Makes each word as long as a number says, as the rows of a map are.
fn tie_length(change: &mut Change<'_>) -> Option<()> {
    let key = change.key();
    if key.kind != Kind::Word {
        return None;
    }
    let number = change.earlier(|key| key.kind == Kind::Number)?;
    tie(change.plan, &key, number);
    Some(())
}

pub fn tie(plan: &mut Plan, words: &Key, number: Key) {
    plan.sizes.remove(words);
    plan.patterns.remove(words);
    set_run(plan, words, always(Choice::After(0)));
    plan.pattern(words).anchor = Some(number);
}

fn take_commands(change: &mut Change<'_>) -> Option<()> {
    let mut key = change.key();
    key.kind = Kind::Word;
    if !change.examples.repeats_words(&key) {
        return None;
    }
    take_words(change)?;
    change.plan.sizes.remove(&key);
    Some(())
}

/// Takes whole words from the examples. Their length stays a size, which is then never reached.
fn take_words(change: &mut Change<'_>) -> Option<()> {
    let mut key = change.key();
    if key.kind == Kind::Number || change.examples.0.is_empty() {
        return None;
    }
    key.kind = Kind::Word;
    set_run(
        change.plan,
        &key,
        Run::Random(Choice::AboveLeast(0), u64::MAX),
    );
    change
        .examples
        .imitate(&key, change.plan.pattern(&key), false, change.rng);
    Some(())
}
