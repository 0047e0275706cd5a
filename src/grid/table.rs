//! A grid seen as rows, to be indexed twice.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::{Grid, Shape};

/// A view of a [`Grid`] that is written `d[row][col]`. A row or a column off the map panics.
///
/// ```
/// let mut ways = boj::Grid::filled(boj::Shape::new(2, 3), 1);
/// let mut d = ways.table_mut();
/// for col in 1..3 {
///     d[1][col] = d[0][col] + d[1][col - 1];
/// }
/// assert_eq!(ways.table()[1], [1, 2, 3]);
/// ```
#[derive(Clone, Copy)]
pub struct Table<Slots> {
    shape: Shape,
    slots: Slots,
}

impl<T> Grid<T> {
    /// The grid as a [`Table`].
    pub fn table(&self) -> Table<&[T]> {
        let (shape, slots) = (self.shape, &self.slots[..]);
        Table { shape, slots }
    }

    /// [`table`](Self::table), to change it.
    pub fn table_mut(&mut self) -> Table<&mut [T]> {
        self.has_changed = true;
        let (shape, slots) = (self.shape, &mut self.slots[..]);
        Table { shape, slots }
    }
}

impl<T, Slots: Deref<Target = [T]>> Index<usize> for Table<Slots> {
    type Output = [T];

    #[inline(always)]
    #[track_caller]
    fn index(&self, row: usize) -> &[T] {
        &self.slots[self.shape.slot(row, 0)..][..self.shape.cols()]
    }
}

impl<T, Slots: DerefMut<Target = [T]>> IndexMut<usize> for Table<Slots> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.slots[self.shape.slot(row, 0)..][..self.shape.cols()]
    }
}
