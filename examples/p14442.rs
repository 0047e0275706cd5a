// 14442 Breaking walls 2: cross the map and break at most K walls. The state has a counter.

use boj::*;

fn solve(io: &mut Io) {
    let (n, m, k): (usize, usize, usize) = io.read();
    let walls = io.read_map(n, m, "01");
    let shape = walls.shape();
    let steps = Search::new((shape, 0..=k), [(shape.pos(0, 0), 0)])
        .until(|(at, _)| at == shape.pos(n - 1, m - 1))
        .fewest_steps(|(at, broken), _, next| {
            let moves = shape
                .neighbours(at)
                .map(|to| (to, broken + usize::from(walls[to] == b'1')));
            next.extend(moves.filter(|&(_, broken)| broken <= k));
        });
    io.put_line_or(steps.map(|steps| steps + 1), -1);
}

fn main() {
    run(solve);
}
