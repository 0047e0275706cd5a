// 15552 Fast A+B: a million sums. `put_line` writes numbers faster than `writeln!` does.

use boj::{Count, Io, Number};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), cases: Count }
    for _ in 0..cases {
        input! { from io.source(), a: Number<i64>, b: Number<i64> }
        io.put_line(a + b);
    }
}

fn main() {
    boj::run(solve);
}
