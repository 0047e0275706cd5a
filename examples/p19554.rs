// 19554 Guess the number (interactive): find a number from 1 to N in at most 50 questions. `Io`
// flushes before it reads. The interactor and its problem.toml are in examples/samples/p19554.

use boj::{Io, Number};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), n: Number<u64> }
    let (mut low, mut high) = (1, n);
    while low < high {
        let guess = (low + high) / 2;
        writeln!(io, "? {guess}");
        input! { from io.source(), reply: Number<i8> }
        match reply {
            -1 => low = guess + 1,
            1 => high = guess - 1,
            _ => (low, high) = (guess, guess),
        }
    }
    writeln!(io, "= {low}");
}

fn main() {
    boj::run(solve);
}
