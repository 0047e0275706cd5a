// 7562 Knight moves: the fewest on an empty board. Other pieces are arrays of pairs.

use boj::*;

fn solve(io: &mut Io) {
    for _ in 0..io.read() {
        let (side, ends): (usize, [(usize, usize); 2]) = io.read();
        let board = Shape::new(side, side);
        let [start, goal] = ends.map(|(row, col)| board.pos(row, col));
        let found = Search::new(board, [start])
            .until(|at| at == goal)
            .bfs(|at, _, next| next.extend(board.jumps(at, Jump::KNIGHT)));
        io.put_line_or(found.goal_cost(), -1);
    }
}

fn main() {
    run(solve);
}
