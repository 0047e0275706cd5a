// 1753 Shortest paths: every vertex's distance from the start, in a directed graph.

use boj::{Count, Graph, Io, Number, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        v: Size, e: Count, start: Size,
        edges: [(Size, Size, Number<u32>); e],
    }
    let found = Graph::directed(1..=v, edges).search([start]).dijkstra();
    for vertex in 1..=v {
        match found.cost(vertex) {
            Some(distance) => io.put_line(distance),
            None => io.put_line("INF"),
        }
    }
}

fn main() {
    boj::run(solve);
}
