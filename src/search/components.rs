//! Connected components of a grid.

use super::{Flood, Flow};
use crate::grid::{Grid, Jump, Pos};

/// The connected groups of open cells, labelled from 0 in the order of their first cells.
///
/// ```
/// use boj::{Components, Grid, Jump, Shape};
///
/// let shape = Shape::new(2, 2);
/// let mut land = Grid::filled(shape, false);
/// land[shape.pos(0, 0)] = true;
/// land[shape.pos(1, 1)] = true;
/// assert_eq!(Components::new(&land, Jump::KING, |cell| cell).sizes(), [2]);
///
/// let islands = Components::new(&land, Jump::SIDES, |cell| cell);
/// assert_eq!(islands.sizes(), [1, 1]);
/// assert_eq!(islands.label(shape.pos(1, 1)), Some(1));
/// assert_eq!(islands.label(shape.pos(0, 1)), None);
/// ```
pub struct Components {
    /// One more than the label; 0 for a closed cell.
    ordinals: Grid<u32>,
    sizes: Vec<usize>,
}

impl Components {
    /// Groups the cells for which `is_open` holds. `moves` is [`Jump::SIDES`], [`Jump::KING`]
    /// or another set that holds the reverse of each move. Linear in the cells, however many
    /// components there are.
    ///
    /// # Panics
    /// If a move goes further than [`Jump::KING`]'s.
    pub fn new<T: Clone, const N: usize>(
        grid: &Grid<T>,
        moves: [Jump; N],
        is_open: impl Fn(T) -> bool,
    ) -> Self {
        let mut flood = Flood::new(grid, moves, is_open);
        let mut ordinals = Grid::filled(grid.shape(), 0);
        let mut sizes: Vec<usize> = Vec::new();
        for first in grid.shape().cells() {
            if flood.has_missed(first) {
                let mut size = 0;
                flood.spread([first], |at, _| {
                    ordinals[at] = sizes.len() as u32 + 1;
                    size += 1;
                    Flow::Through
                });
                sizes.push(size);
            }
        }
        Components { ordinals, sizes }
    }

    /// The number of cells in each component, by label.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The component of `at`, or `None` for a closed cell.
    ///
    /// # Panics
    /// In a debug build, if `at` is not on the map.
    pub fn label(&self, at: Pos) -> Option<usize> {
        (self.ordinals[at] as usize).checked_sub(1)
    }
}
