// 7576 Tomatoes: ripe ones (1) ripen their neighbours (0) each day. Several starts, and numbers
// as cells. The input gives the width first; the library always takes rows first.

use boj::{Io, Numbers, Search, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), m: Size, n: Size, tomatoes: with Numbers::<i8>::new(n, m) }
    let shape = tomatoes.shape();
    let ripe = Search::new(shape, tomatoes.find_all(1)).bfs(|at, _, next| {
        for to in shape.neighbours(at) {
            next.push_if(tomatoes[to] == 0, to);
        }
    });
    let days = tomatoes
        .find_all(0)
        .try_fold(0, |days, at| Some(ripe.cost(at)?.max(days)));
    writeln!(io, "{}", days.map_or(-1, i64::from));
}

fn main() {
    boj::run(solve);
}
