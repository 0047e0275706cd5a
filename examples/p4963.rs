// 4963 Counting islands: they also join at corners. Maps follow each other until `0 0`.

use boj::{Components, Count, Io, Jump, Numbers};
use proconio::input;

fn solve(io: &mut Io) {
    loop {
        input! { from io.source(), w: Count, h: Count }
        if (w, h) == (0, 0) {
            return;
        }
        input! { from io.source(), sea: with Numbers::<u8>::new(h, w) }
        let islands = Components::new(&sea, Jump::KING, |cell| cell == 1);
        writeln!(io, "{}", islands.sizes().len());
    }
}

fn main() {
    boj::run(solve);
}
