//! Finds a first plan that works, and learns from it which places are sizes and how far they may grow.

use super::attempt::{Attempt, End, Place, UNBOUNDED};
use super::plan::{Key, Plan, Style, FIRST_CAP, NO_CAP};
use super::repair::{Effort, Workshop};
use super::sizes::Limit;

const SMALL_BYTES: usize = 200_000;
const SEARCH: Effort = Effort {
    attempts: 100,
    most_bytes: SMALL_BYTES,
    bytes_in_all: 10 * SMALL_BYTES,
};
const SEARCHES: u32 = 6;
/// A number with a narrower range that is read again and again tells what kind of line follows.
const LEAST_SPAN_OF_SIZE: u64 = 10;
/// Words that are read again and again, and have a lower limit or none, may be commands or names.
const LONGEST_NAME: i64 = 30;
const MOST_OPEN_LIMIT: i64 = 2_000_000;

/// Fills the workshop's `base` and `sizes`. `source` is the validator's.
pub fn survey(shop: &mut Workshop<'_>, source: &str) -> Option<()> {
    let mut base = legal_plan(shop, SEARCHES).or_else(|| {
        shop.may_shrink = true;
        legal_plan(shop, SEARCHES / 2)
    })?;
    shop.may_shrink = false;
    add_sizes(shop, &mut base, source);
    // The first plan may owe its success to a size that was small by chance, or to luck on few values.
    if let Some(larger) = legal_plan(shop, SEARCHES / 2) {
        base = larger;
        add_sizes(shop, &mut base, source);
    }
    shop.base = Some(base);
    Some(())
}

fn legal_plan(shop: &mut Workshop<'_>, searches: u32) -> Option<Plan> {
    let cap = if shop.sizes.is_empty() {
        FIRST_CAP
    } else {
        2 * FIRST_CAP
    };
    for search in 0..searches {
        shop.may_copy = search > 0;
        let mut plan = shop.examples.first_plan();
        plan.seed = shop.rng.u32(..);
        let first = shop.attempt(&mut plan, SMALL_BYTES);
        let headings = first.places.iter().filter(|place| place.is_heading());
        for key in headings.map(|place| &place.key).chain(shop.sizes.keys()) {
            let recipe = plan.recipe(key);
            recipe.style = Style::Largest;
            recipe.cap = cap;
            recipe.starts_case = key.is_number();
        }
        if shop.repair(&mut plan, SEARCH).end == End::Whole {
            return Some(without_needless_pools(shop, plan));
        }
    }
    None
}

fn without_needless_pools(shop: &mut Workshop<'_>, mut plan: Plan) -> Plan {
    for (key, recipe) in plan.recipes.clone() {
        if recipe.pool.is_empty() {
            continue;
        }
        let mut simpler = plan.clone();
        simpler.recipe(&key).pool.clear();
        simpler.recipe(&key).spikes.clear();
        if shop.attempt(&mut simpler, SMALL_BYTES).end == End::Whole {
            plan = simpler;
        }
    }
    plan
}

fn add_sizes(shop: &mut Workshop<'_>, base: &mut Plan, source: &str) {
    let attempt = shop.attempt(base, SMALL_BYTES);
    for place in shop.places.clone() {
        if shop.sizes.contains_key(&place.key) || !is_size(shop, base, &attempt, &place) {
            continue;
        }
        let mut limit = Limit::Declared;
        if place.limit == UNBOUNDED {
            limit =
                limit_in_checks(shop, base, &place.key, source).map_or(Limit::None, Limit::Checked);
        }
        shop.sizes.insert(place.key, limit);
    }
    for key in shop.sizes.keys() {
        base.recipe(key).starts_case = key.is_number();
    }
}

/// A size is a number in the first line, a word's length, or a number that changes how much is read
/// or widens the range of many later values.
fn is_size(shop: &mut Workshop<'_>, base: &Plan, attempt: &Attempt, place: &Place) -> bool {
    let key = &place.key;
    let recipe = base.recipes.get(key).cloned().unwrap_or_default();
    if key.is_letter() || place.count == 0 || recipe.is_row {
        return false;
    }
    if key.is_word() {
        let is_long = place.limit > LONGEST_NAME && (place.count == 1 || place.limit < UNBOUNDED);
        return is_long || recipe.pool.is_empty() && place.span() > 2;
    }
    if place.is_heading() || key.is_cases() {
        return true;
    }
    if place.count > 1 && place.span() < LEAST_SPAN_OF_SIZE {
        return false;
    }
    let probes = [
        (Style::Least, FIRST_CAP),
        (Style::Largest, 2 * FIRST_CAP),
        (Style::Largest, NO_CAP),
    ];
    probes.into_iter().any(|(style, cap)| {
        let probe = probe(shop, base, key, style, cap, SMALL_BYTES);
        let is_widened = |other: &Place| {
            let has_more_reads = other.count > place.count && other.key.is_number();
            has_more_reads
                && attempt
                    .place(&other.key)
                    .is_some_and(|old| old.limit < other.limit)
        };
        match probe.end {
            End::Whole if probe.reads() != attempt.reads() => true,
            End::Whole | End::Rejected => {
                probe.reads() > attempt.reads() || probe.places.iter().any(is_widened)
            }
            End::CutOff => true,
        }
    })
}

/// A limit that no range or pattern gives may be in an `ensure`. It is then a number in the source,
/// just above which the validator rejects.
fn limit_in_checks(shop: &mut Workshop<'_>, base: &Plan, key: &Key, source: &str) -> Option<i64> {
    let source = source.replace('\'', "");
    let digits = source.split(|c: char| !c.is_ascii_digit());
    let mut numbers: Vec<i64> = digits.filter_map(|digits| digits.parse().ok()).collect();
    numbers.retain(|number| (FIRST_CAP..=MOST_OPEN_LIMIT).contains(number));
    numbers.sort();
    numbers.dedup();
    let mut end_at = |cap: i64| probe(shop, base, key, Style::Largest, cap, 100 * SMALL_BYTES).end;
    let limit = numbers
        .into_iter()
        .find(|&number| end_at(number + 2) != End::Whole)?;
    (end_at(limit) == End::Whole).then_some(limit)
}

fn probe(
    shop: &mut Workshop<'_>,
    base: &Plan,
    key: &Key,
    style: Style,
    cap: i64,
    most_bytes: usize,
) -> Attempt {
    let mut plan = base.clone();
    let recipe = plan.recipe(key);
    recipe.style = style;
    recipe.cap = cap;
    shop.attempt(&mut plan, most_bytes)
}
