// 14502 Laboratory: build three walls so that the virus (2) spares the most empty cells (0).
// One `Flood` serves every choice of walls.

use boj::*;
use itertools::Itertools;

fn solve(io: &mut Io) {
    let (n, m) = io.read();
    let lab = io.read_grid::<u8>(n, m);
    let empty: Vec<Pos> = lab.find_all(0).collect();
    let viruses: Vec<Pos> = lab.find_all(2).collect();
    let mut virus = Flood::new(&lab, Jump::SIDES, |cell| cell != 1);
    let mut most_safe = 0;
    for walls in empty.iter().copied().array_combinations::<3>() {
        virus.reset();
        virus.block(walls);
        let mut safe = empty.len() + viruses.len() - 3;
        virus.spread(viruses.iter().copied(), |_, _| {
            safe -= 1;
            Flow::Through
        });
        most_safe = most_safe.max(safe);
    }
    io.put_line(most_safe);
}

fn main() {
    run(solve);
}
