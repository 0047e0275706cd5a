// 13913 Hide and seek 4: get from N to K by -1, +1 and × 2, and print the way.

use boj::{Io, Number, Search};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), n: Number<usize>, k: Number<usize> }
    let limit = 2 * n.max(k);
    let found = Search::new(0..=limit, [n])
        .until(|x| x == k)
        .with_routes()
        .bfs(|x, _, next| {
            next.extend(
                [x.wrapping_sub(1), x + 1, 2 * x]
                    .into_iter()
                    .filter(|&to| to <= limit),
            );
        });
    let route = found.route().unwrap();
    io.put_line(route.len() - 1);
    io.put_list(route, " ");
}

fn main() {
    boj::run(solve);
}
