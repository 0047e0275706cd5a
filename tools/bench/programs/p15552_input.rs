// examples/p15552.rs with `input!` for `read`.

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
