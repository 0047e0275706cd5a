//! A cell's place in its map's array.

use std::fmt;

/// A cell of a map. It has a meaning only for the [`Shape`](super::Shape) that made it, and for
/// equal shapes. Positions are ordered row by row.
///
/// [`Shape::row_col`](super::Shape::row_col) gives its row and column. In a debug build, `{:?}`
/// and `dbg!` show them too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub(crate) slot: u32,
    /// Its map's, to catch its use on another.
    #[cfg(debug_assertions)]
    pub(super) stride: u32,
}

impl Pos {
    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }

    /// By an offset of [`Shape::offset`](super::Shape::offset)'s.
    pub(crate) fn moved(mut self, offset: u32) -> Pos {
        self.slot = self.slot.wrapping_add(offset);
        self
    }
}

impl fmt::Debug for Pos {
    #[cfg(debug_assertions)]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pos { slot, stride } = *self;
        write!(
            f,
            "(row {}, column {})",
            slot / stride - 1,
            slot % stride - 1
        )
    }

    #[cfg(not(debug_assertions))]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pos({})", self.slot)
    }
}
