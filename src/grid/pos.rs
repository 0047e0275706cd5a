//! A cell's place in its map's array.

use std::fmt;

/// A cell of a map. It has a meaning only for the [`Shape`](super::Shape) that made it, and for
/// equal shapes. Positions are ordered row by row.
///
/// [`Shape::row_col`](super::Shape::row_col) gives its row and column. In a debug build, `{:?}`
/// and `dbg!` show them too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The index in a grid's array.
    pub(crate) slot: u32,
    /// The stride of the map that made the position. It shows if the position is used on a map of
    /// another width.
    #[cfg(debug_assertions)]
    pub(super) stride: u32,
}

impl Pos {
    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }

    /// The position after a jump, given the jump's [offset](super::Shape::offset).
    pub(crate) fn moved(mut self, offset: u32) -> Pos {
        self.slot = self.slot.wrapping_add(offset);
        self
    }
}

impl fmt::Debug for Pos {
    #[cfg(debug_assertions)]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The padding takes the first row and the first column of the array.
        let row = self.slot / self.stride - 1;
        let col = self.slot % self.stride - 1;
        write!(f, "(row {row}, column {col})")
    }

    #[cfg(not(debug_assertions))]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pos({})", self.slot)
    }
}
