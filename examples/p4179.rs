// 4179 Fire!: leave the maze ahead of the fire. The second search reads the first one's distances.

use boj::*;
use proconio::input;

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        r: Size, c: Size,
        (maze, [jihun]): with Map::new(r, c, ".#F").marked(b"J"),
    }
    let (shape, maze) = (maze.shape(), &maze);
    let ways = |at: Pos| shape.neighbours(at).filter(move |&to| maze[to] != b'#');
    let fire = Search::new(shape, maze.find_all(b'F')).bfs(|at, _, next| next.extend(ways(at)));
    let escape = Search::new(shape, [jihun]).bfs(|at, time, next| {
        next.extend(ways(at).filter(|&to| fire.cost(to).map_or(true, |burns| time + 1 < burns)));
    });
    match shape.edge().filter_map(|at| escape.cost(at)).min() {
        Some(time) => io.put_line(time + 1),
        None => io.put_line("IMPOSSIBLE"),
    }
}

fn main() {
    run(solve);
}
