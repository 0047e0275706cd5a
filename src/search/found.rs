//! The result of a search: costs and, on request, routes.

use std::iter::successors;

use super::state_set::StateSet;
use super::States;

/// What a search remembers of how it reached each state: [`NoRoutes`] or [`Routes`].
#[doc(hidden)]
pub trait Trail<State> {
    /// Whether [`link`](Self::link) does anything.
    const RECORDS: bool = true;

    /// An empty trail for `size` states.
    fn with_size(size: usize) -> Self;

    /// Notes that the states with these numbers are best reached from `parent`.
    fn link(&mut self, parent: State, numbers: impl IntoIterator<Item = usize>);

    /// Links a whole level of a breadth-first search. The children of `parents[i]` begin at
    /// `firsts[i]`.
    fn link_level(
        &mut self,
        _parents: &[State],
        _firsts: &[usize],
        _children: impl ExactSizeIterator<Item = usize>,
    ) {
    }
}

/// The trail that remembers nothing and costs nothing.
#[doc(hidden)]
pub struct NoRoutes;

impl<State> Trail<State> for NoRoutes {
    const RECORDS: bool = false;

    fn with_size(_: usize) -> Self {
        NoRoutes
    }

    fn link(&mut self, _: State, _: impl IntoIterator<Item = usize>) {}
}

/// The trail that remembers each state's parent, in memory linear in the space.
#[doc(hidden)]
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

    fn link_level(
        &mut self,
        parents: &[State],
        firsts: &[usize],
        children: impl ExactSizeIterator<Item = usize>,
    ) {
        // A loop over each parent's children would end at a place that is hard to predict. So each
        // parent marks its first child, and one loop carries the last mark along. That saves 26% on
        // 9019.
        let mut marks = vec![0; children.len() + 1];
        for (parent, &first) in firsts.iter().enumerate() {
            marks[first] = parent;
        }
        let mut parent = 0;
        for (child, mark) in children.zip(marks) {
            parent = parent.max(mark);
            self.link(parents[parent].clone(), [child]);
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
    #[cfg(debug_assertions)]
    pub(super) has_until: bool,
}

impl<S: States, C: Copy, T: Trail<S::State>> Found<S, C, T> {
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
    ///
    /// # Panics
    /// In a debug build, if the search had no [`until`](super::Search::until).
    pub fn goal_cost(&self) -> Option<C> {
        self.cost(self.expected_goal()?)
    }

    /// Gives what [`goal`](Self::goal) does, after checking that the search had a goal at all.
    fn expected_goal(&self) -> Option<S::State> {
        #[cfg(debug_assertions)]
        assert!(
            self.has_until,
            "the search has no goal; give it one with `until`"
        );
        self.goal()
    }
}

impl<S: States, C: Copy> Found<S, C, Routes<S::State>> {
    /// A cheapest route from a start to `state`, both included, if [`cost`](Self::cost) knows
    /// the state. Linear in its length.
    pub fn route_to(&self, state: S::State) -> Option<Vec<S::State>> {
        self.cost(state.clone())?;
        let parent = |state: &S::State| self.trail.0.get(self.space.look_up(state)?)?.clone();
        let mut route: Vec<S::State> = successors(Some(state), parent).collect();
        route.reverse();
        Some(route)
    }

    /// A cheapest route to the goal. It panics as [`goal_cost`](Self::goal_cost) does.
    pub fn route(&self) -> Option<Vec<S::State>> {
        self.route_to(self.expected_goal()?)
    }

    /// The moves of [`route_to`](Self::route_to), by the names that `moves_from` gives them. It
    /// lists a state's moves as `(name, next state)`; of two that lead the same way, the first
    /// counts.
    ///
    /// # Panics
    /// If it lacks a move of the route.
    pub fn moves_to<M, I>(
        &self,
        state: S::State,
        moves_from: impl Fn(S::State) -> I,
    ) -> Option<Vec<M>>
    where
        I: IntoIterator<Item = (M, S::State)>,
        S::State: PartialEq,
    {
        let name = |pair: &[S::State]| {
            let mut moves = moves_from(pair[0].clone()).into_iter();
            let found = moves.find(|(_, to)| *to == pair[1]);
            let (name, _) = found.expect("no move leads to the route's next state");
            name
        };
        Some(self.route_to(state)?.windows(2).map(name).collect())
    }
}
