// 14940 Easy shortest distances: each cell's distance from the 2. Walls (0) print 0, and cells out
// of reach print -1.

use boj::{Io, Numbers, Search, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), n: Size, m: Size, land: with Numbers::<u8>::new(n, m) }
    let shape = land.shape();
    let found = Search::new(shape, land.find_all(2)).bfs(|at, _, next| {
        next.extend(shape.neighbours(at).filter(|&to| land[to] != 0));
    });
    for row in 0..n {
        let distances = (0..m)
            .map(|col| shape.pos(row, col))
            .map(|at| match land[at] {
                0 => 0,
                _ => found.cost(at).map_or(-1, i64::from),
            });
        io.put_list(distances, " ");
    }
}

fn main() {
    boj::run(solve);
}
