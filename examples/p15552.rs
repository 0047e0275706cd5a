// 15552 Fast A+B: a million sums. `read` and `put_line` are the fastest ways in and out.

use boj::*;

fn solve(io: &mut Io) {
    for _ in 0..io.read() {
        let (a, b): (i64, i64) = io.read();
        io.put_line(a + b);
    }
}

fn main() {
    run(solve);
}
