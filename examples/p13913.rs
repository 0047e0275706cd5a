// 13913 Hide and seek 4: get from N to K by -1, +1 and × 2, and print the way.

use boj::*;

fn solve(io: &mut Io) {
    let (n, k): (usize, usize) = io.read();
    let limit = 2 * n.max(k);
    let found = Search::new(0..=limit, [n])
        .until(|x| x == k)
        .with_routes()
        .bfs(|x, _, next| {
            for to in [x.wrapping_sub(1), x + 1, 2 * x] {
                next.push_if(to <= limit, to);
            }
        });
    let route = found.route().unwrap();
    io.put_line(route.len() - 1);
    io.put_list(route, " ");
}

fn main() {
    run(solve);
}
