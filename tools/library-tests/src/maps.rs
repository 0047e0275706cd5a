//! Small maps as nested vectors, sharing nothing with the library.

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, Index};

pub type Cells = Vec<Vec<char>>;
pub type Spot = (usize, usize);

/// A symbol that is repeated in `symbols` is that much more likely.
pub fn random(sides: RangeInclusive<usize>, symbols: &str) -> impl Strategy<Value = Cells> {
    let symbols: Vec<char> = symbols.chars().collect();
    (sides.clone(), sides)
        .prop_flat_map(move |(rows, cols)| vec(vec(select(symbols.clone()), cols), rows))
}

/// Puts each mark on a cell of its own.
pub fn marked(
    maps: impl Strategy<Value = Cells>,
    marks: [char; 2],
) -> impl Strategy<Value = Cells> {
    let roomy = maps.prop_filter("two marks need two cells", |map| spots(map).len() > 1);
    (roomy, any::<[Index; 2]>()).prop_map(move |(mut map, picks)| {
        let mut free = spots(&map);
        for (mark, pick) in marks.into_iter().zip(picks) {
            let (row, col) = free.remove(pick.index(free.len()));
            map[row][col] = mark;
        }
        map
    })
}

pub fn spots(map: &Cells) -> Vec<Spot> {
    itertools::iproduct!(0..map.len(), 0..map[0].len()).collect()
}

pub fn find(map: &Cells, mark: char) -> Spot {
    let holds_mark = |&(row, col): &Spot| map[row][col] == mark;
    spots(map).into_iter().find(holds_mark).unwrap()
}

pub fn beside(map: &Cells, (row, col): Spot) -> Vec<Spot> {
    let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
    let mut around = vec![(up, col), (row + 1, col), (row, left), (row, col + 1)];
    around.retain(|&(row, col)| row < map.len() && col < map[0].len());
    around
}

/// The size, then `extra` on the same line, then the rows.
pub fn text(map: &Cells, extra: &str) -> String {
    let rows: Vec<String> = map.iter().map(String::from_iter).collect();
    let (height, width) = (map.len(), map[0].len());
    format!("{height} {width} {extra}\n{}\n", rows.join("\n"))
}
