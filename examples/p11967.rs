// 11967 Switching on the lights: walk through lit rooms, whose switches light others. A dark room
// stops the `Flood` until its light is on.

use boj::*;

fn solve(io: &mut Io) {
    let (n, m): (usize, usize) = io.read();
    let barn = Shape::new(n, n);
    let mut lights_from: Grid<Vec<Pos>> = Grid::filled(barn, Vec::new());
    for [x, y, a, b] in io.read_vec::<[usize; 4]>(m) {
        lights_from[x - 1][y - 1].push(barn.pos(a - 1, b - 1));
    }
    let mut is_lit = Grid::filled(barn, false);
    let mut is_awaited = Grid::filled(barn, false);
    is_lit[0][0] = true;
    Flood::new(&is_lit, Jump::SIDES, |_| true).spread([barn.pos(0, 0)], |at, resume| {
        is_awaited[at] = !is_lit[at];
        if is_awaited[at] {
            return Flow::Stop;
        }
        for &room in &lights_from[at] {
            is_lit[room] = true;
            if is_awaited[room] {
                is_awaited[room] = false;
                resume.push(room);
            }
        }
        Flow::Through
    });
    io.put_line(is_lit.find_all(true).count());
}

fn main() {
    run(solve);
}
