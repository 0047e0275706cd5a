// 16234 Migration: each day, neighbours that differ by L to R join, and each union takes its mean.

use boj::*;

fn solve(io: &mut Io) {
    let (n, l, r): (usize, u32, u32) = io.read();
    let mut people = io.read_grid::<u32>(n, n);
    for day in 0u32.. {
        let unions = Components::joined(&people, Jump::SIDES, |a, b| {
            (l..=r).contains(&a.abs_diff(b))
        });
        if unions.sizes().len() == n * n {
            return io.put_line(day);
        }
        for union in unions.groups().filter(|union| union.len() > 1) {
            let mean = union.clone().map(|at| people[at]).sum::<u32>() / union.len() as u32;
            union.for_each(|at| people[at] = mean);
        }
    }
}

fn main() {
    run(solve);
}
