//! The costs that a search found, as a table for [`show!`](crate::show!).

use std::fmt::Debug;
use std::ops::{Range, RangeInclusive};

use super::{Found, Space};
use crate::grid::{Pos, Shape};
use crate::show::{Picture, Show};

const STATES_IN_A_ROW: usize = 10;

impl<S: Space, C: Ord + Debug, T> Found<S, C, T> {
    /// The least cost among the states with these numbers, or a dash if none was reached.
    fn least_among(&self, numbers: Range<usize>) -> String {
        let reached = numbers.filter(|&number| self.settled.has(number));
        match reached.map(|number| &self.costs[number]).min() {
            Some(cost) => format!("{cost:?}"),
            None => "-".to_owned(),
        }
    }

    /// In a tuple that starts with `shape`, the states of one cell have numbers that follow each other.
    fn by_cell(&self, caption: &str, shape: Shape) -> Picture<'_> {
        let states_of_cell = self.space.size() / shape.size();
        Picture::table(caption, shape, move |at: Pos| {
            let first = shape.number(at) * states_of_cell;
            self.least_among(first..first + states_of_cell)
        })
    }

    fn in_rows(&self, name: &str, first: usize) -> Picture<'_> {
        let size = self.space.size();
        let shape = Shape::new(size.div_ceil(STATES_IN_A_ROW).max(1), STATES_IN_A_ROW);
        let caption = format!("{name}, from state {first} on, {STATES_IN_A_ROW} in a row");
        Picture::table(&caption, shape, move |at: Pos| {
            let (row, col) = shape.row_col(at);
            let number = row * STATES_IN_A_ROW + col;
            if number >= size {
                return String::new();
            }
            self.least_among(number..number + 1)
        })
    }
}

impl<C: Ord + Debug, T> Show for Found<Shape, C, T> {
    fn picture_named(&self, name: &str) -> Picture<'_> {
        self.by_cell(name, self.space)
    }
}

impl<A: Space, C: Ord + Debug, T> Show for Found<(Shape, A), C, T> {
    fn picture_named(&self, name: &str) -> Picture<'_> {
        self.by_cell(&format!("{name}, the least in each cell"), self.space.0)
    }
}

impl<A: Space, B: Space, C: Ord + Debug, T> Show for Found<(Shape, A, B), C, T> {
    fn picture_named(&self, name: &str) -> Picture<'_> {
        self.by_cell(&format!("{name}, the least in each cell"), self.space.0)
    }
}

impl<C: Ord + Debug, T> Show for Found<Range<usize>, C, T> {
    fn picture_named(&self, name: &str) -> Picture<'_> {
        self.in_rows(name, self.space.start)
    }
}

impl<C: Ord + Debug, T> Show for Found<RangeInclusive<usize>, C, T> {
    fn picture_named(&self, name: &str) -> Picture<'_> {
        self.in_rows(name, *self.space.start())
    }
}
