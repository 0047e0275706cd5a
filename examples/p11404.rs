// 11404 Floyd: the cheapest fare between every two cities, 0 where there is no way.

use boj::{Count, Grid, Io, Number, Shape, Size};
use proconio::input;

const NO_WAY: u32 = 1_000_000_000;

fn solve(io: &mut Io) {
    input! { from io.source(), n: Size, m: Count }
    let mut fares = Grid::from_fn(Shape::new(n, n), |i, j| if i == j { 0 } else { NO_WAY });
    let mut d = fares.table_mut();
    for _ in 0..m {
        input! { from io.source(), a: Size, b: Size, fare: Number<u32> }
        d[a - 1][b - 1] = d[a - 1][b - 1].min(fare);
    }
    for k in 0..n {
        for i in 0..n {
            for j in 0..n {
                d[i][j] = d[i][j].min(d[i][k] + d[k][j]);
            }
        }
    }
    io.put_grid(
        &fares.map(|fare| if fare == NO_WAY { 0 } else { fare }),
        " ",
    );
}

fn main() {
    boj::run(solve);
}
