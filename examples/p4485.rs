// 4485 Is the one in green Zelda?: lose the fewest rupees in a cave of weighted cells.

use boj::{Count, Io, Numbers, Search};
use proconio::input;

fn solve(io: &mut Io) {
    for case in 1.. {
        input! { from io.source(), n: Count }
        if n == 0 {
            return;
        }
        input! { from io.source(), cave: with Numbers::<u32>::new(n, n) }
        let shape = cave.shape();
        let (start, exit) = (shape.pos(0, 0), shape.pos(n - 1, n - 1));
        let found = Search::new(shape, [start]).dijkstra(|at, _, next| {
            next.extend(shape.neighbours(at).map(|to| (to, cave[to])));
        });
        writeln!(
            io,
            "Problem {case}: {}",
            cave[start] + found.cost(exit).unwrap()
        );
    }
}

fn main() {
    boj::run(solve);
}
