// 16234 Migration: each day, neighbours that differ by L to R join, and each union takes its mean.

use boj::{Components, Io, Jump, Number, Numbers, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        n: Size, l: Number<u32>, r: Number<u32>,
        mut people: with Numbers::<u32>::new(n, n),
    }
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
    boj::run(solve);
}
