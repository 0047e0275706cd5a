//! Shortest paths over any space of states, and faster searches for special cases on grids.

#![cfg(any(not(doctest), feature = "show"))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod bfs;
mod components;
mod cost;
mod flood;
mod found;
mod graph;
mod queues;
mod space;
mod state_set;
mod states;
#[cfg(not(cargo_ps_bundle))]
mod table;
mod walk;
mod weighted;

use std::marker::PhantomData;

pub use bfs::Next;
pub use components::Components;
pub use cost::{Cost, Real};
pub use flood::{Flood, Flow};
pub use found::{Found, NoRoutes, Routes, Trail};
pub use graph::{Edge, Graph, GraphSearch};
pub use space::{Headings, Headings8, Signed, Space};
pub use states::Hashed;
use states::States;
pub use walk::{Arrival, Walk};
pub use weighted::PushIf;

/// A shortest-path question: a [`Space`] or [`Hashed`], where to start and, optionally, where to
/// stop.
///
/// [`bfs`](Self::bfs), [`zero_one`](Self::zero_one) and [`dijkstra`](Self::dijkstra) answer it.
/// Each takes a rule `|state, cost_so_far, next|` that pushes the moves from `state` onto `next`.
/// The rule runs at most once per state, cheapest first. [`fewest_steps`](Self::fewest_steps) and
/// [`least_worst`](Self::least_worst) answer for the goal alone, in far less memory.
///
/// ```
/// // From 1 to 10 by adding one or doubling.
/// let found = boj::Search::new(0..=10, [1])
///     .until(|n| n == 10)
///     .with_routes()
///     .bfs(|n, _, next| next.extend([n + 1, n * 2].into_iter().filter(|&to| to <= 10)));
/// assert_eq!(found.goal_cost(), Some(4));
/// assert_eq!(found.route(), Some(vec![1, 2, 4, 5, 10]));
/// ```
pub struct Search<S: States, G, T = NoRoutes> {
    space: S,
    starts: Vec<S::State>,
    is_goal: Option<G>,
    trail: PhantomData<T>,
}

impl<S: States> Search<S, fn(S::State) -> bool> {
    /// A search of all that `starts` lead to. Each start costs zero. Linear in the starts.
    pub fn new(space: S, starts: impl IntoIterator<Item = S::State>) -> Self {
        Search {
            space,
            starts: starts.into_iter().collect(),
            is_goal: None,
            trail: PhantomData,
        }
    }
}

impl<S: States, G: Fn(S::State) -> bool, T> Search<S, G, T> {
    /// Stops at the cheapest state for which `is_goal` holds.
    pub fn until<H: Fn(S::State) -> bool>(self, is_goal: H) -> Search<S, H, T> {
        Search {
            space: self.space,
            starts: self.starts,
            is_goal: Some(is_goal),
            trail: PhantomData,
        }
    }

    /// Records where each state was reached from, at one `Option<State>` a state, so that the
    /// result has [`Found::route`] and [`Found::route_to`].
    pub fn with_routes(self) -> Search<S, G, Routes<S::State>> {
        Search {
            space: self.space,
            starts: self.starts,
            is_goal: self.is_goal,
            trail: PhantomData,
        }
    }

    #[track_caller]
    fn expect_goal(&self) {
        assert!(
            self.is_goal.is_some(),
            "the search has no goal; give it one with `until`"
        );
    }

    fn stops_at(&self, state: &S::State) -> bool {
        self.is_goal
            .as_ref()
            .is_some_and(|is_goal| is_goal(state.clone()))
    }
}
