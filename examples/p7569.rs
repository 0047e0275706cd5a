// 7569 Tomatoes in a stack of boxes: as 7576, and the state has a layer.

use boj::{Grid, Io, Numbers, Search, Size};
use proconio::{input, read_value};

fn solve(io: &mut Io) {
    input! { from io.source(), m: Size, n: Size, h: Size }
    let read_box = |_| read_value!(from io.source(), with Numbers::new(n, m));
    let boxes: Vec<Grid<i8>> = (0..h).map(read_box).collect();
    let (shape, boxes) = (boxes[0].shape(), &boxes);
    let all = |kind: i8| (0..h).flat_map(move |z| boxes[z].find_all(kind).map(move |at| (z, at)));
    let ripe = Search::new((0..h, shape), all(1)).bfs(|(z, at), _, next| {
        let beside = shape.neighbours(at).map(|to| (z, to));
        let around = beside.chain([(z.wrapping_sub(1), at), (z + 1, at)]);
        next.extend(around.filter(|&(z, to)| z < h && boxes[z][to] == 0));
    });
    let days = all(0).try_fold(0, |days, tomato| Some(ripe.cost(tomato)?.max(days)));
    writeln!(io, "{}", days.map_or(-1, i64::from));
}

fn main() {
    boj::run(solve);
}
