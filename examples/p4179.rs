// 4179 Fire!: leave the maze ahead of the fire. The second search reads the first one's distances.

use boj::*;

fn solve(io: &mut Io) {
    let (r, c) = io.read();
    let maze = &io.read_map(r, c, ".#FJ");
    let shape = maze.shape();
    let ways = |at: Pos| maze.neighbours(at).filter(move |&to| maze[to] != b'#');
    let fire = Search::new(shape, maze.find_all(b'F')).bfs(|at, _, next| next.extend(ways(at)));
    let escape = Search::new(shape, maze.find(b'J')).bfs(|at, time, next| {
        next.extend(ways(at).filter(|&to| fire.cost(to).map_or(true, |burns| time + 1 < burns)));
    });
    let at_edge = shape.edge().filter_map(|at| escape.cost(at)).min();
    io.put_line_or(at_edge.map(|time| time + 1), "IMPOSSIBLE");
}

fn main() {
    run(solve);
}
