// 16935 Rotating an array 3: flip it (1, 2), turn it (3, 4), or move its quarters around (5, 6).

use boj::*;

fn quarters_moved_clockwise(array: &Grid<u32>) -> Grid<u32> {
    let (height, width) = (array.rows() / 2, array.cols() / 2);
    Grid::from_fn(array.shape(), |row, col| {
        match (row < height, col < width) {
            (true, true) => array[row + height][col],
            (true, false) => array[row][col - width],
            (false, false) => array[row - height][col],
            (false, true) => array[row][col + width],
        }
    })
}

fn solve(io: &mut Io) {
    let (n, m, r): (usize, usize, usize) = io.read();
    let mut array = io.read_grid::<u32>(n, m);
    for _ in 0..r {
        array = match io.read::<u8>() {
            1 => array.flipped_up_down(),
            2 => array.flipped_left_right(),
            3 => array.rotated_right(),
            4 => array.rotated_left(),
            5 => quarters_moved_clockwise(&array),
            _ => (0..3).fold(array, |array, _| quarters_moved_clockwise(&array)),
        };
    }
    io.put_grid(&array, " ");
}

fn main() {
    run(solve);
}
