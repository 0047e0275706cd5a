// 1753 Shortest paths: every vertex's distance from the start, in a directed graph.

use boj::{Count, Io, Number, Search, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), vertices: Size, edges: Count, start: Size }
    let mut leaving: Vec<Vec<(usize, u32)>> = vec![Vec::new(); vertices + 1];
    for _ in 0..edges {
        input! { from io.source(), tail: Size, head: Size, cost: Number<u32> }
        leaving[tail].push((head, cost));
    }
    let found = Search::new(1..=vertices, [start])
        .dijkstra(|vertex, _, next| next.extend(&leaving[vertex]));
    for vertex in 1..=vertices {
        match found.cost(vertex) {
            Some(distance) => io.put_line(distance),
            None => io.put_line("INF"),
        }
    }
}

fn main() {
    boj::run(solve);
}
