// 9093 Reversing words: a count, then whole lines. Every word is reversed in its place.

use boj::*;

fn solve(io: &mut Io) {
    for _ in 0..io.read() {
        let sentence = io.line().unwrap_or_default();
        let reversed = |word: &str| word.chars().rev().collect::<String>();
        io.put_list(sentence.split(' ').map(reversed), " ");
    }
}

fn main() {
    run(solve);
}
