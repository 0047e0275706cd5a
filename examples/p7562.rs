// 7562 Knight moves: the fewest on an empty board. Other pieces are arrays of `Jump::by`.

use boj::{Count, Io, Jump, Number, Search, Shape, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), cases: Count }
    for _ in 0..cases {
        input! { from io.source(), side: Size, ends: [(Number<usize>, Number<usize>); 2] }
        let board = Shape::new(side, side);
        let [start, goal] = [ends[0], ends[1]].map(|(row, col)| board.pos(row, col));
        let found = Search::new(board, [start])
            .until(|at| at == goal)
            .bfs(|at, _, next| next.extend(board.jumps(at, Jump::KNIGHT)));
        writeln!(io, "{}", found.goal_cost().map_or(-1, i64::from));
    }
}

fn main() {
    boj::run(solve);
}
