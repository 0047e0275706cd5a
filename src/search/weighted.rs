//! Dijkstra's algorithm and the 0-1 search: one loop with two kinds of queue.

use std::any::type_name;

use super::queues::{Lanes, Queue, ZeroOne};
use super::state_set::StateSet;
use super::{Cost, Found, Search, Space, Trail};

impl<S: Space, G: Fn(S::State) -> bool, T: Trail<S::State>> Search<S, G, T> {
    /// Adds up costs. `rule` pushes `(state, cost of the move)`. O(states + moves × log moves).
    ///
    /// # Panics
    /// If a cost is negative or a sum overflows. In a debug build, if a state is outside the
    /// space.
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
            for &(_, cost) in &*moves {
                assert!(cost <= 1, "a move in a 0-1 search costs {cost}");
            }
        })
    }

    fn cheapest_first<C: Cost>(
        &self,
        mut queue: impl Queue<S::State, C>,
        mut rule: impl FnMut(S::State, C, &mut Vec<(S::State, C)>),
    ) -> Found<S, C, T> {
        let mut found = Found::<S, C, T>::nothing(&self.space);
        let mut queued = StateSet::new(self.space.size());
        for &start in &self.starts {
            queued.insert(self.space.number(start));
            queue.offer(start, C::default(), C::default());
        }
        let mut moves = Vec::new();
        while let Some(state) = queue.take() {
            let number = self.space.number(state);
            if !found.settled.insert(number) {
                continue;
            }
            if self.stops_at(state) {
                found.goal = Some(state);
                break;
            }
            let so_far = found.costs[number];
            moves.clear();
            rule(state, so_far, &mut moves);
            for &(to, cost) in &moves {
                assert!(cost >= C::default(), "a move has a negative cost");
                let number = self.space.number(to);

                let Some(total) = so_far.plus(cost) else {
                    let is_needless = found.settled.has(number);
                    assert!(is_needless, "a route's cost overflows {}", type_name::<C>());
                    continue;
                };
                if queued.insert(number) || total < found.costs[number] {
                    found.costs[number] = total;
                    found.trail.link(state, [number]);
                    queue.offer(to, total, cost);
                }
            }
        }
        found
    }
}
