// 10951 A+B 4: sums, up to the end of the input.

use boj::*;

fn solve(io: &mut Io) {
    while !io.at_end() {
        let (a, b): (i32, i32) = io.read();
        io.put_line(a + b);
    }
}

fn main() {
    run(solve);
}
