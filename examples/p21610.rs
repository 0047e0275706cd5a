// 21610 Rain dance: clouds drift over a board whose edges join, and rain on the baskets below.

use boj::*;

const CORNERS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

fn solve(io: &mut Io) {
    let (n, m): (usize, usize) = io.read();
    let mut water = io.read_grid::<u32>(n, n);
    let board = water.shape();
    let mut is_cloud = Grid::from_fn(board, |row, col| row + 2 >= n && col < 2);
    for (d, s) in io.read_vec::<(usize, i32)>(m) {
        // The statement counts from 1, which is left; `Dir8::ALL` starts at up.
        let wind = Dir8::ALL[(d + 5) % 8] * s;
        let drifted = is_cloud.find_all(true).map(|at| board.wrap(at, wind));
        let rained: Vec<Pos> = drifted.collect();
        rained.iter().for_each(|&at| water[at] += 1);
        for &at in &rained {
            water[at] += board.jumps(at, CORNERS).filter(|&to| water[to] > 0).count() as u32;
        }
        is_cloud = water.map(|amount| amount >= 2);
        rained.iter().for_each(|&at| is_cloud[at] = false);
        is_cloud.find_all(true).for_each(|at| water[at] -= 2);
    }
    io.put_line(water.iter().sum::<u32>());
}

fn main() {
    run(solve);
}
