// 11779 Least cost 2: the cheapest buses between two cities, and the cities on the way.

use boj::{Count, Io, Number, Search, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        cities: Size, m: Count,
        buses: [(Size, Size, Number<u64>); m],
        start: Size, goal: Size,
    }
    let mut leaving = vec![Vec::new(); cities + 1];
    for (from, to, fare) in buses {
        leaving[from].push((to, fare));
    }
    let found = Search::new(1..=cities, [start])
        .until(|city| city == goal)
        .with_routes()
        .dijkstra(|city, _, next| next.extend(leaving[city].iter().copied()));
    let (fare, route) = (found.goal_cost().unwrap(), found.route().unwrap());
    writeln!(io, "{fare}\n{}", route.len());
    io.put_list(route, " ");
}

fn main() {
    boj::run(solve);
}
