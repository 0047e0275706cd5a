// 1504 A particular shortest route: from 1 to N through both u and v. The roads go both ways, so
// the distances from u and from v are all that it takes.

use boj::*;

fn solve(io: &mut Io) {
    let (n, e) = io.read();
    let roads: Vec<(usize, usize, i32)> = io.read_vec(e);
    let (u, v) = io.read();
    let graph = Graph::undirected(1..=n, roads);
    let [from_u, from_v] = [u, v].map(|start| graph.search([start]).dijkstra());
    let u_first = [from_u.cost(1), from_u.cost(v), from_v.cost(n)];
    let v_first = [from_v.cost(1), from_v.cost(u), from_u.cost(n)];
    let lengths = [u_first, v_first].map(|legs| legs.into_iter().sum::<Option<i32>>());
    io.put_line_or(lengths.into_iter().flatten().min(), -1);
}

fn main() {
    run(solve);
}
