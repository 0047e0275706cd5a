//! A value for every cell of a map.

#![cfg(any(not(doctest), feature = "show"))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod index;
mod moves;
mod neighbours;
mod pos;
mod shape;
mod value;

use std::iter::repeat_with;

pub use moves::{Dir, Dir8, Dirs, Jump};
pub use neighbours::Neighbours;
pub use pos::Pos;
pub use shape::{Shape, MAX_CELLS};

/// A value for every cell of a [`Shape`]: `grid[row][col]`, `grid[(row, col)]`, or `grid[at]` with
/// a [`Pos`]. It compares, hashes and prints by its cells.
///
/// Making one takes time and memory linear in the cells. A row or a column that is not on the map
/// panics; a position that is not, or that a map of another width made, panics in a debug build.
///
/// ```
/// use boj::{Grid, Shape};
///
/// let shape = Shape::new(2, 3);
/// let mut heights = Grid::from_fn(shape, |row, col| 3 * row + col);
/// heights[1][2] = 9;
/// assert!(heights.map(|height| height * 2).find_all(18).eq([shape.pos(1, 2)]));
/// assert_eq!(format!("{:?}", heights.rotated_right()), "[[3, 0], [4, 1], [9, 2]]");
/// ```
#[derive(Clone)]
pub struct Grid<T> {
    shape: Shape,
    /// The cells and the padding round them, laid out as `Shape` describes.
    pub(crate) slots: Vec<T>,
    /// A new grid's padding holds copies of its first cell, so a solver's closure may safely be
    /// given those. Once a cell has been written to, the padding may hold a value that no cell has,
    /// and [`Arrival::exits`](crate::Arrival::exits) must look out for the edge. Skipping that for
    /// a grid that has not changed saves 8% on 27453.
    pub(crate) has_changed: bool,
}

impl<T> Grid<T> {
    /// The grid's size and geometry.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.shape.rows()
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.shape.cols()
    }

    /// The up to four cells that share a side with `at`. They do not borrow the grid, so a loop
    /// over them may write to it.
    #[inline(always)]
    pub fn neighbours(&self, at: Pos) -> Neighbours {
        self.shape.neighbours(at)
    }

    /// The cell in that row and column, or `None` if that is off the map. The two may be of any
    /// integer type, and negative.
    #[inline]
    pub fn get(&self, row: impl TryInto<usize>, col: impl TryInto<usize>) -> Option<&T> {
        let row = row.try_into().ok()?;
        let col = col.try_into().ok()?;
        if row >= self.rows() || col >= self.cols() {
            return None;
        }
        Some(self.cell(row, col))
    }

    /// The cell in that row and column.
    #[track_caller]
    #[inline(always)]
    pub fn cell(&self, row: usize, col: usize) -> &T {
        &self.slots[self.shape.slot(row, col)]
    }

    /// The cell in that row and column, to be changed.
    #[track_caller]
    #[inline(always)]
    pub fn cell_mut(&mut self, row: usize, col: usize) -> &mut T {
        self.has_changed = true;
        &mut self.slots[self.shape.slot(row, col)]
    }

    /// The cells of one row.
    #[track_caller]
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        &self.slots[self.shape.slot(row, 0)..][..self.shape.cols()]
    }

    /// The cells of one row, to be changed.
    #[track_caller]
    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        self.has_changed = true;
        &mut self.slots[self.shape.slot(row, 0)..][..self.shape.cols()]
    }

    /// The rows, from the top.
    #[inline]
    pub fn each_row(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        let stride = self.shape.stride();
        let padded_rows = self.slots[stride..][..self.shape.rows() * stride].chunks_exact(stride);
        padded_rows.map(|row| &row[1..])
    }

    /// The cells, row by row.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.each_row().flatten()
    }

    /// The cells, row by row, to be changed.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut T> {
        self.has_changed = true;
        let stride = self.shape.stride();
        let padded_rows =
            self.slots[stride..][..self.shape.rows() * stride].chunks_exact_mut(stride);
        padded_rows.flat_map(|row| &mut row[1..])
    }

    /// Exchanges two cells.
    #[track_caller]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        self.shape.debug_check(a);
        self.shape.debug_check(b);
        self.slots.swap(a.slot(), b.slot());
    }
}

impl<T: Clone> Grid<T> {
    /// A grid with `value` in every cell.
    #[inline]
    pub fn filled(shape: Shape, value: T) -> Self {
        let slots = vec![value; shape.slots()];
        Self {
            shape,
            slots,
            has_changed: false,
        }
    }

    /// A grid of `cell(row, col)`, which is called once for each cell, row by row.
    #[inline]
    pub fn from_fn(shape: Shape, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        Self::from_rows(shape, |row, cells| {
            cells.extend((0..shape.cols()).map(|col| cell(row, col)));
        })
    }

    /// A grid of `convert(cell)`. `convert` is called more than once for the first cell.
    #[inline]
    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        let first = self.cell(0, 0);
        self.map_padded(&convert, || convert(first.clone()))
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T) {
        self.slots.fill(value);
    }

    /// The first cell that holds `value`, going row by row. It takes linear time.
    pub fn find(&self, value: T) -> Option<Pos>
    where
        T: PartialEq,
    {
        self.find_all(value).next()
    }

    /// The cells that hold `value`, row by row, in linear time.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Pos> + '_
    where
        T: PartialEq,
    {
        let mut row = 0;
        let mut col = 0;
        std::iter::from_fn(move || {
            while row < self.rows() {
                let rest = &self.row(row)[col..];
                if let Some(skipped) = rest.iter().position(|cell| *cell == value) {
                    let found = self.shape.pos(row, col + skipped);
                    col += skipped + 1;
                    return Some(found);
                }
                row += 1;
                col = 0;
            }
            None
        })
    }

    /// Like [`map`](Self::map), but with a chosen padding, which a search can use as a border.
    #[inline]
    pub(crate) fn map_padded<U>(
        &self,
        convert: impl Fn(T) -> U,
        padding: impl Fn() -> U,
    ) -> Grid<U> {
        let shape = self.shape;
        let mut slots = Vec::with_capacity(shape.slots());
        slots.extend(repeat_with(&padding).take(shape.stride()));
        for row in self.each_row() {
            slots.push(padding());
            slots.extend(row.iter().cloned().map(&convert));
        }
        slots.resize_with(shape.slots(), padding);
        Grid {
            shape,
            slots,
            has_changed: false,
        }
    }

    /// Builds a grid whose padding holds copies of the first cell. `append_row` gets a row's number and must push exactly that row.
    #[inline]
    pub(crate) fn from_rows(shape: Shape, mut append_row: impl FnMut(usize, &mut Vec<T>)) -> Self {
        let mut slots = Vec::with_capacity(shape.slots());
        append_row(0, &mut slots);
        let padding = slots[0].clone();
        // The first row was needed to learn the padding. It stays where it is, as the padding above,
        // and is copied to its place.
        slots.resize(shape.stride() + 1, padding.clone());
        slots.extend_from_within(..shape.cols());
        for row in 1..shape.rows() {
            slots.push(padding.clone());
            append_row(row, &mut slots);
        }
        slots.resize(shape.slots(), padding);
        Self {
            shape,
            slots,
            has_changed: false,
        }
    }
}
