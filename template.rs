use boj::*;

fn solve(io: &mut Io) {
    // Also `io.read_vec(n)`, `io.read_map(n, m, ".#")`, `io.line()`; see docs/input.md.
    let n: i64 = io.read();
    io.put_line(n);
}

fn main() {
    run(solve);
}
