use boj::{Io, Number};
use proconio::input;

fn solve(io: &mut Io) {
    // Other readers: `n: Count`, `maze: with Map::new(n, m, ".#")`, `io.read()`, `io.line()`.
    // See docs/input.md.
    input! { from io.source(), n: Number<i64> }
    writeln!(io, "{n}");
}

fn main() {
    boj::run(solve);
}
