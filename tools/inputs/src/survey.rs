//! Finds a first legal plan, and learns which places are sizes.

use crate::examples::{has_lengths, keyed};
use crate::moves::{self, Move, LAST_RESORTS, OF_SIZES, OF_VALUES};
use crate::pattern::always;
use crate::plan::{plain_pattern, Plan};
use crate::validator::{Attempt, Choice, End, Key, Kind, Place, Value};
use crate::workshop::{Workshop, MOST_BYTES, RUN};

/// Each search starts anew, with one of these as the cap of every size.
const CAPS: [i64; 8] = [12, 12, 8, 6, 6, 4, 2, 1];
const WORK_OF_SEARCH: usize = 200 * RUN;
const MOST_BYTES_OF_SMALL_INPUT: usize = 200_000;
/// A number with a narrower range that is read again and again may tell what kind of line follows.
const LEAST_SPAN_OF_SIZE: u64 = 10;
/// A class of more letters is likelier to be lax than to be meant.
const MOST_LETTERS: u64 = 70;

pub fn survey(shop: &mut Workshop<'_>) -> Option<Plan> {
    shop.most_bytes = MOST_BYTES_OF_SMALL_INPUT;
    let mut start = Plan::default();
    let mut examples = std::mem::take(&mut shop.examples.0);
    examples.sort_by_key(|example| std::cmp::Reverse(example.reads.len()));
    add_closing(shop, &mut start, examples.first());
    for example in examples.iter().take(2) {
        add_sizes(shop, &mut start, example);
    }
    shop.examples.0 = examples;
    let mut plan = search(shop, &start)?;
    // Only a legal input shows the sizes, and the plan may owe its success to one that was small by chance.
    let text = shop.attempt(&plan).text;
    add_sizes(shop, &mut start, &shop.validator.replay(&text));
    if start
        .sizes
        .keys()
        .any(|key| !plan.sizes.contains_key(key) && key.kind == Kind::Number)
    {
        plan = search(shop, &start).unwrap_or(plan);
    }
    loosen(shop, &mut plan);
    shop.most_bytes = MOST_BYTES;
    Some(plan)
}

fn search(shop: &mut Workshop<'_>, start: &Plan) -> Option<Plan> {
    let mut moves: Vec<Move> = [OF_VALUES, OF_SIZES].concat();
    let most_work = shop.work + CAPS.len() * WORK_OF_SEARCH;
    for (round, cap) in CAPS.into_iter().enumerate() {
        if round == CAPS.len() / 2 {
            moves.extend(LAST_RESORTS);
        }
        let mut plan = start.clone();
        plan.seed = shop.rng.u64(..);
        for place in shop.places.clone() {
            prepare(shop, &mut plan, &place, round);
        }
        plan = plan.capped(|_, _| cap);
        if shop.repair(&mut plan, &moves, WORK_OF_SEARCH).is_legal() {
            return Some(plan);
        }
        if shop.work > most_work {
            break;
        }
    }
    None
}

/// Rounds differ in how much they take from the examples, and the later ones leave the first line free.
fn prepare(shop: &mut Workshop<'_>, plan: &mut Plan, place: &Place, round: usize) {
    let key = &place.key;
    let is_heading = place.is_in_first_line && place.count == 1 && plan.closing.is_empty();
    match key.kind {
        Kind::Word => match shop.examples.length_of(key) {
            Some(number) => moves::tie(plan, key, number),
            None => plan.add_size(key, 0),
        },
        Kind::Number if plan.sizes.contains_key(key) || plan.patterns.contains_key(key) => {}
        Kind::Number if is_heading && place.least >= 0 && round < CAPS.len() / 2 => {
            plan.add_size(key, 0)
        }
        _ if round.is_multiple_of(2) && !key.is_eof() && !is_lax(place) => {}
        Kind::Number | Kind::Letter => {
            let pattern = plan.pattern(key);
            if is_lax(place) {
                pattern.palette = (b'a'..=b'z').map(|c| Choice::Near(c.into())).collect();
            }
            shop.examples.imitate(key, pattern, false, &mut shop.rng);
        }
    }
}

/// Without an example, the first call of `eof()` is taken to end the input, or else a line of zeros.
fn add_closing(shop: &mut Workshop<'_>, plan: &mut Plan, example: Option<&Attempt>) {
    let first = shop.attempt(plan);
    let eof = first.places.iter().find(|place| place.key.is_eof());
    if let Some(example) = example {
        plan.closing = closing_line(shop, example).unwrap_or_default();
    } else if let Some(eof) = eof {
        plan.closing = vec![(eof.key.clone(), Value::Number(0))];
    } else if first.end == End::TooLong {
        let line = first.places.iter().filter(|place| place.is_in_first_line);
        let numbers = line.filter(|place| place.key.kind == Kind::Number);
        plan.closing = numbers
            .map(|place| (place.key.clone(), Value::Number(0)))
            .collect();
    }
    if let Some((key, _)) = plan.closing.first().cloned() {
        if key.is_eof() {
            moves::set_run(plan, &key, always(Choice::Near(1)));
        }
        plan.add_size(&Key::records(), 0);
    }
}

/// A line ends the input if more is read where it has other values. After it may come a check by `eof()`.
fn closing_line(shop: &mut Workshop<'_>, example: &Attempt) -> Option<Vec<(Key, Value)>> {
    let lines = example.reads.chunk_by(|one, other| one.line == other.line);
    for line in lines.rev().take(2) {
        let mut reads = example.reads.clone();
        reads.retain(|read| read.line != line[0].line);
        let probe = shop.run(&example.columns_of(&reads));
        let has_more = |old: &Place| {
            probe
                .place(&old.key)
                .is_some_and(|new| new.count > old.count)
        };
        let line = keyed(example, line);
        // Where the line's first number is a size, another value has more read in any case.
        let goes_on = probe.place(&line[0].0).is_some_and(|new| new.count > 1) && !probe.is_legal();
        if goes_on && example.places.iter().any(has_more) {
            return Some(line);
        }
    }
    None
}

/// A size is a number that gives the length of words, changes how much is read, or widens the range of many
/// other numbers. Its last value is probed, since a probe that is rejected then loses no later reads.
fn add_sizes(shop: &mut Workshop<'_>, plan: &mut Plan, example: &Attempt) {
    let columns = example.columns_of(&example.reads);
    let base = shop.run(&columns);
    if !base.is_legal() {
        return;
    }
    for place in &base.places {
        let key = &place.key;
        if key.kind != Kind::Number || key.is_eof() || plan.sizes.contains_key(key) {
            continue;
        }
        let closers = plan
            .closing
            .iter()
            .filter(|(other, _)| other == key)
            .count();
        let mut choices = columns[key].choices.iter().enumerate();
        let Some((last, &Choice::Near(value))) = choices.nth_back(closers) else {
            continue;
        };
        let mut signs: u32 = 0;
        for step in [1, 2, -1] {
            let mut probe = columns.clone();
            let other = Choice::Near(value.saturating_add(step).max(1));
            probe.entry(key.clone()).or_default().choices[last] = other;
            let probe = shop.run(&probe);
            signs += u32::from(match step {
                1.. => reads_more(&probe, &base, place),
                _ => probe.is_legal() && reads_more(&base, &probe, place),
            });
        }
        let is_narrow = place.count > 1 && place.span() < LEAST_SPAN_OF_SIZE;
        let mut rows = base
            .places
            .iter()
            .filter(|other| other.key.kind == Kind::Word && other.count > 1);
        if signs > u32::from(is_narrow) || rows.any(|rows| has_lengths(example, &rows.key, key)) {
            plan.add_size(key, CAPS[0]);
        }
    }
}

fn reads_more(larger: &Attempt, smaller: &Attempt, size: &Place) -> bool {
    let mut has_more = false;
    for old in &smaller.places {
        let new = larger.place(&old.key);
        if larger.is_legal() && new.is_none_or(|new| new.count < old.count) {
            return false;
        }
        let is_wider = |new: &Place| new.limit > old.limit && new.count > size.count;
        has_more |= new.is_some_and(|new| new.count > old.count || is_wider(new));
    }
    has_more
}

/// Takes back what the search has tried in vain, since a needless palette or mark would narrow every input.
fn loosen(shop: &mut Workshop<'_>, plan: &mut Plan) {
    for (key, pattern) in plan.patterns.clone() {
        if !pattern.words.is_empty() && key.kind == Kind::Word {
            let mut spelt = plan.clone();
            spelt.add_size(&key, CAPS[0]);
            if is_legal_without_luck(shop, &spelt) {
                *plan = spelt;
            }
        }
        if key.kind == Kind::Word || key.is_eof() {
            continue;
        }
        let mut plain = plain_pattern(&key);
        if shop.place(&key).is_some_and(is_lax) {
            plain.palette = pattern.palette.clone();
        }
        let mut without_palette = pattern.clone();
        without_palette.palette = plain.palette.clone();
        let mut without_marks = pattern.clone();
        without_marks.marks.clear();
        for simpler in [plain, without_palette, without_marks] {
            let mut looser = plan.clone();
            *looser.pattern(&key) = simpler;
            if is_legal_without_luck(shop, &looser) {
                *plan = looser;
            }
            if plan.patterns[&key] != pattern {
                break;
            }
        }
    }
}

fn is_legal_without_luck(shop: &mut Workshop<'_>, plan: &Plan) -> bool {
    let mut larger = plan.capped(|_, cap| 2 * cap);
    larger.seed += 1;
    shop.attempt(plan).is_legal() && shop.attempt(&larger).is_legal()
}

fn is_lax(place: &Place) -> bool {
    place.key.kind == Kind::Letter && place.span() > MOST_LETTERS
}
