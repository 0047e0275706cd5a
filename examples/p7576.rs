// 7576 Tomatoes: ripe ones (1) ripen their neighbours (0) each day. Several starts, and numbers
// as cells. The input gives the width first; the library always takes rows first.

use boj::*;

fn solve(io: &mut Io) {
    let (m, n) = io.read();
    let tomatoes = io.read_grid::<i8>(n, m);
    let ripe = Search::new(tomatoes.shape(), tomatoes.find_all(1)).bfs(|at, _, next| {
        for to in tomatoes.neighbours(at) {
            next.push_if(tomatoes[to] == 0, to);
        }
    });
    let days = tomatoes
        .find_all(0)
        .try_fold(0, |days, at| Some(ripe.cost(at)?.max(days)));
    io.put_line_or(days, -1);
}

fn main() {
    run(solve);
}
