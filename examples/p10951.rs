// 10951 A+B 4: sums, up to the end of the input.

use boj::{Io, Number};
use proconio::input;

fn solve(io: &mut Io) {
    while !io.at_end() {
        input! { from io.source(), a: Number<i32>, b: Number<i32> }
        io.put_line(a + b);
    }
}

fn main() {
    boj::run(solve);
}
