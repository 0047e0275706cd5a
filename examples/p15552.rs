// 15552 Fast A+B: a million sums. `read` and `put_line` are the fastest ways in and out.

use boj::Io;

fn solve(io: &mut Io) {
    let cases: usize = io.read();
    for _ in 0..cases {
        let (a, b): (i64, i64) = io.read();
        io.put_line(a + b);
    }
}

fn main() {
    boj::run(solve);
}
