//! Breadth-first search.

use std::mem;

use super::state_set::StateSet;
use super::{Found, Search, Space, Trail};

/// Where the rule of a breadth-first search puts its moves. States that are known already are
/// passed over. Adding a state takes amortised constant time.
///
/// # Panics
/// In a debug build, if a state is outside the space.
pub struct Next<S: Space> {
    space: S,
    known: StateSet,
    /// The first `count` are the next level; the rest is room to write into without a branch.
    slots: Vec<S::State>,
    count: usize,
}

impl<S: Space> Next<S> {
    /// Adds a move to `state`.
    #[inline(always)]
    pub fn push(&mut self, state: S::State) {
        self.push_if(true, state);
    }

    /// Adds a move to `state` if it is allowed; `state` must be in the space either way. Faster
    /// than an `if` when that is hard to predict, as walls are.
    #[inline(always)]
    pub fn push_if(&mut self, allowed: bool, state: S::State) {
        let is_new = self.known.insert_if(allowed, self.space.number(state));
        match self.slots.get_mut(self.count) {
            Some(slot) => *slot = state,
            // By value: lending `self` out would keep its fields from living in registers.
            None => self.slots = lengthened(mem::take(&mut self.slots), state),
        }
        self.count += usize::from(is_new);
    }

    /// Adds a move to each of `states`.
    #[inline(always)]
    pub fn extend(&mut self, states: impl IntoIterator<Item = S::State>) {
        states.into_iter().for_each(|state| self.push(state));
    }
}

#[cold]
#[inline(never)]
fn lengthened<State>(mut slots: Vec<State>, state: State) -> Vec<State> {
    slots.push(state);
    slots
}

impl<S: Space, G: Fn(S::State) -> bool, T: Trail<S::State>> Search<S, G, T> {
    /// Counts moves. `rule` pushes the states one move away. O(states + moves).
    ///
    /// # Panics
    /// In a debug build, if a start or a pushed state is outside the space.
    pub fn bfs(&self, mut rule: impl FnMut(S::State, u32, &mut Next<S>)) -> Found<S, u32, T> {
        let mut found = Found::<S, u32, T>::nothing(&self.space);
        let mut next = Next {
            space: self.space.clone(),
            known: found.settled,
            slots: Vec::new(),
            count: 0,
        };
        for &start in &self.starts {
            next.push(start);
        }
        let (mut level, mut steps) = (Vec::new(), 0);
        while next.count > 0 {
            mem::swap(&mut level, &mut next.slots);
            for &state in &level[..mem::take(&mut next.count)] {
                found.costs[self.space.number(state)] = steps;
                // After the goal, the states that are queued already only get their costs.
                if found.goal.is_some() || self.stops_at(state) {
                    found.goal.get_or_insert(state);
                    continue;
                }
                let before = next.count;
                rule(state, steps, &mut next);
                let children = next.slots.iter().take(next.count).skip(before);
                found
                    .trail
                    .link(state, children.map(|&to| self.space.number(to)));
            }
            steps += 1;
        }
        found.settled = next.known;
        found
    }
}
