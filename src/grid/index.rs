//! The three ways to index a grid.

use std::ops::{Index, IndexMut};

use super::{Grid, Pos};

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, at: Pos) -> &T {
        self.shape.debug_check(at);
        &self.slots[at.slot()]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, at: Pos) -> &mut T {
        self.shape.debug_check(at);
        self.has_changed = true;
        &mut self.slots[at.slot()]
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = [T];

    #[inline]
    #[track_caller]
    fn index(&self, row: usize) -> &[T] {
        self.row(row)
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        self.row_mut(row)
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, (row, col): (usize, usize)) -> &T {
        self.cell(row, col)
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut T {
        self.cell_mut(row, col)
    }
}
