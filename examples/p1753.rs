// 1753 Shortest paths: every vertex's distance from the start, in a directed graph.

use boj::*;

fn solve(io: &mut Io) {
    let (v, e, start) = io.read();
    let edges: Vec<(usize, usize, u32)> = io.read_vec(e);
    let found = Graph::directed(1..=v, edges).search([start]).dijkstra();
    for vertex in 1..=v {
        io.put_line_or(found.cost(vertex), "INF");
    }
}

fn main() {
    run(solve);
}
