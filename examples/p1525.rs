// 1525 Puzzle: the fewest slides that sort a 3 × 3 table. Few of its 9^9 states occur, so they
// are hashed.

use boj::*;

/// Row by row; 0 is the gap.
type Table = [u8; 9];

const SORTED: Table = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn solve(io: &mut Io) {
    let start: Table = io.read();
    let shape = Shape::new(3, 3);
    let slides = Search::new(Hashed::new(), [start])
        .until(|table| table == SORTED)
        .fewest_steps(|table, _, next| {
            let gap = table.iter().position(|&tile| tile == 0).expect("a gap");
            for tile in shape.neighbours(shape.pos(gap / 3, gap % 3)) {
                let (row, col) = shape.row_col(tile);
                let mut slid = table;
                slid.swap(gap, 3 * row + col);
                next.push(slid);
            }
        });
    io.put_line_or(slides, -1);
}

fn main() {
    run(solve);
}
