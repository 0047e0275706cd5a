// 3197 Lake of swans: ice beside water melts each day. The swans meet on the route whose last
// cell to melt does so soonest.

use boj::*;
use itertools::Itertools;

fn solve(io: &mut Io) {
    let (r, c) = io.read();
    let lake = io.read_map(r, c, ".XL");
    let shape = lake.shape();
    let (swan, mate) = lake.find_all(b'L').collect_tuple().expect("two swans");
    let water = lake.find_all(b'.').chain([swan, mate]);
    let thaw = Search::new(shape, water).bfs(|at, _, next| next.extend(shape.neighbours(at)));

    let melts_on = |at: Pos| thaw.cost(at).expect("all ice melts");
    let days = Search::new(shape, [swan])
        .until(|at| at == mate)
        .least_worst(melts_on, |at, _, next| next.extend(shape.neighbours(at)));
    io.put_line(days.expect("a lake has no walls"));
}

fn main() {
    run(solve);
}
