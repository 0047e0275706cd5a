// 1261 Algospot: break the fewest walls. Moves cost 0 or 1, so no heap is needed.

use boj::*;

fn solve(io: &mut Io) {
    let (m, n): (usize, usize) = io.read();
    let maze = io.read_map(n, m, "01");
    let shape = maze.shape();
    let found = Search::new(shape, [shape.pos(0, 0)]).zero_one(|at, _, next| {
        for to in shape.neighbours(at) {
            next.push((to, u32::from(maze[to] == b'1')));
        }
    });
    io.put_line(found.cost(shape.pos(n - 1, m - 1)).unwrap());
}

fn main() {
    run(solve);
}
