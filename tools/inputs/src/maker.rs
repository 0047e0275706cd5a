//! Offers legal inputs: small ones at random, then each theme at growing sizes, and then at the limits.

use std::collections::HashSet;

use itertools::iproduct;

use crate::examples::Examples;
use crate::limits::Limits;
use crate::moves::{self, has_values, is_pair, OF_VALUES};
use crate::plan::{hash, Plan, Share};
use crate::shapes::{self, Theme};
use crate::sizes::{Size, Sizes};
use crate::survey::survey;
use crate::validator::{Attempt, Key, Kind, Place, Validator};
use crate::workshop::{Workshop, MOST_BYTES, RUN};

const GROWING_CAPS: [i64; 8] = [1, 2, 3, 5, 10, 100, 1000, 10_000];
const MOST_BYTES_WHILE_GROWING: usize = 300_000;
const LARGEST_RANDOM_CAP: i64 = 12;
/// A theme is fitted to the checks at this cap, where luck no longer meets most of them.
const CAP_OF_FITTING: i64 = 30;
const WORK_OF_REPAIR: usize = 8 * RUN;
/// No further input at the limits is begun after so much work.
const WORK_AT_LIMITS: usize = 1500 * RUN;
/// So many themes are tried with each size in turn at its least.
const THIN_THEMES: usize = 2;

pub struct Options {
    pub seed: u64,
    pub max_size: Option<u32>,
    /// A count of cases with this limit stands for one that the statement leaves open.
    pub guessed_limit: Option<i64>,
}

pub struct Made {
    pub text: Vec<u8>,
    pub sizes: Sizes,
    /// Whether the sizes are as large as they go.
    pub is_largest: bool,
}

pub struct Maker<'a> {
    pub(crate) shop: Workshop<'a>,
    pub(crate) limits: Limits,
    base: Plan,
    /// The base in each theme, as far as the checks allow that.
    themed: Vec<Plan>,
    /// The plans that have the largest sizes, once those are known.
    extremes: Vec<Plan>,
    /// The hash of each input so far.
    seen: HashSet<u64>,
}

impl<'a> Maker<'a> {
    /// `examples` are inputs that may be legal. Returns `None` if no input passes the validator's checks.
    pub fn new(
        validator: &'a dyn Validator,
        examples: &[Vec<u8>],
        options: &Options,
    ) -> Option<Maker<'a>> {
        let replays = examples.iter().map(|text| validator.replay(text));
        let examples = Examples(replays.filter(Attempt::is_legal).collect());
        let mut shop = Workshop::new(validator, examples, options.seed);
        let base = survey(&mut shop)?;
        let max_size = options.max_size.map_or(i64::MAX, i64::from);
        let mut maker = Maker {
            limits: Limits::find(&mut shop, &base, max_size, options.guessed_limit),
            shop,
            base,
            themed: Vec::new(),
            extremes: Vec::new(),
            seen: HashSet::new(),
        };
        maker.themed = shapes::themes()
            .iter()
            .map(|theme| maker.fit(theme))
            .collect();
        Some(maker)
    }

    /// A small input, unless this try makes an illegal or an old one.
    pub fn random(&mut self) -> Option<Made> {
        let rng = &mut self.shop.rng;
        let cap = rng.i64(2..=LARGEST_RANDOM_CAP);
        let themed = rng.choice(&self.themed)?;
        let mut plan = shapes::one_of([&self.base, &self.themed[0], themed], rng).clone();
        plan.seed = rng.u64(..);
        for extent in plan.sizes.values_mut() {
            extent.share = shapes::one_of([extent.share, Share::Any], rng);
        }
        let mut plan = self.at_cap(&plan, cap);
        if self.shop.rng.bool() {
            let places = self.shop.places.clone();
            (plan, _) = self.shop.changed(&plan, OF_VALUES, &places, false)?;
        }
        self.make(&mut plan)
    }

    pub fn growing(&mut self) -> impl Iterator<Item = Made> + use<'_, 'a> {
        iproduct!(GROWING_CAPS, 0..self.themed.len()).filter_map(|(cap, theme)| {
            let mut plan = self.at_cap(&self.themed[theme], cap);
            self.shop.most_bytes = MOST_BYTES_WHILE_GROWING;
            let made = self.make(&mut plan);
            self.shop.most_bytes = MOST_BYTES;
            if made.is_some() && cap >= CAP_OF_FITTING {
                self.themed[theme] = plan;
            }
            made
        })
    }

    /// The sizes are as large as they go. In a few inputs one is at its least, as in a thin board.
    pub fn at_limits(&mut self) -> impl Iterator<Item = Made> + use<'_, 'a> {
        self.extremes();
        let most_work = self.shop.work + WORK_AT_LIMITS;
        let shapes = self.extremes.len() + self.limits.keys.len();
        iproduct!(0..self.themed.len(), 0..shapes).filter_map(move |(theme, shape)| {
            let is_first = theme == 0 && shape < self.extremes.len();
            if self.shop.work > most_work && !is_first {
                return None;
            }
            match shape.checked_sub(self.extremes.len()) {
                None => self.extreme(theme, shape),
                Some(size) if theme < THIN_THEMES => self.thin(theme, size),
                Some(_) => None,
            }
        })
    }

    pub(crate) fn extremes(&mut self) -> &[Plan] {
        if self.extremes.is_empty() {
            self.extremes = self.limits.extremes(&mut self.shop, &self.base);
        }
        &self.extremes
    }

    /// The plan with the largest cases, and with as many of those as is legal.
    pub(crate) fn made_at_full_size(&mut self, plan: &Plan) -> Option<Made> {
        let with_cases = usize::from(self.limits.cases.is_some()).min(self.extremes.len() - 1);
        (0..=with_cases).rev().find_map(|index| {
            let plan = plan.capped(|key, _| self.extremes[index].sizes[key].cap);
            let attempt = self.shop.attempt(&plan);
            // A plan that is at full size already has not yet run on both builds.
            self.seen.remove(&hash(&attempt.text));
            self.made_of(attempt, &plan)
        })
    }

    /// If the first theme does not fit the sizes, the plan that has reached them takes its place.
    fn extreme(&mut self, theme: usize, index: usize) -> Option<Made> {
        let mut plan = self.themed[theme].clone();
        plan.sizes = self.extremes[index].sizes.clone();
        let mut made = self.make(&mut plan);
        if made.is_none() && theme == 0 {
            made = self.make(&mut self.extremes[index].clone());
        }
        let mut made = made?;
        made.is_largest = true;
        Some(made)
    }

    fn thin(&mut self, theme: usize, size: usize) -> Option<Made> {
        let mut plan = self.themed[theme].clone();
        plan.sizes = self.extremes[0].sizes.clone();
        plan.sizes.get_mut(&self.limits.keys[size])?.cap = 1;
        self.make(&mut plan)
    }

    fn at_cap(&self, plan: &Plan, cap: i64) -> Plan {
        let is_small = cap <= LARGEST_RANDOM_CAP;
        plan.capped(|key, _| cap.min(self.limits.top(key, is_small)))
    }

    /// Returns `None` for an input that stays illegal, or has been made before.
    fn make(&mut self, plan: &mut Plan) -> Option<Made> {
        let attempt = self.shop.repair(plan, OF_VALUES, WORK_OF_REPAIR);
        self.made_of(attempt, plan)
    }

    pub(crate) fn made_as_it_is(&mut self, plan: &Plan) -> Option<Made> {
        let attempt = self.shop.attempt(plan);
        self.made_of(attempt, plan)
    }

    pub(crate) fn made_of(&mut self, attempt: Attempt, plan: &Plan) -> Option<Made> {
        if !attempt.is_legal() || !self.seen.insert(hash(&attempt.text)) {
            return None;
        }
        let sizes = self.limits.sizes_in(&self.shop, &attempt, plan);
        let is_at_top = |(key, size): (&Key, &Size)| {
            size.is_at_limit() || size.reached >= self.limits.top(key, true)
        };
        Some(Made {
            is_largest: self.limits.keys.iter().zip(&sizes.0).all(is_at_top),
            text: attempt.text,
            sizes,
        })
    }

    /// Gives one place or pair after another the theme's run, and keeps each change that is legal.
    fn fit(&mut self, theme: &Theme) -> Plan {
        let mut plan = self.at_cap(&self.base, CAP_OF_FITTING);
        self.shop.most_bytes = MOST_BYTES_WHILE_GROWING;
        let mut attempt = self.shop.repair(&mut plan, OF_VALUES, WORK_OF_REPAIR);
        if !attempt.is_legal() {
            plan = self.base.clone();
            attempt = self.shop.attempt(&plan);
        }
        let mut places = &attempt.places[..];
        let mut numbers = theme.numbers.iter().cycle();
        while let [place, rest @ ..] = places {
            places = rest;
            let mut changed = plan.clone();
            match rest.first() {
                _ if !has_values(&plan, &place.key) => continue,
                Some(second) if is_pair(&plan, place, second) && have_one_range(place, second) => {
                    let keys = [&place.key, &second.key];
                    moves::set_pair(&mut changed, keys, theme.pair.clone(), &mut self.shop.rng);
                    places = &rest[1..];
                }
                _ if place.key.kind == Kind::Number => {
                    let run = numbers.next().expect("a cycle never ends");
                    moves::set_run(&mut changed, &place.key, run.clone());
                }
                _ => moves::set_run(&mut changed, &place.key, theme.letters.clone()),
            }
            // The base may owe its success to one kind of cell. The examples show which others may fill a map.
            let mut imitated = changed.clone();
            let pattern = imitated.pattern(&place.key);
            let had_palette = !pattern.palette.is_empty();
            let shop = &mut self.shop;
            shop.examples
                .imitate(&place.key, pattern, false, &mut shop.rng);
            let mut options = [changed, imitated];
            if had_palette {
                options.reverse();
            }
            if let Some(legal) = options
                .into_iter()
                .find(|option| shop.attempt(option).is_legal())
            {
                plan = legal;
            }
        }
        self.shop.most_bytes = MOST_BYTES;
        plan
    }
}

fn have_one_range(first: &Place, second: &Place) -> bool {
    first.limit.abs_diff(second.limit) <= 1 && first.least.abs_diff(second.least) <= 1
}
