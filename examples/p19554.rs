// 19554 Guess the number (interactive): find a number from 1 to N in at most 50 questions. `Io`
// flushes before it reads. The interactor and its problem.toml are in examples/samples/p19554.

use boj::*;

fn solve(io: &mut Io) {
    let (mut low, mut high) = (1, io.read::<u64>());
    while low < high {
        let guess = (low + high) / 2;
        io.put_line(("?", guess));
        match io.read::<i8>() {
            -1 => low = guess + 1,
            1 => high = guess - 1,
            _ => (low, high) = (guess, guess),
        }
    }
    io.put_line(("=", low));
}

fn main() {
    run(solve);
}
