// 11779 Least cost 2: the cheapest buses between two cities, and the cities on the way.

use boj::*;

fn solve(io: &mut Io) {
    let (cities, m): (usize, usize) = io.read();
    let buses: Vec<(usize, usize, u64)> = io.read_vec(m);
    let (start, goal): (usize, usize) = io.read();
    let country = Graph::directed(1..=cities, buses);
    let search = country.search([start]).until(|city| city == goal);
    let found = search.with_routes().dijkstra();
    let fare = found.goal_cost().unwrap();
    let route = found.route().unwrap();
    writeln!(io, "{fare}\n{}", route.len());
    io.put_list(route, " ");
}

fn main() {
    run(solve);
}
