// 14940 Easy shortest distances: each cell's distance from the 2. Walls (0) print 0, and cells out
// of reach print -1.

use boj::*;

fn solve(io: &mut Io) {
    let (n, m) = io.read();
    let land = io.read_grid::<u8>(n, m);
    let shape = land.shape();
    let found = Search::new(shape, land.find(2)).bfs(|at, _, next| {
        next.extend(land.neighbours(at).filter(|&to| land[to] != 0));
    });
    let distances = Grid::from_fn(shape, |row, col| match land[row][col] {
        0 => 0,
        _ => found.cost(shape.pos(row, col)).map_or(-1, i64::from),
    });
    io.put_grid(&distances, " ");
}

fn main() {
    run(solve);
}
