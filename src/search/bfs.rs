//! The searches that queue each state once: breadth-first, and by the worst state on the way.

use std::collections::BTreeMap;
use std::mem;

use super::state_set::StateSet;
use super::{Found, Search, States, Trail};

/// Where the rule of a breadth-first search puts its moves. States that are known already are
/// passed over. Adding a state takes amortised constant time.
///
/// # Panics
/// In a debug build, if a state is outside the space.
pub struct Next<S: States> {
    space: S,
    known: StateSet,
    /// The first `count` states are the next level. The rest is room, so that a state can be
    /// written before we know whether it counts.
    slots: Vec<S::State>,
    count: usize,
}

impl<S: States> Next<S> {
    /// Adds a move to `state` if it is allowed. A state that is not allowed may lie outside the space.
    /// It is still computed, so `push_if(x > 0, x - 1)` underflows.
    #[inline(always)]
    pub fn push_if(&mut self, allowed: bool, state: S::State) {
        if allowed {
            self.push(state);
        }
    }

    /// Adds a move to `state`.
    #[inline(always)]
    pub fn push(&mut self, state: S::State) {
        let number = self.space.enter(&state);
        if S::GROWS {
            self.known.make_room_for(number);
        }
        // Whether a state is known is hard to predict, so it is written in any case, and only
        // counted if it is new. That saves 35% on 9019.
        let is_new = self.known.insert(number);
        match self.slots.get_mut(self.count) {
            Some(slot) => *slot = state,
            // The slots go by value, since lending `self` out would keep its fields out of registers.
            // That saves 7% on a search over cells and masks.
            None => self.slots = lengthened(mem::take(&mut self.slots), state, !S::GROWS),
        }
        self.count += usize::from(is_new);
    }

    /// Adds a move to each of `states`.
    #[inline(always)]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        let states = states.into_iter();
        // `fold` unrolls plain neighbours, which saves 20% on 3197. Behind a filter, which promises
        // no state at all, the loop is the faster way.
        let (fewest, _) = states.size_hint();
        if fewest > 0 {
            states.fold((), |(), state| self.push(state));
            return;
        }
        for state in states {
            self.push(state);
        }
    }

    /// Adds a move to each state of a slice, as this method does on the `Vec` of a weighted search.
    pub fn extend_from_slice(&mut self, states: &[S::State]) {
        self.extend(states.iter().cloned());
    }

    /// Returns the states added since the last call. They are swapped into `room`, whose memory
    /// serves for the level after them.
    #[inline(always)]
    fn take_level<'a>(&mut self, room: &'a mut Vec<S::State>) -> &'a [S::State] {
        mem::swap(room, &mut self.slots);
        &room[..mem::take(&mut self.count)]
    }
}

/// Adds `state`, and if states are cheap to copy, some copies of it as room for more.
#[cold]
#[inline(never)]
fn lengthened<State: Clone>(mut slots: Vec<State>, state: State, is_copy: bool) -> Vec<State> {
    let more = if is_copy {
        (4 * slots.len()).clamp(32, 256)
    } else {
        1
    };
    slots.resize(slots.len() + more, state);
    slots
}

impl<S: States, G: Fn(S::State) -> bool, T: Trail<S::State>> Search<S, G, T> {
    /// Counts moves. `rule` pushes the states one move away. O(states + moves).
    ///
    /// # Panics
    /// In a debug build, if a start or a pushed state is outside the space.
    pub fn bfs(&self, mut rule: impl FnMut(S::State, u32, &mut Next<S>)) -> Found<S, u32, T> {
        let size = self.space.bound();
        let mut costs = vec![0; size];
        let mut trail = T::with_size(size);
        let mut goal: Option<S::State> = None;
        let mut next = self.first_level();
        let mut room: Vec<S::State> = Vec::new();
        // For each state of a level, where its children start in the next one.
        let mut firsts: Vec<usize> = Vec::new();
        let mut steps = 0;
        while next.count > 0 {
            if S::GROWS {
                costs.resize(next.space.bound(), 0);
            }
            let level = next.take_level(&mut room);
            for state in level {
                costs[next.space.enter(state)] = steps;
                // After the goal, the states that are queued already only get their costs.
                if goal.is_some() || self.stops_at(state) {
                    goal.get_or_insert_with(|| state.clone());
                    continue;
                }
                if T::RECORDS {
                    firsts.push(next.count);
                }
                rule(state.clone(), steps, &mut next);
            }
            let children = next.slots[..next.count].iter();
            trail.link_level(level, &firsts, children.map(|to| next.space.enter(to)));
            firsts.clear();
            steps += 1;
        }
        Found {
            space: next.space,
            settled: next.known,
            costs,
            trail,
            goal,
            #[cfg(debug_assertions)]
            has_until: self.is_goal.is_some(),
        }
    }

    /// Gives what `bfs(rule).goal_cost()` does, but keeps one bit for each state instead of 33.
    ///
    /// # Panics
    /// Without [`until`](Self::until).
    #[track_caller]
    pub fn fewest_steps(&self, mut rule: impl FnMut(S::State, u32, &mut Next<S>)) -> Option<u32> {
        self.expect_goal();
        let mut next = self.first_level();
        let mut room: Vec<S::State> = Vec::new();
        let mut steps = 0;
        while next.count > 0 {
            for state in next.take_level(&mut room) {
                if self.stops_at(state) {
                    return Some(steps);
                }
                rule(state.clone(), steps, &mut next);
            }
            steps += 1;
        }
        None
    }

    /// Among the routes to a goal, the least `height` of a route's highest state, both ends
    /// included. `rule` is as in [`bfs`](Self::bfs), and gets the worst height so far. Keeps one
    /// bit for each state. O(states × log heights + moves).
    ///
    /// ```
    /// // From 0 to 4 in steps of one or two, as low as possible.
    /// let heights = [1, 7, 5, 9, 2];
    /// let pass = boj::Search::new(0..5, [0]).until(|at| at == 4);
    /// let worst = pass.least_worst(|at| heights[at], |at, _, next| next.extend(at + 1..5.min(at + 3)));
    /// assert_eq!(worst, Some(5));
    /// ```
    ///
    /// # Panics
    /// Without [`until`](Self::until).
    #[track_caller]
    pub fn least_worst<C: Ord + Copy>(
        &self,
        height: impl Fn(S::State) -> C,
        mut rule: impl FnMut(S::State, C, &mut Next<S>),
    ) -> Option<C> {
        self.expect_goal();
        let mut next = self.first_level();
        // The search is like rising water: states that are too high wait until all lower ones are done.
        let mut too_high: BTreeMap<C, Vec<S::State>> = BTreeMap::new();
        let mut worst = self.starts.iter().cloned().map(&height).min()?;
        loop {
            // The order within one height does not matter, so the states are taken from the end.
            while next.count > 0 {
                next.count -= 1;
                let state = next.slots[next.count].clone();
                let own = height(state.clone());
                if own > worst {
                    too_high.entry(own).or_default().push(state);
                } else if self.stops_at(&state) {
                    return Some(worst);
                } else {
                    rule(state, worst, &mut next);
                }
            }
            (worst, next.slots) = too_high.pop_first()?;
            next.count = next.slots.len();
        }
    }

    #[inline(always)]
    fn first_level(&self) -> Next<S> {
        let mut next = Next {
            space: self.space.clone(),
            known: StateSet::new(self.space.bound()),
            slots: Vec::new(),
            count: 0,
        };
        next.extend(self.starts.iter().cloned());
        next
    }
}
