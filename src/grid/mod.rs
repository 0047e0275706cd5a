//! A value for every cell of a map.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod moves;
mod shape;

use std::ops::{Index, IndexMut};

pub use moves::{Dir, Dirs, Jump};
pub use shape::{Pos, Shape, MAX_CELLS};

/// A value for every cell of a [`Shape`], indexed by [`Pos`].
///
/// Making one takes time and memory linear in the cells. Indexing with a position that is not
/// on the map panics in a debug build.
///
/// ```
/// use boj::{Grid, Shape};
///
/// let shape = Shape::new(2, 3);
/// let mut heights = Grid::filled(shape, 1);
/// heights[shape.pos(1, 2)] = 5;
/// assert!(heights.map(|height| height * 2).find_all(10).eq([shape.pos(1, 2)]));
/// ```
#[derive(Clone)]
pub struct Grid<T> {
    shape: Shape,
    // Padding holds copies of real values, so a function that suits the cells suits it too.
    pub(crate) slots: Vec<T>,
}

impl<T> Grid<T> {
    /// The grid's size and geometry.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// If there is no such row.
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.slots[self.shape.pos(row, 0).slot()..][..self.shape.cols()]
    }

    /// The rows, from the top.
    pub fn each_row(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.shape.rows()).map(|row| self.row(row))
    }
}

impl<T: Clone> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(shape: Shape, value: T) -> Self {
        let slots = vec![value; shape.slots()];
        Self { shape, slots }
    }

    /// A grid of `convert(cell)`. `convert` may be called more than once for a cell.
    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        Grid {
            shape: self.shape,
            slots: self.slots.iter().cloned().map(convert).collect(),
        }
    }

    /// The cells that hold `value`, row by row, in linear time.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Pos> + '_
    where
        T: PartialEq,
    {
        self.shape.cells().filter(move |&at| self[at] == value)
    }

    /// `append_row` gets a row's number and must push exactly that row.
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
        Self { shape, slots }
    }

    /// Makes the padding a sentinel border.
    pub(crate) fn fill_padding(&mut self, value: T) {
        let (stride, end) = (self.shape.stride(), self.slots.len());
        self.slots[..stride].fill(value.clone());
        self.slots[end - stride..].fill(value.clone());
        for slot in self.slots.iter_mut().step_by(stride) {
            *slot = value.clone();
        }
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, at: Pos) -> &T {
        self.shape.debug_check(at);
        &self.slots[at.slot()]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, at: Pos) -> &mut T {
        self.shape.debug_check(at);
        &mut self.slots[at.slot()]
    }
}
