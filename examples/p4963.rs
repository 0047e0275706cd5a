// 4963 Counting islands: they also join at corners. Maps follow each other until `0 0`.

use boj::*;

fn solve(io: &mut Io) {
    loop {
        let (w, h) = io.read();
        if (w, h) == (0, 0) {
            return;
        }
        let sea = io.read_grid::<u8>(h, w);
        let islands = Components::new(&sea, Jump::KING, |cell| cell == 1);
        io.put_line(islands.sizes().len());
    }
}

fn main() {
    run(solve);
}
