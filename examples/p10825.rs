// 10825 Korean, English, maths: the names by falling Korean, rising English, falling maths, and
// then by name.

use std::cmp::Reverse;

use boj::*;

fn solve(io: &mut Io) {
    let n = io.read();
    let mut pupils: Vec<(&str, u8, u8, u8)> = io.read_vec(n);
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
