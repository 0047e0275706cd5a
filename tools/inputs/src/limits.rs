//! Pushes sizes as far as the validator lets them go. That also finds a limit which only a check states.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::moves::{OF_SINGLE_VALUES, OF_VALUES};
use crate::plan::{Plan, Share};
use crate::sizes::{Limit, Size, Sizes};
use crate::validator::{Attempt, End, Key, Kind, UNBOUNDED};
use crate::workshop::{Workshop, MOST_BYTES, RUN};

const LADDER: [i64; 9] = [
    3,
    10,
    100,
    1000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    i64::MAX,
];
/// Many cases are no more than this together. The validator may allow far more than the judge has.
const MOST_BYTES_OF_CASES: usize = 16_000_000;
const MOST_BYTES_VALUE_BY_VALUE: usize = 500;
const WORK_OF_STEP: usize = 150 * RUN;
const WORK_OF_PUSHES: usize = 3000 * RUN;
/// A size that the validator accepts at this value has no limit.
const ENDLESS: i64 = 2_000_000;
/// A size without a known limit is tried at its large value. Up to its usual one, a time-out counts.
const LARGE_WITHOUT_LIMIT: i64 = 1000;
const LARGE_COUNT_OF_CASES: i64 = 100;
const USUAL_WITHOUT_LIMIT: i64 = 10;

pub struct Limits {
    /// The sizes, in the order in which they are read.
    pub keys: Vec<Key>,
    /// The size that counts cases, if those have sizes of their own or their count is a guess.
    pub cases: Option<Key>,
    /// The limits that no range or pattern gives.
    undeclared: BTreeMap<Key, Limit>,
    max_size: i64,
    most_work: usize,
}

impl Limits {
    /// A count of cases whose limit is `guessed_limit` has no known limit.
    pub fn find(
        shop: &mut Workshop<'_>,
        base: &Plan,
        max_size: i64,
        guessed_limit: Option<i64>,
    ) -> Limits {
        let attempt = shop.attempt(base);
        let mut keys: Vec<Key> = Vec::new();
        if !base.closing.is_empty() {
            keys.push(Key::records());
        }
        let has_range = |key: &Key| {
            shop.place(key)
                .is_some_and(|place| place.least < place.limit)
        };
        let read = shop.places.iter().map(|place| place.key.clone());
        keys.extend(read.filter(|key| base.sizes.contains_key(key) && has_range(key)));
        let is_inner = |key: &Key| {
            key.kind == Kind::Number && attempt.place(key).is_some_and(|at| at.count > 1)
        };
        let has_cases = attempt.has_cases || keys.iter().skip(1).any(is_inner);
        let mut limits = Limits {
            cases: if has_cases {
                keys.first().cloned()
            } else {
                None
            },
            keys,
            undeclared: BTreeMap::new(),
            max_size,
            most_work: shop.work + WORK_OF_PUSHES,
        };
        for (index, key) in limits.keys.clone().into_iter().enumerate() {
            let (least, limit) = shop
                .place(&key)
                .map_or((0, 0), |place| (place.least, place.limit));
            let counts_cases =
                index == 0 && (attempt.has_cases || key.name.eq_ignore_ascii_case("t"));
            if counts_cases && Some(limit) == guessed_limit {
                limits.cases = Some(key.clone());
                limits.undeclared.insert(key, Limit::Guessed);
            } else if key == Key::records() || limit == UNBOUNDED || least <= i32::MIN.into() {
                let mut limit = limits.by_trial(shop, base, &key);
                if key == Key::records() && Some(limit) == guessed_limit.map(Limit::Known) {
                    limit = Limit::Guessed;
                }
                limits.undeclared.insert(key, limit);
            }
        }
        limits
    }

    /// A check may also fail because no pattern of ours meets it, but then hardly ever just above a round number.
    fn by_trial(&self, shop: &mut Workshop<'_>, base: &Plan, key: &Key) -> Limit {
        let mut plan = self.smallest(shop, base);
        let top = ENDLESS.min(self.max_size);
        if self.push(shop, &mut plan, &[(key, top)]) != End::Rejected {
            return Limit::NotFound;
        }
        let most = reached(&shop.attempt(&plan), &plan, key);
        let is_round =
            |n: i64| n.to_string().trim_end_matches('0').len() <= 2 || n.count_ones() == 1;
        if most >= USUAL_WITHOUT_LIMIT && (most - 1..=most + 1).any(is_round) {
            return Limit::Known(most);
        }
        Limit::NotFound
    }

    /// The highest cap of a size. With `guesses`, that of a size without a known limit is large.
    pub fn top(&self, key: &Key, guesses: bool) -> i64 {
        let counts_cases = self.cases.as_ref() == Some(key);
        let top = match self.undeclared.get(key) {
            None => i64::MAX,
            Some(Limit::Known(limit)) => *limit,
            Some(_) if counts_cases && guesses => LARGE_COUNT_OF_CASES,
            Some(_) if counts_cases => 1,
            Some(_) if guesses => LARGE_WITHOUT_LIMIT,
            Some(_) => USUAL_WITHOUT_LIMIT,
        };
        top.min(self.max_size)
    }

    pub fn sizes_in(&self, shop: &Workshop<'_>, attempt: &Attempt, plan: &Plan) -> Sizes {
        let size = |key: &Key| {
            let declared = Limit::Known(shop.place(key).map_or(0, |place| place.limit));
            let limit = self.undeclared.get(key).copied().unwrap_or(declared);
            let reached = reached(attempt, plan, key);
            Size {
                name: name_of(key),
                is_guess: !matches!(limit, Limit::Known(_)) && reached > self.top(key, false),
                counts_cases: self.cases.as_ref() == Some(key),
                reached,
                limit,
            }
        };
        Sizes(self.keys.iter().map(size).collect())
    }

    /// The first plan has the largest cases. Each size that it leaves short goes first in another.
    pub fn extremes(&mut self, shop: &mut Workshop<'_>, base: &Plan) -> Vec<Plan> {
        self.most_work = shop.work + WORK_OF_PUSHES;
        let smallest = self.smallest(shop, base);
        let all_but = |left_out: Option<&Key>| {
            let keys = self.keys.iter().filter(|key| Some(*key) != left_out);
            Vec::from_iter(keys.map(|key| (key, self.top(key, false))))
        };
        let mut plan = smallest.clone();
        self.push_all(shop, &mut plan, &all_but(self.cases.as_ref()));
        let mut plans = vec![plan.clone()];
        let mut attempt = shop.attempt(&plan);
        if let Some(cases) = &self.cases {
            let most_cases = MOST_BYTES_OF_CASES / attempt.text.len().max(1);
            let top = self.top(cases, false).min(most_cases as i64);
            self.push(shop, &mut plan, &[(cases, top)]);
            attempt = shop.attempt(&plan);
            plans.push(plan.clone());
        }
        for (key, size) in self.keys.iter().zip(self.sizes_in(shop, &attempt, &plan).0) {
            let top = self.top(key, true);
            if size.is_short() && self.keys.len() > 1 || top > self.top(key, false) {
                let mut plan = smallest.clone();
                self.push(shop, &mut plan, &[(key, top)]);
                shop.most_bytes = MOST_BYTES_OF_CASES;
                self.push_all(shop, &mut plan, &all_but(Some(key)));
                shop.most_bytes = MOST_BYTES;
                plans.push(plan);
            }
        }
        // A share is of the cap, so that must not be beyond the range.
        for plan in &mut plans {
            for (key, extent) in &mut plan.sizes {
                if let (Some(place), Share::Whole) = (shop.place(key), extent.share) {
                    extent.cap = extent.cap.min(place.limit.max(1));
                }
            }
        }
        plans.dedup_by(|one, other| one.sizes == other.sizes);
        plans
    }

    fn smallest(&self, shop: &mut Workshop<'_>, base: &Plan) -> Plan {
        let mut plan = base.capped(|_, cap| cap.min(self.max_size));
        for key in &self.keys {
            let smaller = plan.capped(|other, cap| if other == key { 1 } else { cap });
            if plan.sizes[key].share == Share::Whole && shop.attempt(&smaller).is_legal() {
                plan = smaller;
            }
        }
        plan
    }

    /// Sizes may depend on one another, so they go together, then without each in turn, and then alone.
    fn push_all(&self, shop: &mut Workshop<'_>, plan: &mut Plan, tops: &[(&Key, i64)]) {
        if self.push(shop, plan, tops) == End::Legal {
            return;
        }
        // A rule such as "N is a power of two" rejects the steps on the way, and not the limit itself.
        let largest = raised(plan, tops, i64::MAX);
        if shop.attempt(&largest).is_legal() {
            *plan = largest;
            return;
        }
        if tops.len() < 2 {
            return;
        }
        let groups = tops.iter().copied().combinations(tops.len() - 1);
        let alone = tops.iter().map(|top| vec![*top]);
        for group in groups.chain(alone).unique() {
            self.push(shop, plan, &group);
        }
    }

    /// Raises the caps of these sizes together, each up to its top. Returns what has stopped them.
    fn push(&self, shop: &mut Workshop<'_>, plan: &mut Plan, tops: &[(&Key, i64)]) -> End {
        let caps = tops.iter().map(|(key, _)| plan.sizes[*key].cap);
        let mut good = caps.min().unwrap_or(i64::MAX);
        let mut bad: Option<i64> = None;
        let mut tries_next = true;
        while shop.work < self.most_work {
            let cap = match bad {
                None => LADDER.into_iter().find(|&cap| cap > good),
                Some(bad) if good + 1 >= bad => return End::Rejected,
                // A limit is mostly round, so the number after a round one often ends the search.
                Some(_) if tries_next => Some(good + 1),
                Some(bad) => Some(roundest_between(good, bad)),
            };
            let Some(cap) = cap else {
                return End::Legal;
            };
            let mut larger = raised(plan, tops, cap);
            let work = if bad.is_none() {
                WORK_OF_STEP
            } else {
                WORK_OF_STEP / 5
            };
            let mut attempt = shop.repair(&mut larger, OF_VALUES, work);
            if attempt.end == End::Rejected && attempt.text.len() < MOST_BYTES_VALUE_BY_VALUE {
                attempt = shop.repair(&mut larger, OF_SINGLE_VALUES, work);
            }
            let values = tops.iter().map(|(key, _)| reached(&attempt, &larger, key));
            // No share is below a half, so a higher cap than this changes nothing.
            let most_useful = values
                .max()
                .unwrap_or(0)
                .saturating_mul(2)
                .saturating_add(2);
            match attempt.end {
                End::Legal if cap > most_useful => {
                    *plan = larger;
                    return End::Legal;
                }
                End::Legal => {
                    *plan = larger;
                    tries_next = cap > good + 1;
                    good = cap;
                }
                End::Rejected => {
                    tries_next = bad.is_none();
                    bad = Some(cap.min(most_useful.max(good + 2)));
                }
                other => return other,
            }
        }
        End::TooSlow
    }
}

fn raised(plan: &Plan, tops: &[(&Key, i64)], cap: i64) -> Plan {
    plan.capped(
        |key, old| match tops.iter().find(|(other, _)| *other == key) {
            Some((_, top)) => old.max(cap.min(*top)),
            None => old,
        },
    )
}

fn reached(attempt: &Attempt, plan: &Plan, key: &Key) -> i64 {
    if *key == Key::records() {
        let closing = attempt.place(&plan.closing[0].0);
        return closing.map_or(0, |place| place.count as i64 - 1);
    }
    attempt.place(key).map_or(0, |place| place.reached.max(0))
}

/// As in `N`, or `|s|` for a length.
fn name_of(key: &Key) -> String {
    let mut name = key.name.to_string();
    if name.is_empty() {
        name = format!("line {}", key.line);
    }
    match key.kind {
        Kind::Word => format!("|{name}|"),
        Kind::Number | Kind::Letter => name,
    }
}

/// The number near the middle that has the most zeros at its end. Limits are mostly round.
fn roundest_between(low: i64, high: i64) -> i64 {
    let middle = low + (high - low) / 2;
    let units = (0..=middle.ilog10()).rev().map(|zeros| 10i64.pow(zeros));
    let mut near = units.flat_map(|unit| {
        [
            middle / unit * unit,
            (middle / unit * unit).saturating_add(unit),
        ]
    });
    near.find(|&round| low < round && round < high)
        .unwrap_or(middle)
}
