//! Hunts for the inputs on which one solution does worst.
//!
//! Many plans are tried at a middle size, where a run takes milliseconds. Half of them are drawn anew, and the
//! others are changes of the best so far. At the end the best are made at full size.

use itertools::Itertools;

use crate::maker::{Made, Maker};
use crate::moves::{self, Move, OF_HUNT};
use crate::plan::Plan;
use crate::shapes;
use crate::validator::Place;
use crate::workshop::MOST_BYTES;

/// The middle size is the largest of these caps whose input has at most so many bytes.
const MIDDLE_CAPS: [i64; 6] = [10_000, 1000, 300, 100, 30, 10];
const MOST_BYTES_IN_MIDDLE: usize = 250_000;
const TRIES_IN_BROOD: usize = 30;

/// The solution's time, its memory, and the size of its answer, in any units. More is worse.
pub type Score = [f64; 3];
/// How often each part of a score picks a parent or a finalist.
const TURNS: [usize; 6] = [0, 2, 0, 2, 0, 1];

pub struct Hunt<'m, 'a> {
    maker: &'m mut Maker<'a>,
    middle: Plan,
    /// The places of the middle plan.
    places: Vec<Place>,
    scored: Vec<(Plan, Score)>,
    /// The plans of the last brood.
    unscored: Vec<Plan>,
}

impl<'m, 'a> Hunt<'m, 'a> {
    /// No size of the middle is above `max_size`. Returns `None` if no such input is legal.
    pub fn new(maker: &'m mut Maker<'a>, max_size: i64) -> Option<Hunt<'m, 'a>> {
        let largest = maker.extremes().first()?.clone();
        let highest = largest
            .sizes
            .values()
            .map(|extent| extent.cap)
            .max()
            .unwrap_or(1);
        maker.shop.most_bytes = MOST_BYTES_IN_MIDDLE;
        // Sizes that depend on one another may have to keep their proportions.
        let plans = MIDDLE_CAPS
            .into_iter()
            .filter(|&most| most <= max_size)
            .flat_map(|most| {
                let scale = (most as f64 / highest as f64).min(1.0);
                let scaled = largest.capped(|_, cap| (cap as f64 * scale).ceil() as i64);
                [largest.capped(|_, cap| cap.min(most)), scaled]
            });
        let mut attempts = plans.map(|plan| (maker.shop.attempt(&plan), plan));
        let (attempt, middle) = attempts.find(|(attempt, _)| attempt.is_legal())?;
        Some(Hunt {
            maker,
            middle,
            places: attempt.places,
            scored: Vec::new(),
            unscored: Vec::new(),
        })
    }

    /// Some new inputs of the middle size. Their scores go to [`learn`](Self::learn).
    pub fn brood(&mut self) -> impl Iterator<Item = Made> + use<'_, 'm, 'a> {
        self.unscored.clear();
        (0..TRIES_IN_BROOD).filter_map(|_| {
            let plan = self.child().or_else(|| self.newcomer())?;
            let made = self.maker.made_as_it_is(&plan)?;
            self.unscored.push(plan);
            Some(made)
        })
    }

    /// Takes a score for each input of the last brood, or `None` for one that does not count.
    pub fn learn(&mut self, scores: impl IntoIterator<Item = Option<Score>>) {
        for (plan, score) in self.unscored.drain(..).zip(scores) {
            self.scored.extend(score.map(|score| (plan, score)));
        }
    }

    /// The plans at full size, the worst for the solution first.
    pub fn finalists(&mut self) -> impl Iterator<Item = Made> + use<'_, 'm, 'a> {
        self.maker.shop.most_bytes = MOST_BYTES;
        let rankings = [0, 1, 2].map(|part| self.ranking(part));
        let mut rankings = rankings.map(Vec::into_iter);
        let turns = TURNS
            .into_iter()
            .cycle()
            .take(TURNS.len() * self.scored.len());
        let order = turns.filter_map(move |part| rankings[part].next()).unique();
        order.filter_map(|index| self.maker.made_at_full_size(&self.scored[index].0))
    }

    fn ranking(&self, part: usize) -> Vec<usize> {
        let value = |index: &usize| self.scored[*index].1[part];
        let indices = 0..self.scored.len();
        indices
            .sorted_by(|one, other| value(other).total_cmp(&value(one)))
            .collect()
    }

    /// A change of one of the best plans. The further a plan is ahead of the rest, the more often it is taken.
    fn child(&mut self) -> Option<Plan> {
        let part = shapes::one_of(TURNS, &mut self.maker.shop.rng);
        let ranking = self.ranking(part);
        let value = |rank: usize| Some(self.scored[*ranking.get(rank)?].1[part]);
        let is_far_ahead = value(0)? > 3.0 * value(ranking.len() / 2)?;
        let rng = &mut self.maker.shop.rng;
        if rng.f64() > if is_far_ahead { 0.7 } else { 0.3 } {
            return None;
        }
        let among = shapes::one_of([1, 3, 10], rng).min(ranking.len());
        let mut plan = self.scored[ranking[rng.usize(..among)]].0.clone();
        for _ in 0..rng.usize(1..=2) {
            (plan, _) = self
                .maker
                .shop
                .changed(&plan, OF_HUNT, &self.places, false)?;
        }
        Some(plan)
    }

    /// Most places get a new pattern. All draw on the same few values, so that their patterns meet.
    fn newcomer(&mut self) -> Option<Plan> {
        let shop = &mut self.maker.shop;
        let mut plan = self.middle.clone();
        plan.seed = shop.rng.u64(..);
        plan.favourites = shapes::favourites(&mut shop.rng);
        // The first size mostly gives the bulk of the input, so it is seldom changed.
        let mut chance_of_resizing = 0.15;
        for (index, place) in self.places.iter().enumerate() {
            if self.middle.sizes.contains_key(&place.key) {
                if shop.rng.f64() < chance_of_resizing {
                    shop.apply(moves::resize, &mut plan, &self.places, index);
                }
                chance_of_resizing = 0.55;
            }
        }
        let chances: [(Move, f64); 5] = [
            (moves::new_run, 0.8),
            (moves::add_tail, 0.4),
            (moves::add_mark, 0.3),
            (moves::copy, 0.3),
            (moves::new_pair, 0.5),
        ];
        // The places go from the last to the first, so that an edge's weight does not break up the pair of its ends.
        for ((change, chance), index) in chances
            .into_iter()
            .cartesian_product((0..self.places.len()).rev())
        {
            if shop.rng.f64() < chance {
                shop.apply(change, &mut plan, &self.places, index);
            }
        }
        Some(plan)
    }
}
