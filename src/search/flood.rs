//! Reachability on a grid, without distances.

use crate::grid::{Grid, Jump, Pos};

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
}

impl<const N: usize> Flood<N> {
    /// A flood that makes `moves` between the cells for which `is_open` holds. Linear in the
    /// cells, at five bytes each.
    ///
    /// # Panics
    /// If a move goes further than [`Jump::KING`]'s.
    pub fn new<T: Clone>(grid: &Grid<T>, moves: [Jump; N], is_open: impl Fn(T) -> bool) -> Self {
        let adjacent = |jump: &Jump| matches!((jump.rows, jump.cols), (-1..=1, -1..=1));
        assert!(moves.iter().all(adjacent), "a flood cannot jump");
        let shape = grid.shape();
        let mut fresh = grid.map(is_open);
        fresh.fill_padding(false);
        Flood {
            fresh,
            offsets: moves.map(|jump| shape.offset(jump)),
            queue: vec![0; shape.rows() * shape.cols() + N],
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
    /// onto `resume`.
    ///
    /// # Panics
    /// In a debug build, if a start is not on the map.
    pub fn spread(
        &mut self,
        starts: impl IntoIterator<Item = Pos>,
        visit: impl FnMut(Pos, &mut Vec<Pos>) -> Flow,
    ) {
        let mut queued = 0;
        starts.into_iter().for_each(|start| {
            self.queue[queued] = start.0;
            queued += usize::from(std::mem::take(&mut self.fresh[start]));
        });
        drain(
            &mut self.queue,
            queued,
            &mut self.fresh.slots,
            self.offsets,
            visit,
        );
    }
}

// The optimiser keeps this loop in registers only if it sees the slices as arguments.
#[inline(never)]
fn drain<const N: usize>(
    queue: &mut [u32],
    mut tail: usize,
    fresh: &mut [bool],
    offsets: [u32; N],
    mut visit: impl FnMut(Pos, &mut Vec<Pos>) -> Flow,
) {
    let mut resume: Vec<Pos> = Vec::new();
    let mut head = 0;
    loop {
        let at = if head < tail {
            head += 1;
            Pos(queue[head - 1])
        } else if let Some(at) = resume.pop() {
            at
        } else {
            return;
        };
        if visit(at, &mut resume) == Flow::Stop {
            continue;
        }
        // All loads come first, so that none waits for a store whose address is not yet known.
        let mut is_fresh = [0; N];
        for (flag, offset) in is_fresh.iter_mut().zip(offsets) {
            *flag = usize::from(std::mem::take(
                &mut fresh[at.0.wrapping_add(offset) as usize],
            ));
        }
        let (room, mut added) = (&mut queue[tail..tail + N], 0);
        for i in 0..N {
            room[added] = at.0.wrapping_add(offsets[i]);
            added += is_fresh[i];
        }
        tail += added;
    }
}
