//! The geometry of a map: its size, its positions, and the moves that stay on it.

use std::fmt;

use super::{Dir, Jump, Neighbours, Pos};

/// The most cells a map may have, and the most bytes a token may have.
pub const MAX_CELLS: usize = 25_000_000;

/// The size of a map. Rows always come before columns, and both count from 0.
///
/// ```
/// use boj::{Dir, Jump, Shape};
///
/// let board = Shape::new(2, 3);
/// let corner = board.pos(0, 0);
/// assert_eq!(board.step(corner, Dir::Left), None);
/// assert_eq!(board.neighbours(corner).count(), 2);
/// assert!(board.jumps(corner, Jump::KNIGHT).eq([board.pos(1, 2)]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    // Cells lie row by row in one array, with a row of padding above and below and one slot of
    // it between rows. So all eight neighbours of a cell have slots, at fixed offsets. The distance
    // between two rows, one more than the width, is the stride.
    rows: u32,
    cols: u32,
    /// 2^64 / stride, rounded up. Multiplying by it divides any `u32` by the stride exactly, which
    /// saves 10% in a loop of `row_col`.
    reciprocal: u64,
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} x {} map", self.rows, self.cols)
    }
}

impl Shape {
    /// The shape of a map with this height and width.
    ///
    /// # Panics
    /// Unless the map has 1 to [`MAX_CELLS`] cells.
    #[track_caller]
    pub fn new(rows: usize, cols: usize) -> Shape {
        let Some(shape) = Shape::checked(rows, cols) else {
            panic!("a map has 1 to {MAX_CELLS} cells, not {rows} x {cols}");
        };
        shape
    }

    pub(crate) fn checked(rows: usize, cols: usize) -> Option<Shape> {
        if !(1..=MAX_CELLS).contains(&rows.checked_mul(cols)?) {
            return None;
        }
        Some(Shape {
            rows: rows as u32,
            cols: cols as u32,
            reciprocal: u64::MAX / (cols as u64 + 1) + 1,
        })
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows as usize
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols as usize
    }

    /// The cell in that row and column.
    ///
    /// # Panics
    /// If it is off the map.
    #[inline]
    #[track_caller]
    pub fn pos(self, row: usize, col: usize) -> Pos {
        self.at_slot(self.slot(row, col) as u32)
    }

    #[inline]
    #[track_caller]
    pub(super) fn slot(self, row: usize, col: usize) -> usize {
        if row >= self.rows() || col >= self.cols() {
            refuse(row, col, self.rows, self.cols);
        }
        (row + 1) * self.stride() + col + 1
    }

    /// The row and column of `at`, which must be a cell of this shape.
    #[inline]
    #[track_caller]
    pub fn row_col(self, at: Pos) -> (usize, usize) {
        #[cfg(debug_assertions)]
        assert!(
            at.stride == self.cols + 1,
            "{at:?} is outside its space, {self:?}: it is from a map with {} columns",
            at.stride - 1
        );
        let row = ((u128::from(at.slot) * u128::from(self.reciprocal)) >> 64) as u32;
        let col = at.slot - row * (self.cols + 1);
        (row.wrapping_sub(1) as usize, col.wrapping_sub(1) as usize)
    }

    /// Every cell, row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        // Counting the cells, where one could flatten a range of rows, saves 7% on a simulation on
        // 64 × 64 cells.
        let mut next = self.pos(0, 0);
        let mut left_in_row = self.cols;
        (0..self.rows * self.cols).map(move |_| {
            let here = next;
            left_in_row -= 1;
            next = next.moved(1);
            if left_in_row == 0 {
                // One slot of padding lies between two rows.
                next = next.moved(1);
                left_in_row = self.cols;
            }
            here
        })
    }

    /// Every cell in the first or last row or column, once.
    pub fn edge(self) -> impl Iterator<Item = Pos> + Clone {
        let bottom = self.rows() - 1;
        let right = self.cols() - 1;
        // In a map of one row, the last row is the first. The same holds for columns.
        let bottom_length = if bottom == 0 { 0 } else { self.cols() };
        let right_end = if right == 0 { 0 } else { bottom };
        (0..self.cols())
            .map(move |col| self.pos(0, col))
            .chain((0..bottom_length).map(move |col| self.pos(bottom, col)))
            .chain((1..bottom).map(move |row| self.pos(row, 0)))
            .chain((1..right_end).map(move |row| self.pos(row, right)))
    }

    /// The next cell towards `dir`, unless that is off the map.
    pub fn step(self, at: Pos, dir: Dir) -> Option<Pos> {
        self.jump(at, dir)
    }

    /// Where a [`Jump`], a heading or a pair `(rows, cols)` leads, unless that is off the map.
    #[inline(always)]
    pub fn jump(self, at: Pos, by: impl Into<Jump>) -> Option<Pos> {
        let jump = by.into();
        self.allows(at, jump).then(|| at.moved(self.offset(jump)))
    }

    #[inline(always)]
    fn allows(self, at: Pos, jump: Jump) -> bool {
        let (row, col) = self.row_col(at);
        // For a constant jump, testing `by == 0` lets the compiler drop the other comparison.
        let stays = |line: usize, by: i32, lines: usize| {
            by == 0 || line.wrapping_add_signed(by as isize) < lines
        };
        stays(row, jump.rows, self.rows()) & stays(col, jump.cols, self.cols())
    }

    /// Where a jump leads on a board whose opposite edges join.
    pub fn wrap(self, at: Pos, by: impl Into<Jump>) -> Pos {
        let jump = by.into();
        let (row, col) = self.row_col(at);
        let around = |line: usize, by: i32, lines: u32| {
            (line + by.rem_euclid(lines as i32) as usize) % lines as usize
        };
        self.pos(
            around(row, jump.rows, self.rows),
            around(col, jump.cols, self.cols),
        )
    }

    /// The up to four cells that share a side with `at`, in the order of [`Dir::ALL`].
    #[inline(always)]
    #[track_caller]
    pub fn neighbours(self, at: Pos) -> Neighbours {
        self.debug_check(at);
        let towards = |dir: Dir| at.moved(self.offset(dir.into()));
        let cells = [
            towards(Dir::Up),
            towards(Dir::Right),
            towards(Dir::Down),
            towards(Dir::Left),
        ];
        Neighbours::new(cells, self.has_neighbours(at))
    }

    /// Whether the map goes on from `at` towards each of [`Dir::ALL`]. Deciding that without the
    /// row and the column saves 19% on a simulation on 64 × 64 cells.
    #[inline(always)]
    pub(crate) fn has_neighbours(self, at: Pos) -> [bool; 4] {
        let stride = self.cols + 1;
        // The low half of this product is the slot's place in its row, in units of `reciprocal`.
        // The padding has the place 0, and the cells have 1 to `cols`.
        let place = u64::from(at.slot).wrapping_mul(self.reciprocal);
        let up = at.slot >= 2 * stride;
        let right = place < self.reciprocal * u64::from(self.cols);
        let down = at.slot < self.rows * stride;
        let left = place.wrapping_sub(self.reciprocal) >= self.reciprocal;
        [up, right, down, left]
    }

    /// Where `jumps` lead from `at`, without those that leave the map. None wraps around an edge.
    #[inline(always)]
    pub fn jumps<const N: usize>(
        self,
        at: Pos,
        jumps: [impl Into<Jump>; N],
    ) -> impl Iterator<Item = Pos> + Clone {
        jumps.map(|jump| self.jump(at, jump)).into_iter().flatten()
    }

    /// The position of a slot, which must be a cell and not padding.
    pub(crate) fn at_slot(self, slot: u32) -> Pos {
        Pos {
            slot,
            #[cfg(debug_assertions)]
            stride: self.cols + 1,
        }
    }

    /// What a jump adds to a slot. A negative offset is held as its wrapped value.
    pub(crate) fn offset(self, jump: Jump) -> u32 {
        let rows = (jump.rows as u32).wrapping_mul(self.cols + 1);
        rows.wrapping_add(jump.cols as u32)
    }

    /// The [`offset`](Self::offset) of each move, none of which may pass the padding.
    #[track_caller]
    pub(crate) fn adjacent_offsets<const N: usize>(self, moves: [impl Into<Jump>; N]) -> [u32; N] {
        let moves: [Jump; N] = moves.map(Into::into);
        let adjacent = |jump: &Jump| matches!((jump.rows, jump.cols), (-1..=1, -1..=1));
        assert!(moves.iter().all(adjacent), "a flood cannot jump");
        moves.map(|jump| self.offset(jump))
    }

    pub(crate) fn stride(self) -> usize {
        self.cols() + 1
    }

    /// The length of the array, which holds the cells and the padding.
    pub(crate) fn slots(self) -> usize {
        (self.rows() + 2) * self.stride() + 1
    }

    #[inline]
    #[track_caller]
    pub(crate) fn debug_check(self, at: Pos) {
        let (row, col) = self.row_col(at);
        let on_map = row < self.rows() && col < self.cols();
        debug_assert!(on_map, "{at:?} is outside its space, {self:?}");
    }
}

/// The panic is in a function of its own, so that a loop over cells need not keep its numbers in
/// memory for the message. That saves 6% of the instructions of a simulation on 64 × 64 cells.
#[cold]
#[track_caller]
fn refuse(row: usize, col: usize, rows: u32, cols: u32) -> ! {
    panic!("row {row}, column {col} is outside a {rows} x {cols} map")
}
