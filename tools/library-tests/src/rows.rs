//! Small random maps as rows, and as grids.

use boj::{Grid, Shape};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

/// With 1×N and N×1 among them.
pub fn maps(side: usize, values: std::ops::Range<u8>) -> impl Strategy<Value = Vec<Vec<u8>>> {
    (1..=side, 1..=side).prop_flat_map(move |(rows, cols)| vec(vec(values.clone(), cols), rows))
}

pub fn grid_of(map: &[Vec<u8>]) -> Grid<u8> {
    let shape = Shape::new(map.len(), map[0].len());
    let mut grid = Grid::filled(shape, 0);
    for (at, &value) in shape.cells().zip_eq(map.iter().flatten()) {
        grid[at] = value;
    }
    grid
}
