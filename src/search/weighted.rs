//! Dijkstra's algorithm and the 0-1 search: one loop with two kinds of queue.

use std::any::type_name;

use super::queues::{Lanes, Queue, ZeroOne};
use super::state_set::StateSet;
use super::{Cost, Found, Search, States, Trail};

/// Gives the moves of [`Search::dijkstra`] and [`Search::zero_one`] the `push_if` that
/// [`Next`](super::Next) has. Import it to use it.
pub trait PushIf<Move> {
    /// Adds the move if it is allowed.
    fn push_if(&mut self, allowed: bool, next: Move);
}

impl<State, C> PushIf<(State, C)> for Vec<(State, C)> {
    fn push_if(&mut self, allowed: bool, next: (State, C)) {
        if allowed {
            self.push(next);
        }
    }
}

impl<S: States, G: Fn(S::State) -> bool, T: Trail<S::State>> Search<S, G, T> {
    /// Adds up costs. `rule` pushes `(state, cost of the move)`. O(states + moves × log moves).
    ///
    /// # Panics
    /// If a cost is negative, or if the least cost of a state that the search needs overflows. In
    /// a debug build, if a state is outside the space.
    pub fn dijkstra<C: Cost>(
        &self,
        rule: impl FnMut(S::State, C, &mut Vec<(S::State, C)>),
    ) -> Found<S, C, T> {
        self.cheapest_first(Lanes::new(), rule)
    }

    /// [`dijkstra`](Self::dijkstra) for moves that cost 0 or 1, without a heap.
    /// O(states + moves).
    ///
    /// # Panics
    /// If a move costs more than 1. In a debug build, if a state is outside the space.
    pub fn zero_one(
        &self,
        mut rule: impl FnMut(S::State, u32, &mut Vec<(S::State, u32)>),
    ) -> Found<S, u32, T> {
        self.cheapest_first(ZeroOne::new(), |state, so_far, moves| {
            rule(state, so_far, moves);
            for (_, cost) in &*moves {
                assert!(*cost <= 1, "a move in a 0-1 search costs {cost}");
            }
        })
    }

    fn cheapest_first<C: Cost>(
        &self,
        mut queue: impl Queue<S::State, C>,
        mut rule: impl FnMut(S::State, C, &mut Vec<(S::State, C)>),
    ) -> Found<S, C, T> {
        let size = self.space.bound();
        let mut found = Found {
            space: self.space.clone(),
            settled: StateSet::new(size),
            costs: vec![C::default(); size],
            trail: T::with_size(size),
            goal: None,
            #[cfg(debug_assertions)]
            has_until: self.is_goal.is_some(),
        };
        let mut queued = StateSet::new(size);
        for start in &self.starts {
            let number = enter(start, &mut found, &mut queued);
            queued.insert(number);
            queue.offer(start.clone(), C::default(), C::default());
        }
        let mut overflows: Vec<Overflow<C>> = Vec::new();
        let mut moves: Vec<(S::State, C)> = Vec::new();
        let mut goal_cost: Option<C> = None;
        while let Some(state) = queue.take() {
            let number = found.space.enter(&state);
            if !found.settled.insert(number) {
                continue;
            }
            let so_far = found.costs[number];
            if self.stops_at(&state) {
                found.goal = Some(state);
                goal_cost = Some(so_far);
                break;
            }
            moves.clear();
            rule(state.clone(), so_far, &mut moves);
            for &(ref to, cost) in &moves {
                assert!(cost >= C::default(), "a move has a negative cost");
                let number = enter(to, &mut found, &mut queued);
                let Some(total) = so_far.plus(cost) else {
                    overflows.push(Overflow {
                        number,
                        so_far,
                        cost,
                    });
                    continue;
                };
                if !queued.has(number) || total < found.costs[number] {
                    queued.insert(number);
                    found.costs[number] = total;
                    if T::RECORDS {
                        found.trail.link(state.clone(), [number]);
                    }
                    queue.offer(to.clone(), total, cost);
                }
            }
        }
        for overflow in overflows {
            let is_harmless = overflow.is_harmless(&found, goal_cost);
            assert!(is_harmless, "a route's cost overflows {}", type_name::<C>());
        }
        found
    }
}

/// A move to the state with this number, whose total cost does not fit its type.
struct Overflow<C> {
    number: usize,
    so_far: C,
    cost: C,
}

impl<C: Cost> Overflow<C> {
    /// The move does no harm if it was too costly anyway: dearer than the best way to its state, or
    /// than the way to the goal.
    fn is_harmless<S: States, T>(&self, found: &Found<S, C, T>, goal_cost: Option<C>) -> bool {
        let mut limit = goal_cost;
        if found.settled.has(self.number) {
            limit = Some(found.costs[self.number]);
        }
        limit.is_some_and(|limit| self.so_far.overflows_above(self.cost, limit))
    }
}

/// Returns the state's number, and makes room for it in all tables.
#[inline(always)]
fn enter<S: States, C: Cost, T>(
    state: &S::State,
    found: &mut Found<S, C, T>,
    queued: &mut StateSet,
) -> usize {
    let number = found.space.enter(state);
    if S::GROWS && number == found.costs.len() {
        found.costs.push(C::default());
        found.settled.make_room_for(number);
        queued.make_room_for(number);
    }
    number
}
