// 9019 DSLR: the fewest commands that turn A into B, as their letters.

use boj::*;

/// The results of D, S, L and R.
fn results(n: usize) -> [usize; 4] {
    let doubled = 2 * n % 10_000;
    let less = (n + 9_999) % 10_000;
    let left = n % 1000 * 10 + n / 1000;
    let right = n % 10 * 1000 + n / 10;
    [doubled, less, left, right]
}

fn solve(io: &mut Io) {
    for _ in 0..io.read() {
        let (a, b) = io.read();
        let found = Search::new(0..10_000, [a])
            .until(|n| n == b)
            .with_routes()
            .bfs(|n, _, next| next.extend(results(n)));
        let letters = found.moves_to(b, |n| "DSLR".chars().zip(results(n)));
        io.put_list(letters.unwrap(), "");
    }
}

fn main() {
    run(solve);
}
