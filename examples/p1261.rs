// 1261 Algospot: break the fewest walls. Moves cost 0 or 1, so no heap is needed.

use boj::{Io, Map, Search, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), m: Size, n: Size, maze: with Map::new(n, m, "01") }
    let shape = maze.shape();
    let found = Search::new(shape, [shape.pos(0, 0)]).zero_one(|at, _, next| {
        next.extend(
            shape
                .neighbours(at)
                .map(|to| (to, u32::from(maze[to] == b'1'))),
        );
    });
    writeln!(io, "{}", found.cost(shape.pos(n - 1, m - 1)).unwrap());
}

fn main() {
    boj::run(solve);
}
