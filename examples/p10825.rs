// 10825 Korean, English, maths: the names by falling Korean, rising English, falling maths, and
// then by name.

use std::cmp::Reverse;

use boj::{Count, Io, Number};
use proconio::input;

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        n: Count,
        pupils: [(String, Number<u8>, Number<u8>, Number<u8>); n],
    }
    let mut ranking = Vec::new();
    for (name, korean, english, maths) in pupils {
        ranking.push((Reverse(korean), english, Reverse(maths), name));
    }
    ranking.sort();
    for (.., name) in ranking {
        io.put_line(name);
    }
}

fn main() {
    boj::run(solve);
}
