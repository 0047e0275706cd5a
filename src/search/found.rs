//! The result of a search: costs and, on request, routes.

use std::iter::successors;

use super::state_set::StateSet;
use super::{Cost, States};

/// What a search remembers of how it reached each state: [`NoRoutes`] or [`Routes`].
pub trait Trail<State> {
    /// Whether [`link`](Self::link) does anything.
    const RECORDS: bool = true;

    /// An empty trail for `size` states.
    fn with_size(size: usize) -> Self;

    /// Notes that the states with these numbers are best reached from `parent`.
    fn link(&mut self, parent: State, numbers: impl IntoIterator<Item = usize>);
}

/// Remembers nothing and costs nothing.
pub struct NoRoutes;

impl<State> Trail<State> for NoRoutes {
    const RECORDS: bool = false;

    fn with_size(_: usize) -> Self {
        NoRoutes
    }

    fn link(&mut self, _: State, _: impl IntoIterator<Item = usize>) {}
}

/// Remembers each state's parent, in memory linear in the space.
pub struct Routes<State>(Vec<Option<State>>);

impl<State: Clone> Trail<State> for Routes<State> {
    fn with_size(size: usize) -> Self {
        Routes(vec![None; size])
    }

    fn link(&mut self, parent: State, numbers: impl IntoIterator<Item = usize>) {
        for number in numbers {
            if number >= self.0.len() {
                self.0.resize(number + 1, None);
            }
            self.0[number] = Some(parent.clone());
        }
    }
}

/// What a [`Search`](super::Search) found, at one cost and one bit for each state of the space.
///
/// Asking about a state outside the space panics in a debug build.
pub struct Found<S: States, C, T = NoRoutes> {
    pub(super) space: S,
    /// The states whose cost is final.
    pub(super) settled: StateSet,
    pub(super) costs: Vec<C>,
    pub(super) trail: T,
    pub(super) goal: Option<S::State>,
}

impl<S: States, C: Cost, T: Trail<S::State>> Found<S, C, T> {
    /// The least cost from a start to `state`. `None` if it cannot be reached, or if the search
    /// stopped at its goal before it knew.
    pub fn cost(&self, state: S::State) -> Option<C> {
        let number = self.space.look_up(&state)?;
        self.settled.has(number).then(|| self.costs[number])
    }

    /// The goal that the search stopped at, if any.
    pub fn goal(&self) -> Option<S::State> {
        self.goal.clone()
    }

    /// The least cost from a start to a goal, if one can be reached.
    pub fn goal_cost(&self) -> Option<C> {
        self.cost(self.goal()?)
    }
}

impl<S: States, C: Cost> Found<S, C, Routes<S::State>> {
    /// A cheapest route from a start to `state`, both included, if [`cost`](Self::cost) knows
    /// the state. Linear in its length.
    pub fn route_to(&self, state: S::State) -> Option<Vec<S::State>> {
        self.cost(state.clone())?;
        let parent = |state: &S::State| self.trail.0.get(self.space.look_up(state)?)?.clone();
        let mut route: Vec<S::State> = successors(Some(state), parent).collect();
        route.reverse();
        Some(route)
    }

    /// [`route_to`](Self::route_to) the goal.
    pub fn route(&self) -> Option<Vec<S::State>> {
        self.route_to(self.goal()?)
    }
}
