//! Reachability on a grid, without distances.

use std::ops::Range;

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
    /// Open cells that have not been queued. The padding is closed.
    fresh: Grid<bool>,
    offsets: [u32; N],
    /// Has room for every cell and `N` more, so a push needs no branch.
    queue: Vec<u32>,
    /// How many cells have been queued since the last reset.
    queued: usize,
    /// By slot: resumed, and not stopped at since. Empty until a cell is resumed.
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
            queued += usize::from(std::mem::take(&mut self.fresh[at]));
        });
        self.queued = queued;
    }

    /// Makes the flood as it was when new, for many small floods on one map. Allocates nothing,
    /// and is linear in the cells that were reached or blocked; in all cells, if any was resumed.
    pub fn reset(&mut self) {
        self.resumed.clear();
        for &slot in &self.queue[..std::mem::take(&mut self.queued)] {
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
        let first = self.queued;
        self.block(starts);
        let (shape, waiting) = (self.fresh.shape(), first..self.queued);
        self.queued = drain(
            &mut self.queue,
            waiting,
            &mut self.fresh.slots,
            &mut self.resumed,
            (shape, self.offsets),
            visit,
        );
    }
}

/// Returns where the queue ends.
// The optimiser keeps this loop in registers only if it sees the slices as arguments.
#[inline(never)]
fn drain<const N: usize>(
    queue: &mut [u32],
    Range {
        start: mut head,
        end: mut tail,
    }: Range<usize>,
    fresh: &mut [bool],
    resumed: &mut Vec<bool>,
    (shape, offsets): (Shape, [u32; N]),
    mut visit: impl FnMut(Pos, &mut Vec<Pos>) -> Flow,
) -> usize {
    let (mut resume, mut pending): (Vec<Pos>, Vec<Pos>) = Default::default();
    loop {
        let at = if head < tail {
            head += 1;
            shape.at_slot(queue[head - 1])
        } else {
            for at in resume.drain(..) {
                resumed.resize(fresh.len(), false);
                pending.extend((!std::mem::replace(&mut resumed[at.slot()], true)).then_some(at));
            }
            let Some(at) = pending.pop() else { return tail };
            at
        };
        if visit(at, &mut resume) == Flow::Stop {
            if let Some(flag) = resumed.get_mut(at.slot()) {
                *flag = false;
            }
            continue;
        }
        // All loads come first, so that none waits for a store whose address is not yet known.
        let mut is_fresh = [0; N];
        for (flag, offset) in is_fresh.iter_mut().zip(offsets) {
            *flag = usize::from(std::mem::take(&mut fresh[at.moved(offset).slot()]));
        }
        let (room, mut added) = (&mut queue[tail..tail + N], 0);
        for i in 0..N {
            room[added] = at.moved(offsets[i]).slot;
            added += is_fresh[i];
        }
        tail += added;
    }
}
