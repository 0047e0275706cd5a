//! Makes inputs by running a validator backwards.
//!
//! A validator on testlib states the format and the limits: `int n = inf.readInt(1, 200000, "N")`.
//! Built against `backwards.h`, such a call *chooses* a value and prints it. Each call is a *place*, and
//! a *plan* gives each place a style and a cap. The validator's `ensure` lines still reject, so:
//!
//! 1. Legal inputs are replayed, to learn what patterns and ranges do not say (`examples`).
//! 2. Styles are changed at random until a small input passes the checks (`repair`). With that plan, the
//!    *base*, each place is probed to learn whether it is a size (`survey`).
//! 3. Each *theme* gives the base other styles: random, equal, sorted, a path, a tree (`themes`).
//! 4. The sizes of each theme grow from 1 to their limits. Where a check fails, the plan is repaired and
//!    goes on from there, so most repairs are made while inputs are short.
//! 5. At the limits, all sizes are at their largest. Then each size in turn is at its least, which gives a
//!    few large cases or a thin board, and each is large alone, which gives many small cases.
//!
//! Effort is counted in attempts and bytes, and never in time, so a seed gives the same inputs on any
//! machine. The real validator still has to accept each input.

mod attempt;
mod examples;
mod plan;
mod repair;
mod sizes;
mod survey;
mod themes;

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use judge::c_family::TESTLIB;
use judge::languages::{Language, ProgramFile};
use judge::{cache, text};

use super::candidate::{Candidate, Origin};
use crate::store;
use attempt::{Attempt, End};
use examples::Examples;
use plan::{Key, Plan, Style, NO_CAP};
use repair::{Effort, Workshop};
use sizes::{Limit, Size};
pub use sizes::{Reach, Sizes};
use themes::THEMES;

const HEADER: &str = include_str!("backwards.h");
const HEADER_NAME: &str = "backwards.h";

/// No larger input is made.
const MOST_BYTES: usize = 64_000_000;
/// No further input at the limits is begun once so many bytes have been made there.
const BYTES_AT_LIMITS: usize = 80_000_000;
const GROWING_CAPS: [i64; 8] = [1, 2, 3, 5, 10, 100, 1000, 10_000];
const FALLING_CAPS: [i64; 5] = [1_000_000, 100_000, 10_000, 1000, 300];
const WHILE_GROWING: Effort = Effort {
    attempts: 30,
    most_bytes: 200_000,
    bytes_in_all: 2_000_000,
};
const AT_LIMITS: Effort = Effort {
    attempts: 20,
    most_bytes: MOST_BYTES,
    bytes_in_all: 10_000_000,
};
const FOR_RANDOM: Effort = Effort {
    attempts: 3,
    ..WHILE_GROWING
};
/// The cap of a size for which the validator sets no limit.
const CAP_WITHOUT_LIMIT: i64 = 10;
/// The collection's validators allow so many cases where the statement gives no limit.
const CASES_FOR_NO_LIMIT: i64 = 100_000;
const BELIEVABLE_CASES: i64 = 100;
/// The cap of the other sizes, where one is large alone.
const SMALL_CAP: i64 = 5;
/// So many themes are tried on a shape other than the main ones, or in vain on any.
const FEW_THEMES: usize = 2;

/// Writes the validator's source into `folder` with our header in place of testlib, if it is on testlib.
pub fn source_for(validator: &ProgramFile, folder: &Path) -> Result<Option<ProgramFile>> {
    if Language::of(validator.name.as_ref()) != Some(Language::Cpp) {
        return Ok(None);
    }
    let source = text::read(&validator.path())?;
    let changed = text::edited(&source, |code| code.replace(TESTLIB, HEADER_NAME));
    if changed == source {
        return Ok(None);
    }
    let file = ProgramFile {
        folder: folder.to_owned(),
        name: format!("backwards-{}", validator.name),
    };
    store::replace(&folder.join(HEADER_NAME), HEADER.as_bytes())?;
    store::replace(&file.path(), &changed)?;
    Ok(Some(file))
}

pub struct Made {
    pub text: Vec<u8>,
    pub sizes: Sizes,
}

/// The cap of each size at the limits, and how many more themes are tried on that.
struct Shape {
    caps: Vec<i64>,
    themes_left: usize,
    failures_left: usize,
}

pub struct Maker<'a> {
    shop: Workshop<'a>,
    /// The plan of each theme, as far as it has been repaired.
    plans: Vec<Plan>,
    /// The same before any repair.
    first_plans: Vec<Plan>,
    /// The sizes, in the order in which they are read.
    sizes: Vec<Key>,
    max_size: i64,
    seen: HashSet<u64>,
}

impl<'a> Maker<'a> {
    /// Steps 1 to 3. Returns `None` if no input passes the validator's checks.
    pub fn new(
        backwards: &'a Candidate<'a>,
        examples: &[Vec<u8>],
        seed: u32,
        max_size: Option<u32>,
    ) -> Option<Maker<'a>> {
        backwards.built()?;
        let replays = examples.iter().map(|text| Attempt::replay(text, backwards));
        let mut shop = Workshop {
            backwards,
            examples: Examples::new(replays),
            rng: Rng::with_seed(seed.into()),
            sizes: Default::default(),
            base: None,
            may_copy: false,
            may_shrink: false,
            places: Vec::new(),
            bytes_made: 0,
        };
        let source = text::read(&backwards.file.path()).ok()?;
        survey::survey(&mut shop, &String::from_utf8_lossy(&source))?;
        let base = shop.base.clone()?;
        let first = shop.places.first()?;
        let counts_cases = first.key.name().eq_ignore_ascii_case("t")
            || String::from_utf8_lossy(&source).contains("setTestCase");
        let is_theirs = backwards.origin == Origin::Collection;
        if is_theirs && counts_cases && first.limit == CASES_FOR_NO_LIMIT {
            shop.sizes.insert(first.key.clone(), Limit::Guessed);
        }
        let plans: Vec<Plan> = THEMES
            .iter()
            .map(|theme| theme.plan(&mut shop, &base))
            .collect();
        let keys = shop.places.iter().map(|place| place.key.clone());
        Some(Maker {
            sizes: keys.filter(|key| shop.sizes.contains_key(key)).collect(),
            shop,
            first_plans: plans.clone(),
            plans,
            max_size: max_size.map_or(NO_CAP, i64::from),
            seen: HashSet::new(),
        })
    }

    /// A small input in a random theme. In every other one the values are small too.
    pub fn random(&mut self, cap: i64) -> Option<Made> {
        let rng = &mut self.shop.rng;
        let mut plan = self.plans[rng.usize(..self.plans.len())].clone();
        plan.seed = rng.u32(..);
        let cap_of_values = if rng.bool() { cap } else { NO_CAP };
        for (key, recipe) in &mut plan.recipes {
            if !recipe.is_row {
                recipe.cap = recipe.cap.min(cap_of_values);
            }
            if rng.bool() && !recipe.is_row || key.is_word() && recipe.style == Style::Largest {
                recipe.style = Style::Uniform;
            }
        }
        self.make(&mut plan, &vec![cap; self.sizes.len()], FOR_RANDOM)
            .ok()?
    }

    /// Step 4. Gives each input to `offer`, until that returns `None`.
    pub fn grow(&mut self, mut offer: impl FnMut(Made) -> Option<()>) -> Option<()> {
        for cap in GROWING_CAPS {
            for theme in 0..self.plans.len() {
                match self.in_theme(theme, &vec![cap; self.sizes.len()], WHILE_GROWING) {
                    Ok(made) => made.into_iter().try_for_each(&mut offer)?,
                    Err(End::CutOff) => return Some(()),
                    Err(_) => {}
                }
            }
        }
        Some(())
    }

    /// Step 5.
    pub fn reach_limits(&mut self, mut offer: impl FnMut(Made) -> Option<()>) -> Option<()> {
        let mut shapes = self.shapes();
        let mut bytes_offered: usize = 0;
        let most_bytes_made = self.shop.bytes_made + 5 * MOST_BYTES;
        for theme in 0..self.plans.len() {
            for shape in &mut shapes {
                if bytes_offered > BYTES_AT_LIMITS || self.shop.bytes_made > most_bytes_made {
                    return Some(());
                }
                if shape.themes_left == 0 || shape.failures_left == 0 {
                    continue;
                }
                match self.in_theme(theme, &shape.caps, AT_LIMITS) {
                    Ok(None) => shape.themes_left -= 1,
                    Ok(Some(made)) => {
                        shape.themes_left -= 1;
                        shape.failures_left = THEMES.len();
                        bytes_offered += made.text.len();
                        offer(made)?;
                    }
                    Err(End::CutOff) => shape.failures_left = 0,
                    Err(_) => shape.failures_left -= 1,
                }
            }
        }
        let has_largest = shapes[0].themes_left < THEMES.len();
        if has_largest || self.has_cases() && bytes_offered > 0 {
            return Some(());
        }
        self.as_large_as_possible().into_iter().try_for_each(offer)
    }

    /// For sizes that cannot all be at their limits, as where their product has one.
    fn as_large_as_possible(&mut self) -> Option<Made> {
        let mut caps = FALLING_CAPS.into_iter();
        caps.find_map(|cap| {
            self.in_theme(0, &vec![cap; self.sizes.len()], AT_LIMITS)
                .ok()
        })?
    }

    fn shapes(&self) -> Vec<Shape> {
        let count = self.sizes.len();
        let shape = |caps: Vec<i64>, themes_left: usize| Shape {
            caps,
            themes_left,
            failures_left: 2 * FEW_THEMES,
        };
        let mut shapes = vec![shape(vec![NO_CAP; count], THEMES.len())];
        for index in 0..count {
            let mut all_but_one = vec![NO_CAP; count];
            all_but_one[index] = 1;
            let is_few_large_cases = self.has_cases() && index == 0;
            let themes = if is_few_large_cases {
                THEMES.len()
            } else {
                FEW_THEMES
            };
            let mut only_one = vec![SMALL_CAP; count];
            only_one[index] = NO_CAP;
            if count > 1 {
                shapes.push(shape(all_but_one, themes));
                shapes.push(shape(only_one, 1));
            }
        }
        shapes
    }

    /// Whether the first size counts things that have sizes of their own.
    fn has_cases(&self) -> bool {
        let mut places = self.shop.places.iter();
        self.sizes.len() > 1
            && places.any(|place| place.count > 1 && self.sizes.contains(&place.key))
    }

    fn in_theme(
        &mut self,
        theme: usize,
        caps: &[i64],
        effort: Effort,
    ) -> Result<Option<Made>, End> {
        let mut plan = self.plans[theme].clone();
        if caps.iter().all(|&cap| cap > SMALL_CAP) {
            let made = self.make(&mut plan, caps, effort)?;
            self.plans[theme] = plan;
            return Ok(made);
        }
        // A repair may have tied a size to one that is small now. Nor must what this shape needs
        // change the theme.
        for key in &self.sizes {
            *plan.recipe(key) = self.first_plans[theme].recipe(key).clone();
        }
        self.make(&mut plan, caps, effort)
    }

    /// Returns `None` for an input that has been made before.
    fn make(&mut self, plan: &mut Plan, caps: &[i64], effort: Effort) -> Result<Option<Made>, End> {
        for (key, &cap) in self.sizes.iter().zip(caps) {
            let most = match self.shop.sizes[key] {
                Limit::Declared => NO_CAP,
                Limit::Checked(limit) => limit,
                Limit::Guessed => BELIEVABLE_CASES,
                Limit::None => CAP_WITHOUT_LIMIT,
            };
            plan.recipe(key).cap = cap.min(most).min(self.max_size);
        }
        let attempt = self.shop.repair(plan, effort);
        if attempt.end != End::Whole {
            return Err(attempt.end);
        }
        if !self.seen.insert(cache::hash(&attempt.text)) {
            return Ok(None);
        }
        Ok(Some(Made {
            sizes: Sizes(
                self.sizes
                    .iter()
                    .map(|key| self.size_in(&attempt, key))
                    .collect(),
            ),
            text: text::decode(&attempt.text),
        }))
    }

    fn size_in(&self, attempt: &Attempt, key: &Key) -> Size {
        let place = attempt.place(key).filter(|place| place.count > 0);
        let mut widest = self.shop.places.iter().filter(|place| place.key == *key);
        let limit = match self.shop.sizes[key] {
            Limit::Declared => widest.next().map(|place| place.limit),
            Limit::Checked(limit) => Some(limit),
            Limit::Guessed | Limit::None => None,
        };
        Size {
            name: key.name(),
            reached: place.map_or(0, |place| place.reached),
            limit,
            is_guess: matches!(self.shop.sizes[key], Limit::Guessed),
            counts_cases: key.is_cases()
                || matches!(self.shop.sizes[key], Limit::Guessed)
                || self.has_cases() && *key == self.sizes[0],
        }
    }
}
