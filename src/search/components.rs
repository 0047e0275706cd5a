//! Connected components of a grid.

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
    labels: Grid<u32>,
    /// The slots of all open cells, one component after another.
    slots: Vec<u32>,
    /// Where each component starts in `slots`.
    starts: Vec<u32>,
    sizes: Vec<usize>,
}

/// The label of closed cells and of the padding.
const CLOSED: u32 = u32::MAX;
/// The label of an open cell until its component is found.
const NOT_REACHED: u32 = CLOSED - 1;

impl Components {
    /// Groups the cells for which `is_open` holds. `moves` is [`Jump::SIDES`], [`Jump::KING`]
    /// or another set that holds the reverse of each move. Linear in the cells, however many
    /// components there are.
    ///
    /// # Panics
    /// If a move goes further than [`Jump::KING`]'s.
    pub fn new<T: Clone, const N: usize>(
        grid: &Grid<T>,
        moves: [impl Into<Jump>; N],
        is_open: impl Fn(T) -> bool,
    ) -> Self {
        let labels = grid.map_padded(
            |cell| if is_open(cell) { NOT_REACHED } else { CLOSED },
            || CLOSED,
        );
        Self::of(labels, moves, |_, _| true)
    }

    /// Groups all cells: two neighbours belong together if `joins` holds for their values, which
    /// must not depend on their order. Otherwise as [`new`](Self::new).
    ///
    /// ```
    /// use boj::{Components, Grid, Jump, Shape};
    ///
    /// let colours = Grid::from_fn(Shape::new(2, 3), |_, col| col / 2);
    /// assert_eq!(Components::joined(&colours, Jump::SIDES, |a, b| a == b).sizes(), [4, 2]);
    /// ```
    pub fn joined<T: Clone, const N: usize>(
        grid: &Grid<T>,
        moves: [impl Into<Jump>; N],
        joins: impl Fn(T, T) -> bool,
    ) -> Self {
        let labels = grid.map_padded(|_| NOT_REACHED, || CLOSED);
        let cells = &grid.slots[..];
        Self::of(labels, moves, |from, to| {
            joins(cells[from].clone(), cells[to].clone())
        })
    }

    /// Runs a breadth-first search from each cell that has no label yet. `joins` takes two slots.
    fn of<const N: usize>(
        mut labels: Grid<u32>,
        moves: [impl Into<Jump>; N],
        joins: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let shape = labels.shape();
        let offsets = shape.adjacent_offsets(moves);
        // This list is also the queue.
        let mut slots: Vec<u32> = Vec::with_capacity(shape.rows() * shape.cols());
        let mut starts: Vec<u32> = Vec::new();
        let mut sizes: Vec<usize> = Vec::new();
        let table = &mut labels.slots[..];
        let mut head = 0;
        for first in 0..table.len() {
            if table[first] != NOT_REACHED {
                continue;
            }
            let label = sizes.len() as u32;
            let start = head;
            table[first] = label;
            slots.push(first as u32);
            while let Some(&from) = slots.get(head) {
                head += 1;
                for offset in offsets {
                    let to = from.wrapping_add(offset) as usize;
                    if table[to] == NOT_REACHED && joins(from as usize, to) {
                        table[to] = label;
                        slots.push(to as u32);
                    }
                }
            }
            starts.push(start as u32);
            sizes.push(slots.len() - start);
        }
        Components {
            labels,
            slots,
            starts,
            sizes,
        }
    }

    /// The number of cells in each component, by label.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The number of cells in the component of `at`, or 0 for a closed cell.
    ///
    /// # Panics
    /// In a debug build, if `at` is not on the map.
    pub fn size(&self, at: Pos) -> usize {
        self.label(at).map_or(0, |label| self.sizes[label])
    }

    /// The component of `at`, or `None` for a closed cell.
    ///
    /// # Panics
    /// In a debug build, if `at` is not on the map.
    pub fn label(&self, at: Pos) -> Option<usize> {
        let label = self.labels[at];
        (label != CLOSED).then_some(label as usize)
    }

    /// The cells of one component, its first cell first.
    ///
    /// # Panics
    /// If there is no such label.
    #[inline]
    pub fn cells(&self, label: usize) -> impl ExactSizeIterator<Item = Pos> + Clone + '_ {
        let slots = &self.slots[self.starts[label] as usize..][..self.sizes[label]];
        slots.iter().map(|&slot| self.labels.shape().at_slot(slot))
    }

    /// The [`cells`](Self::cells) of every component, by label.
    pub fn groups(
        &self,
    ) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Pos> + Clone + '_> + '_ {
        (0..self.sizes.len()).map(|label| self.cells(label))
    }

    /// The components that share a side with `at`, each once.
    ///
    /// # Panics
    /// In a debug build, if `at` is not on the map.
    #[inline(always)]
    pub fn beside(&self, at: Pos) -> impl Iterator<Item = usize> {
        let shape = self.labels.shape();
        shape.debug_check(at);
        let around = Jump::SIDES.map(|jump| self.labels.slots[at.moved(shape.offset(jump)).slot()]);
        let mut labels = [0; 4];
        let mut count = 0;
        for (side, &label) in around.iter().enumerate() {
            if label != CLOSED && !around[..side].contains(&label) {
                labels[count] = label as usize;
                count += 1;
            }
        }
        labels.into_iter().take(count)
    }
}
