// 10825 Korean, English, maths: the names by falling Korean, rising English, falling maths, and
// then by name.

use std::cmp::Reverse;

use boj::*;
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), n: Count, mut pupils: [(Text, Number<u8>, Number<u8>, Number<u8>); n] }
    pupils.sort_unstable_by_key(|&(name, korean, english, maths)| {
        (Reverse(korean), english, Reverse(maths), name)
    });
    for (name, ..) in pupils {
        io.put_line(name);
    }
}

fn main() {
    run(solve);
}
