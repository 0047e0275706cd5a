// 16935 Rotating an array 3: flip it (1, 2), turn it (3, 4), or move its quarters around (5, 6).

use boj::{Count, Grid, Io, Number, Numbers, Size};
use proconio::input;

fn quarters_moved_clockwise(array: &Grid<u32>) -> Grid<u32> {
    let shape = array.shape();
    let (height, width) = (shape.rows() / 2, shape.cols() / 2);
    Grid::from_fn(shape, |row, col| match (row < height, col < width) {
        (true, true) => *array.cell(row + height, col),
        (true, false) => *array.cell(row, col - width),
        (false, false) => *array.cell(row - height, col),
        (false, true) => *array.cell(row, col + width),
    })
}

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        n: Size, m: Size, r: Count,
        array: with Numbers::<u32>::new(n, m),
        operations: [Number<u8>; r],
    }
    let result = operations
        .iter()
        .fold(array, |array, operation| match operation {
            1 => array.flipped_up_down(),
            2 => array.flipped_left_right(),
            3 => array.rotated_right(),
            4 => array.rotated_left(),
            5 => quarters_moved_clockwise(&array),
            _ => (0..3).fold(array, |array, _| quarters_moved_clockwise(&array)),
        });
    io.put_grid(&result, " ");
}

fn main() {
    boj::run(solve);
}
