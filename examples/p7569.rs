// 7569 Tomatoes in a stack of boxes: as 7576, and the state has a layer.

use boj::*;

fn solve(io: &mut Io) {
    let (m, n, h) = io.read();
    let boxes: Vec<Grid<i8>> = (0..h).map(|_| io.read_grid(n, m)).collect();
    let shape = boxes[0].shape();
    // The `move` closures below then copy a reference, and not the boxes.
    let boxes = &boxes;
    let all = |kind: i8| (0..h).flat_map(move |z| boxes[z].find_all(kind).map(move |at| (z, at)));
    let ripe = Search::new((0..h, shape), all(1)).bfs(|(z, at), _, next| {
        let beside = shape.neighbours(at).map(|to| (z, to));
        let around = beside.chain([(z.wrapping_sub(1), at), (z + 1, at)]);
        next.extend(around.filter(|&(z, to)| z < h && boxes[z][to] == 0));
    });
    let days = all(0).try_fold(0, |days, tomato| Some(ripe.cost(tomato)?.max(days)));
    io.put_line_or(days, -1);
}

fn main() {
    run(solve);
}
