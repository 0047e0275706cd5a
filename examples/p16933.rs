// 16933 Breaking walls 3: at most K walls, and only by day; waiting is allowed. To come later to
// a cell is worth it only with fewer walls broken.

use boj::*;

fn solve(io: &mut Io) {
    let (n, m, k): (usize, usize, usize) = io.read();
    let walls = io.read_map(n, m, "01");
    let shape = walls.shape();
    let (start, exit) = (shape.pos(0, 0), shape.pos(n - 1, m - 1));
    let mut fewest_broken = Grid::filled(shape, u8::try_from(k + 1).expect("K is at most 10"));
    // A state is the times waited here, the walls broken, and a cell.
    let steps = Search::new((0..2, 0..k + 1, shape), [(0, 0, start)])
        .until(|(.., at)| at == exit)
        .fewest_steps(|(_, broken, at), time, next| {
            for to in shape.neighbours(at) {
                let then_broken = broken + usize::from(walls[to] == b'1');
                if then_broken >= usize::from(fewest_broken[to]) {
                    continue;
                } else if then_broken > broken && time % 2 == 1 {
                    next.push((1, broken, at));
                } else {
                    fewest_broken[to] = then_broken as u8;
                    next.push((0, then_broken, to));
                }
            }
        });
    io.put_line_or(steps.map(|steps| steps + 1), -1);
}

fn main() {
    run(solve);
}
