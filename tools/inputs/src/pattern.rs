//! A few numbers that describe a column of any length.
//!
//! A pattern is one or two *runs*, with a few *marks* on them. Its values may lie in rows, as those of a
//! board do. That makes equal, sorted and alternating values, all equal but one, stripes, a wall and a ring,
//! with no name for any of them.

use std::sync::Arc;

use fastrand::Rng;

use crate::edges::{edges, Tree};
use crate::validator::{Choice, Key, Place};

/// Small values have at most this magnitude, if their range has such values.
const SMALL: i64 = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    /// A motif, again and again.
    Repeat(Vec<Choice>),
    /// The same, but each row starts one further into the motif.
    Stripes(Vec<Choice>),
    /// Any of so many values, from this one on.
    Random(Choice, u64),
    Small,
    /// From this value on, by so many steps each time.
    Ramp(Choice, u64),
    /// From this end of the range to the other.
    Slope(Choice),
    /// A step for each lap of the anchor's range. Beside a ramp, that makes all cells of a board.
    Laps,
    /// Distinct values in a random order.
    Shuffled,
    /// One end of each edge of a graph, whose other ends are the anchor's.
    Edges(Tree, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// From 0 for the first value to 1 for the last.
    Along(f64),
    Cell {
        row: usize,
        col: usize,
    },
    /// The first and the last value of each row.
    Sides,
    Border,
    Diagonal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub run: Run,
    /// Another run takes over at this share of the length.
    pub tail: Option<(f64, Run)>,
    /// If it has any choices, the runs take those in place of the range.
    pub palette: Vec<Choice>,
    pub words: Vec<Arc<[u8]>>,
    /// Whether a square board is mirrored in its diagonal.
    pub is_symmetric: bool,
    /// A later mark covers an earlier one.
    pub marks: Vec<(Spot, Choice)>,
    pub anchor: Option<Key>,
    pub seed: u64,
}

impl Pattern {
    pub fn of(run: Run) -> Pattern {
        Pattern {
            run,
            tail: None,
            palette: Vec::new(),
            words: Vec::new(),
            is_symmetric: false,
            marks: Vec::new(),
            anchor: None,
            seed: 0,
        }
    }

    pub fn is_constant(&self) -> bool {
        let is_one = matches!(&self.run, Run::Repeat(motif) if motif.len() == 1);
        is_one && self.tail.is_none() && self.marks.is_empty()
    }

    /// One block of choices, as long and as wide as `place` says.
    pub fn block(&self, place: &Place, anchor: Option<&Place>, seed: u64) -> Vec<Choice> {
        let rng = &mut Rng::with_seed(seed ^ self.seed);
        let mut place = place.clone();
        if !self.palette.is_empty() {
            place.least = 0;
            place.limit = self.palette.len() as i64 - 1;
        }
        let anchor = anchor.unwrap_or(&place);
        let mut block = self.run.choices(&place, anchor, rng);
        if let Some((share, tail)) = &self.tail {
            block.truncate((place.length as f64 * share) as usize);
            block.extend(tail.choices(&place, anchor, rng));
            block.truncate(place.length);
        }
        block.iter_mut().for_each(|choice| self.paint(choice));
        let width = place.width.max(1);
        if self.is_symmetric && block.len() == width * width {
            for index in 0..block.len() {
                block[index] = block[index.min(index % width * width + index / width)];
            }
        }
        for (spot, choice) in &self.marks {
            for index in spot.indices(block.len(), width) {
                block[index] = *choice;
            }
        }
        block
    }

    /// Turns a choice from the range into one from the palette, if there is one.
    pub fn paint(&self, choice: &mut Choice) {
        if self.palette.is_empty() {
            return;
        }
        let count = self.palette.len() as u64;
        let index = match *choice {
            Choice::AboveLeast(steps) => steps % count,
            Choice::BelowLargest(steps) => count - 1 - steps % count,
            Choice::Near(value) => value.unsigned_abs() % count,
            Choice::After(_) | Choice::Word(_) => return,
        };
        *choice = self.palette[index as usize];
    }
}

pub fn always(choice: Choice) -> Run {
    Run::Repeat(vec![choice])
}

impl Run {
    fn choices(&self, place: &Place, anchor: &Place, rng: &mut Rng) -> Vec<Choice> {
        let length = place.length as u64;
        let width = place.width.max(1) as u64;
        let each = |choice_at: &mut dyn FnMut(u64) -> Choice| (0..length).map(choice_at).collect();
        let at = |motif: &[Choice], index: u64| motif[index as usize % motif.len()];
        match *self {
            Run::Repeat(ref motif) => each(&mut |index| at(motif, index)),
            Run::Stripes(ref motif) => each(&mut |index| at(motif, index / width + index % width)),
            Run::Random(from, count) => each(&mut |_| moved(from, rng.u64(..count.max(1)))),
            Run::Small => {
                let least = place.least.max(place.limit.min(0).saturating_sub(SMALL));
                let most = place.limit.min(least.max(0).saturating_add(SMALL));
                each(&mut |_| Choice::Near(rng.i64(least..=most.max(least))))
            }
            Run::Ramp(from, step) => each(&mut |index| moved(from, index * step)),
            Run::Slope(from) => {
                let step = place.span() as f64 / length as f64;
                each(&mut |index| moved(from, (index as f64 * step) as u64))
            }
            Run::Laps => each(&mut |index| Choice::AboveLeast(index / anchor.span())),
            Run::Shuffled => {
                let step = (place.span() / length.max(1)).max(1);
                let mut steps = Vec::from_iter(0..length.min(place.span()));
                rng.shuffle(&mut steps);
                each(&mut |index| Choice::AboveLeast(steps[index as usize % steps.len()] * step))
            }
            Run::Edges(tree, end) => {
                let first = place.least.min(anchor.least);
                let vertices = place
                    .limit
                    .max(anchor.limit)
                    .abs_diff(first)
                    .saturating_add(1);
                let edges = edges(tree, vertices, place.length, rng);
                each(&mut |index| moved(Choice::Near(first), edges[index as usize][end]))
            }
        }
    }
}

/// The choice that is so many steps further from where this one counts.
fn moved(choice: Choice, steps: u64) -> Choice {
    match choice {
        Choice::AboveLeast(first) => Choice::AboveLeast(first.wrapping_add(steps)),
        Choice::BelowLargest(first) => Choice::BelowLargest(first.wrapping_add(steps)),
        Choice::Near(first) => Choice::Near(first.saturating_add_unsigned(steps)),
        Choice::After(first) if first < 0 => Choice::After(first.saturating_sub_unsigned(steps)),
        Choice::After(first) => Choice::After(first.saturating_add_unsigned(steps)),
        Choice::Word(_) => choice,
    }
}

impl Spot {
    pub fn indices(self, length: usize, width: usize) -> Vec<usize> {
        let last_row = length.saturating_sub(1) / width;
        let is_edge = |at: usize, last: usize| at == 0 || at == last;
        let is_at_side = |at: &usize| is_edge(at % width, width - 1);
        let is_on_border = |at: &usize| is_at_side(at) || is_edge(at / width, last_row);
        let mut indices = match self {
            Spot::Along(share) => vec![(length.saturating_sub(1) as f64 * share).round() as usize],
            Spot::Cell { row, col } => vec![row.min(last_row) * width + col.min(width - 1)],
            Spot::Sides => (0..length).filter(is_at_side).collect(),
            Spot::Border => (0..length).filter(is_on_border).collect(),
            Spot::Diagonal => (0..width).map(|row| row * width + row).collect(),
        };
        indices.retain(|&index| index < length);
        indices
    }
}
