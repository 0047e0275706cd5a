// 9093 Reversing words: a count, then whole lines. Every word is reversed in its place.

use boj::{Count, Io};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), sentences: Count }
    for _ in 0..sentences {
        let sentence = io.line().unwrap_or_default();
        let reversed = |word: &str| word.chars().rev().collect::<String>();
        io.put_list(sentence.split(' ').map(reversed), " ");
    }
}

fn main() {
    boj::run(solve);
}
