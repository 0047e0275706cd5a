//! Dijkstra's algorithm and the 0-1 search: one loop with two kinds of queue.

use std::any::type_name;
use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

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
        self.cheapest_first(Heap(BinaryHeap::new()), rule)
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
        self.cheapest_first(Deque(VecDeque::new()), |state, so_far, moves| {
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
            queue.put(start, C::default(), C::default());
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
                if found.settled.has(number) {
                    continue;
                }
                let Some(total) = so_far.plus(cost) else {
                    panic!("a route's cost overflows {}", type_name::<C>());
                };
                if queued.insert(number) || total < found.costs[number] {
                    found.costs[number] = total;
                    found.trail.link(number, state);
                    queue.put(to, total, cost);
                }
            }
        }
        found
    }
}

/// Hands out states in the order of their total cost.
trait Queue<State, C> {
    fn put(&mut self, state: State, total: C, last_move: C);
    fn take(&mut self) -> Option<State>;
}

struct Deque<State>(VecDeque<State>);

impl<State> Queue<State, u32> for Deque<State> {
    fn put(&mut self, state: State, _: u32, last_move: u32) {
        match last_move {
            0 => self.0.push_front(state),
            _ => self.0.push_back(state),
        }
    }

    fn take(&mut self) -> Option<State> {
        self.0.pop_front()
    }
}

struct Heap<State, C>(BinaryHeap<Entry<State, C>>);

impl<State, C: Ord> Queue<State, C> for Heap<State, C> {
    fn put(&mut self, state: State, total: C, _: C) {
        self.0.push(Entry { total, state });
    }

    fn take(&mut self) -> Option<State> {
        self.0.pop().map(|entry| entry.state)
    }
}

/// Ordered by cost alone, the cheapest greatest, so states need no order.
struct Entry<State, C> {
    total: C,
    state: State,
}

impl<State, C: Ord> Ord for Entry<State, C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.total.cmp(&self.total)
    }
}

impl<State, C: Ord> PartialOrd for Entry<State, C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<State, C: Ord> PartialEq for Entry<State, C> {
    fn eq(&self, other: &Self) -> bool {
        self.total == other.total
    }
}

impl<State, C: Ord> Eq for Entry<State, C> {}
