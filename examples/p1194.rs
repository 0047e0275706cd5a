// 1194 The moon is rising: reach any exit (1) through doors A to F. The state has a key mask.

use boj::*;

fn solve(io: &mut Io) {
    let (n, m) = io.read();
    let maze = io.read_map(n, m, ".#01a-fA-F");
    let start = maze.find(b'0').expect("a start");
    let found = Search::new((maze.shape(), 0..64), [(start, 0)])
        .until(|(at, _)| maze[at] == b'1')
        .bfs(|(at, keys), _, next| {
            for to in maze.neighbours(at) {
                match maze[to] {
                    b'#' => {}
                    door @ b'A'..=b'F' if keys >> (door - b'A') & 1 == 0 => {}
                    key @ b'a'..=b'f' => next.push((to, keys | 1 << (key - b'a'))),
                    _ => next.push((to, keys)),
                }
            }
        });
    io.put_line_or(found.goal_cost(), -1);
}

fn main() {
    run(solve);
}
