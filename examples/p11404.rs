// 11404 Floyd: the cheapest fare between every two cities, 0 where there is no way.

use boj::*;

const NO_WAY: u32 = 1_000_000_000;

fn solve(io: &mut Io) {
    let (n, m): (usize, usize) = io.read();
    let mut d = Grid::from_fn(Shape::new(n, n), |i, j| if i == j { 0 } else { NO_WAY });
    for _ in 0..m {
        let (a, b, fare): (usize, usize, u32) = io.read();
        d[a - 1][b - 1] = d[a - 1][b - 1].min(fare);
    }
    for k in 0..n {
        for i in 0..n {
            for j in 0..n {
                d[i][j] = d[i][j].min(d[i][k] + d[k][j]);
            }
        }
    }
    io.put_grid(&d.map(|fare| if fare < NO_WAY { fare } else { 0 }), " ");
}

fn main() {
    run(solve);
}
