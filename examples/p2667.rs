// 2667 Numbering estates: count the groups of houses, and list their sizes.

use boj::*;
use itertools::Itertools;

fn solve(io: &mut Io) {
    let n = io.read();
    let town = io.read_map(n, n, "01");
    let estates = Components::new(&town, Jump::SIDES, |cell| cell == b'1');
    io.put_line(estates.sizes().len());
    for size in estates.sizes().iter().sorted() {
        io.put_line(size);
    }
}

fn main() {
    run(solve);
}
