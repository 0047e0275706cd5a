// 2667 Numbering estates: count the groups of houses, and list their sizes.

use boj::{Components, Io, Jump, Map, Size};
use itertools::Itertools;
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), n: Size, town: with Map::new(n, n, "01") }
    let estates = Components::new(&town, Jump::SIDES, |cell| cell == b'1');
    writeln!(io, "{}", estates.sizes().len());
    for size in estates.sizes().iter().sorted() {
        writeln!(io, "{size}");
    }
}

fn main() {
    boj::run(solve);
}
