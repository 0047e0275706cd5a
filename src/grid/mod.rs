//! A value for every cell of a map.

#![cfg(any(not(doctest), feature = "show"))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod index;
mod moves;
mod pos;
mod shape;
mod value;

use std::iter::repeat_with;

pub use moves::{Dir, Dir8, Dirs, Jump};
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
    pub(crate) slots: Vec<T>,
    /// Until then, the padding holds copies of the first cell. Afterwards no closure may see it.
    pub(crate) has_changed: bool,
}

impl<T> Grid<T> {
    /// The grid's size and geometry.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cell in that row and column.
    #[track_caller]
    #[inline(always)]
    pub fn cell(&self, row: usize, col: usize) -> &T {
        &self.slots[self.shape.slot(row, col)]
    }

    /// [`cell`](Self::cell), to change it.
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

    /// [`row`](Self::row), to change it.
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

    /// [`iter`](Self::iter), to change them.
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

    /// The cells that hold `value`, row by row, in linear time.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Pos> + '_
    where
        T: PartialEq,
    {
        let (shape, mut row, mut col) = (self.shape, 0, 0);
        std::iter::from_fn(move || loop {
            let rest = &(row < shape.rows()).then(|| self.row(row))?[col..];
            match rest.iter().position(|cell| *cell == value) {
                Some(skipped) => {
                    col += skipped + 1;
                    return Some(shape.pos(row, col - 1));
                }
                None => (row, col) = (row + 1, 0),
            }
        })
    }

    /// [`map`](Self::map), with a padding that the library's searches can use as a border.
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

    /// `append_row` gets a row's number and must push exactly that row.
    #[inline]
    pub(crate) fn from_rows(shape: Shape, mut append_row: impl FnMut(usize, &mut Vec<T>)) -> Self {
        let mut slots = Vec::with_capacity(shape.slots());
        append_row(0, &mut slots);
        let padding = slots[0].clone();
        // The first row stays as the padding above, and is copied to its place.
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
