//! 1445 Sunday morning date (일요일 아침의 데이트): <https://acmicpc.net/problem/1445>
//!
//! Walk through a forest from S to F over the fewest cells of garbage and, among such walks,
//! over the fewest clean cells beside garbage.
//!
//! Give every cell the cost (is garbage, is beside garbage) and compare sums by their first part,
//! then their second. No cost is below (0, 0), and adding the same cost to two sums keeps their
//! order. That is all Dijkstra's algorithm needs, so it minimises both counts at once, with no
//! weight to choose between them.
//!
//! Each cell is expanded once: O(N × M × log(N × M)).

#![deny(unsafe_code)]

use boj::{Grid, Io, Map, Pos, Search, Size};
use itertools::Itertools;
use proconio::input;

const CLEAN: u8 = b'.';
const GARBAGE: u8 = b'g';

/// The number of cells of garbage, and then the number of clean cells beside garbage.
type Disgust = (u32, u32);

fn disgust_of_entering(forest: &Grid<u8>, at: Pos) -> Disgust {
    let mut around = forest.neighbours(at).map(|beside| forest[beside]);
    match forest[at] {
        GARBAGE => (1, 0),
        CLEAN if around.contains(&GARBAGE) => (0, 1),
        _ => (0, 0),
    }
}

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        n: Size, m: Size,
        (forest, [start, flower]): with Map::new(n, m, ".g").marked(b"SF"),
    }
    let steps = |at: Pos, _: Disgust, next: &mut Vec<(Pos, Disgust)>| {
        for to in forest.neighbours(at) {
            next.push((to, disgust_of_entering(&forest, to)));
        }
    };
    let date = Search::new(forest.shape(), [start]).until(|at| at == flower);
    let least = date.dijkstra(steps).goal_cost();
    let (garbage, beside) = least.expect("a forest has no walls");
    writeln!(io, "{garbage} {beside}");

    #[cfg(feature = "show")]
    {
        let route = date.with_routes().dijkstra(steps).route();
        boj::Picture::route(&forest, route.unwrap_or_default()).show();
    }
}

fn main() {
    boj::run(solve);
}
