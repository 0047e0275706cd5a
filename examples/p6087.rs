// 6087 Laser: join the two Cs with the fewest mirrors. The state has a heading.

use boj::*;
use itertools::Itertools;

fn solve(io: &mut Io) {
    let (w, h) = io.read();
    let room = io.read_map(h, w, ".*C");
    let shape = room.shape();
    let (laser, target) = room.find_all(b'C').collect_tuple().expect("two Cs");
    let found = Search::new((shape, Headings), Dir::ALL.map(|dir| (laser, dir)))
        .until(|(at, _)| at == target)
        .zero_one(|(at, dir), _, next| {
            next.extend([((at, dir.turn_left()), 1), ((at, dir.turn_right()), 1)]);
            if let Some(to) = shape.step(at, dir).filter(|&to| room[to] != b'*') {
                next.push(((to, dir), 0));
            }
        });
    io.put_line_or(found.goal_cost(), -1);
}

fn main() {
    run(solve);
}
