//! Reachability on a grid, without distances.

use std::mem;

use crate::grid::{Grid, Jump, Pos, Shape};

/// What a [`Flood`] does with a cell it has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Go on to its neighbours.
    Through,
    /// Go no further from it, unless it is resumed.
    Stop,
}

/// Visits the open cells of a grid that can be reached, each once.
///
/// ```
/// use boj::{Flood, Flow, Grid, Jump, Shape};
///
/// let shape = Shape::new(1, 5);
/// let mut hall = Grid::filled(shape, b'.');
/// hall[shape.pos(0, 3)] = b'#';
/// let mut reached = 0;
/// Flood::new(&hall, Jump::SIDES, |cell| cell != b'#').spread([shape.pos(0, 1)], |_, _| {
///     reached += 1;
///     Flow::Through
/// });
/// assert_eq!(reached, 3);
/// ```
pub struct Flood<const N: usize> {
    /// Whether each cell is open and has not been queued. The padding is closed.
    fresh: Grid<bool>,
    /// What each move adds to a slot.
    offsets: [u32; N],
    /// The slots of the cells that were reached or blocked. It has room for every cell and `N` more,
    /// so that a slot can be written before we know whether it counts.
    queue: Vec<u32>,
    /// How many cells have been queued since the last reset.
    queued: usize,
    /// Whether each slot has been resumed, and not stopped at since. It is empty until a cell is
    /// resumed.
    resumed: Vec<bool>,
}

impl<const N: usize> Flood<N> {
    /// A flood that makes `moves` between the cells for which `is_open` holds. Linear in the
    /// cells, at five bytes each.
    ///
    /// # Panics
    /// If a move goes further than [`Jump::KING`]'s.
    pub fn new<T: Clone>(
        grid: &Grid<T>,
        moves: [impl Into<Jump>; N],
        is_open: impl Fn(T) -> bool,
    ) -> Self {
        let shape = grid.shape();
        Flood {
            fresh: grid.map_padded(is_open, || false),
            offsets: shape.adjacent_offsets(moves),
            queue: vec![0; shape.rows() * shape.cols() + N],
            queued: 0,
            resumed: Vec::new(),
        }
    }

    /// Closes `cells` until the next [`reset`](Self::reset).
    ///
    /// # Panics
    /// In a debug build, if one is not on the map.
    pub fn block(&mut self, cells: impl IntoIterator<Item = Pos>) {
        let mut queued = self.queued;
        cells.into_iter().for_each(|at| {
            self.queue[queued] = at.slot;
            queued += usize::from(mem::take(&mut self.fresh[at]));
        });
        self.queued = queued;
    }

    /// Makes the flood as it was when new, for many small floods on one map. Allocates nothing,
    /// and is linear in the cells that were reached or blocked; in all cells, if any was resumed.
    pub fn reset(&mut self) {
        self.resumed.clear();
        for &slot in &self.queue[..mem::take(&mut self.queued)] {
            self.fresh.slots[slot as usize] = true;
        }
    }

    /// Whether `at` is open and no [`spread`](Self::spread) has come to it.
    ///
    /// # Panics
    /// In a debug build, if `at` is not on the map.
    pub fn has_missed(&self, at: Pos) -> bool {
        self.fresh[at]
    }

    /// Calls `visit(cell, resume)` for every open cell that `starts` lead to and that no earlier
    /// call reached. Linear in the starts and the visits.
    ///
    /// A cell that was stopped at, such as a locked door, is visited again once it is pushed
    /// onto `resume`. However often it is pushed, that is one visit for each stop.
    ///
    /// # Panics
    /// In a debug build, if a start is not on the map.
    pub fn spread(
        &mut self,
        starts: impl IntoIterator<Item = Pos>,
        visit: impl FnMut(Pos, &mut Vec<Pos>) -> Flow,
    ) {
        let head = self.queued;
        self.block(starts);
        let wave = Wave {
            shape: self.fresh.shape(),
            offsets: self.offsets,
            head,
            tail: self.queued,
        };
        self.queued = wave.run(
            &mut self.queue,
            &mut self.fresh.slots,
            &mut self.resumed,
            visit,
        );
    }
}

/// One call of `spread`. The cells from `head` to `tail` in the queue wait for their visit.
struct Wave<const N: usize> {
    shape: Shape,
    offsets: [u32; N],
    head: usize,
    tail: usize,
}

impl<const N: usize> Wave<N> {
    /// Visits the waiting cells and all that they lead to. Returns where the queue then ends.
    fn run(
        mut self,
        queue: &mut [u32],
        fresh: &mut [bool],
        resumed: &mut Vec<bool>,
        mut visit: impl FnMut(Pos, &mut Vec<Pos>) -> Flow,
    ) -> usize {
        // The visitor pushes onto `resume`. `to_revisit` has each of those cells once.
        let mut resume: Vec<Pos> = Vec::new();
        let mut to_revisit: Vec<Pos> = Vec::new();
        loop {
            let at = if self.head < self.tail {
                self.head += 1;
                self.shape.at_slot(queue[self.head - 1])
            } else {
                for at in resume.drain(..) {
                    resumed.resize(fresh.len(), false);
                    if !resumed[at.slot()] {
                        resumed[at.slot()] = true;
                        to_revisit.push(at);
                    }
                }
                match to_revisit.pop() {
                    Some(at) => at,
                    None => return self.tail,
                }
            };
            if visit(at, &mut resume) == Flow::Through {
                self.queue_neighbours(at, queue, fresh);
            } else if let Some(is_resumed) = resumed.get_mut(at.slot()) {
                *is_resumed = false;
            }
        }
    }

    /// Looks at all neighbours first, and then queues them without a branch. Beside a plain `if`
    /// for each neighbour, that saves 37% on 9328's mazes, and costs 39% on its open maps.
    #[inline(always)]
    fn queue_neighbours(&mut self, at: Pos, queue: &mut [u32], fresh: &mut [bool]) {
        let mut is_fresh = [0; N];
        for (flag, offset) in is_fresh.iter_mut().zip(self.offsets) {
            *flag = usize::from(mem::take(&mut fresh[at.moved(offset).slot()]));
        }
        let room = &mut queue[self.tail..self.tail + N];
        let mut added = 0;
        for (&offset, &is_fresh) in self.offsets.iter().zip(&is_fresh) {
            room[added] = at.moved(offset).slot;
            added += is_fresh;
        }
        self.tail += added;
    }
}
