//! A grid as one value: turned, mirrored, framed, compared and printed.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Grid, Shape};

impl<T: Clone> Grid<T> {
    /// A copy that is turned clockwise by a quarter.
    pub fn rotated_right(&self) -> Self {
        self.transposed().flipped_left_right()
    }

    /// A copy that is turned counterclockwise by a quarter.
    pub fn rotated_left(&self) -> Self {
        self.transposed().flipped_up_down()
    }

    /// A copy with rows as columns.
    pub fn transposed(&self) -> Self {
        let shape = Shape::new(self.shape.cols(), self.shape.rows());
        Self::from_fn(shape, |row, col| self.cell(col, row).clone())
    }

    /// A copy with the last row first.
    pub fn flipped_up_down(&self) -> Self {
        let last = self.shape.rows() - 1;
        Self::from_rows(self.shape, |row, cells| {
            cells.extend_from_slice(self.row(last - row))
        })
    }

    /// A copy with the last column first.
    pub fn flipped_left_right(&self) -> Self {
        Self::from_rows(self.shape, |row, cells| {
            cells.extend(self.row(row).iter().rev().cloned())
        })
    }

    /// A copy with a ring of `value` around it, so that every cell moves one down and one to the right.
    ///
    /// # Panics
    /// If that makes more than [`MAX_CELLS`](crate::MAX_CELLS) cells.
    #[track_caller]
    pub fn with_ring(&self, value: T) -> Self {
        let rows = self.rows();
        let cols = self.cols();
        let mut larger = Self::filled(Shape::new(rows + 2, cols + 2), value);
        for (row, cells) in (1..).zip(self.each_row()) {
            larger.row_mut(row)[1..=cols].clone_from_slice(cells);
        }
        larger
    }
}

/// A grid with these rows.
///
/// # Panics
/// If the rows differ in length, or unless there are 1 to [`MAX_CELLS`](crate::MAX_CELLS) cells.
impl<T: Clone> From<Vec<Vec<T>>> for Grid<T> {
    #[track_caller]
    fn from(mut rows: Vec<Vec<T>>) -> Self {
        let cols = rows.first().map_or(0, Vec::len);
        for (row, cells) in rows.iter().enumerate() {
            let length = cells.len();
            assert!(
                length == cols,
                "row {row} has {length} cells, but row 0 has {cols}"
            );
        }
        let shape = Shape::new(rows.len(), cols);
        Self::from_rows(shape, |row, cells| cells.append(&mut rows[row]))
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.each_row().eq(other.each_row())
    }
}

impl<T: Eq> Eq for Grid<T> {}

impl<T: Hash> Hash for Grid<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shape.hash(state);
        self.each_row().for_each(|row| T::hash_slice(row, state));
    }
}

/// With `{:#?}` and `dbg!`, each row gets one line.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for row in self.each_row() {
            list.entry(&format_args!("{row:?}"));
        }
        list.finish()
    }
}
