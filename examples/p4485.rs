// 4485 Is the one in green Zelda?: lose the fewest rupees in a cave of weighted cells.

use boj::*;

fn solve(io: &mut Io) {
    for case in 1.. {
        let n: usize = io.read();
        if n == 0 {
            return;
        }
        let cave = io.read_grid::<u32>(n, n);
        let shape = cave.shape();
        let (start, exit) = (shape.pos(0, 0), shape.pos(n - 1, n - 1));
        let found = Search::new(shape, [start]).dijkstra(|at, _, next| {
            next.extend(shape.neighbours(at).map(|to| (to, cave[to])));
        });
        let lost = cave[start] + found.cost(exit).unwrap();
        writeln!(io, "Problem {case}: {lost}");
    }
}

fn main() {
    run(solve);
}
