// 10989 Sorting 3: ten million numbers up to 10,000, in 8 MB. The input is never held whole.

use boj::*;

fn solve(io: &mut Io) {
    let mut counts = vec![0; 10_001];
    for _ in 0..io.read() {
        counts[io.read::<usize>()] += 1;
    }
    for (number, &count) in counts.iter().enumerate() {
        (0..count).for_each(|_| io.put_line(number));
    }
}

fn main() {
    run(solve);
}
