// 11779 Least cost 2: the cheapest buses between two cities, and the cities on the way.

use boj::{Count, Graph, Io, Number, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        cities: Size, m: Count,
        buses: [(Size, Size, Number<u64>); m],
        start: Size, goal: Size,
    }
    let country = Graph::directed(1..=cities, buses);
    let search = country.search([start]).until(|city| city == goal);
    let found = search.with_routes().dijkstra();
    let (fare, route) = (found.goal_cost().unwrap(), found.route().unwrap());
    writeln!(io, "{fare}\n{}", route.len());
    io.put_list(route, " ");
}

fn main() {
    boj::run(solve);
}
