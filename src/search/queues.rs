//! Queues that hand out states cheapest first, given that totals never fall.

use std::cmp::Ordering;
use std::collections::binary_heap::PeekMut;
use std::collections::{BinaryHeap, VecDeque};

pub(super) trait Queue<State, C> {
    /// `total` is the cost of the state last taken, plus `last_move`.
    fn offer(&mut self, state: State, total: C, last_move: C);
    fn take(&mut self) -> Option<State>;
}

pub(super) struct ZeroOne<State>(VecDeque<State>);

impl<State> ZeroOne<State> {
    pub(super) fn new() -> Self {
        Self(VecDeque::new())
    }
}

impl<State> Queue<State, u32> for ZeroOne<State> {
    fn offer(&mut self, state: State, _: u32, last_move: u32) {
        match last_move {
            0 => self.0.push_front(state),
            _ => self.0.push_back(state),
        }
    }

    fn take(&mut self) -> Option<State> {
        self.0.pop_front()
    }
}

const MOST_LANES: usize = 16;
/// Lanes are not started while the heap is smaller than this, since such a heap is fast enough.
const SMALL_HEAP: usize = 64;

/// A heap that stays small on grids. States reached by equally costly moves arrive in order, so
/// they can wait in a plain queue, a lane, of which only the first is in the heap. Beside a plain
/// heap, that saves 21% on a map of 1000 x 1000 cells with nine costs.
pub(super) struct Lanes<State, C> {
    heap: BinaryHeap<Entry<State, C>>,
    /// The cost of the moves that each lane is for.
    move_costs: Vec<C>,
    lanes: Vec<VecDeque<Entry<State, C>>>,
}

impl<State, C> Lanes<State, C>
where
    C: Ord,
{
    pub(super) fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            move_costs: Vec::new(),
            lanes: Vec::new(),
        }
    }

    /// The lane for moves of this cost, or `None` if such moves go straight into the heap.
    #[inline]
    fn lane_for(&mut self, move_cost: C) -> Option<u8> {
        if self.lanes.is_empty() && self.heap.len() < SMALL_HEAP {
            return None;
        }
        if let Some(lane) = self.move_costs.iter().position(|cost| *cost == move_cost) {
            return Some(lane as u8);
        }
        if self.lanes.len() == MOST_LANES {
            return None;
        }
        self.move_costs.push(move_cost);
        self.lanes.push(VecDeque::new());
        Some(self.lanes.len() as u8 - 1)
    }
}

impl<State: Clone, C: Ord + Copy> Queue<State, C> for Lanes<State, C> {
    #[inline]
    fn offer(&mut self, state: State, total: C, last_move: C) {
        let lane = self.lane_for(last_move);
        let entry = Entry { total, state, lane };
        if let Some(lane) = lane {
            let lane = &mut self.lanes[usize::from(lane)];
            lane.push_back(entry.clone());
            if lane.len() > 1 {
                return;
            }
        }
        self.heap.push(entry);
    }

    #[inline]
    fn take(&mut self) -> Option<State> {
        let mut top = self.heap.peek_mut()?;
        if let Some(lane) = top.lane {
            let lane = &mut self.lanes[usize::from(lane)];
            lane.pop_front();
            if let Some(behind) = lane.front().cloned() {
                return Some(std::mem::replace(&mut *top, behind).state);
            }
        }
        Some(PeekMut::pop(top).state)
    }
}

/// Entries compare by their cost alone, so states need no order. The cheapest is the greatest,
/// since the heap gives the greatest first.
#[derive(Clone)]
struct Entry<State, C> {
    total: C,
    lane: Option<u8>,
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
