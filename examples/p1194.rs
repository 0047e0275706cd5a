// 1194 The moon is rising: reach any exit (1) through doors A to F. The state has a key mask.

use boj::*;
use proconio::input;

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        n: Size, m: Size,
        (maze, [start]): with Map::new(n, m, ".#1a-fA-F").marked(b"0"),
    }
    let found = Search::new((maze.shape(), 0..64), [(start, 0)])
        .until(|(at, _)| maze[at] == b'1')
        .bfs(|(at, keys), _, next| {
            for to in maze.shape().neighbours(at) {
                match maze[to] {
                    b'#' => {}
                    door @ b'A'..=b'F' if keys >> (door - b'A') & 1 == 0 => {}
                    key @ b'a'..=b'f' => next.push((to, keys | 1 << (key - b'a'))),
                    _ => next.push((to, keys)),
                }
            }
        });
    io.put_line(found.goal_cost().map_or(-1, i64::from));
}

fn main() {
    run(solve);
}
