// 12851 Hide and seek 2: the fewest moves from N to K by -1, +1 and × 2, and how many sequences
// are that short. A state is expanded only after all that are nearer, so its count is complete.

use boj::*;

fn solve(io: &mut Io) {
    let (n, k): (usize, usize) = io.read();
    let limit = 2 * n.max(k);
    let mut fewest = vec![u32::MAX; limit + 1];
    let mut ways = vec![0u64; limit + 1];
    fewest[n] = 0;
    ways[n] = 1;
    let search = Search::new(0..=limit, [n]).until(|x| x == k);
    search.fewest_steps(|x, steps, next| {
        for to in [x.wrapping_sub(1), x + 1, 2 * x] {
            if to <= limit && steps < fewest[to] {
                fewest[to] = steps + 1;
                ways[to] += ways[x];
                next.push(to);
            }
        }
    });
    writeln!(io, "{}\n{}", fewest[k], ways[k]);
}

fn main() {
    run(solve);
}
