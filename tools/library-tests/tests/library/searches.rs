//! The searches against the `pathfinding` crate, on seeded random graphs and maps.

use std::collections::HashMap;

use boj::{
    Arrival, Components, Dir, Dirs, Flood, Flow, Found, Grid, Hashed, Headings, Jump, Pos, Routes,
    Search, Shape, Signed, Walk,
};
use itertools::{iproduct, Itertools};
use library_tests::rows::{grid_of, maps};
use library_tests::seeded;
use pathfinding::prelude::{bfs_reach, dijkstra, dijkstra_all};
use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Debug)]
struct Graph {
    edges: Vec<Vec<(usize, u32)>>,
    starts: Vec<usize>,
    goal: usize,
}

/// Sparse enough for unreachable goals, and small enough for loops, parallel edges and starts
/// that are the goal. A few are large enough for Dijkstra's queue to open its lanes.
fn graphs(costs: std::ops::RangeInclusive<u32>) -> impl Strategy<Value = Graph> {
    prop_oneof![9 => (1..14usize, Just(5)), 1 => (100..200usize, Just(12))].prop_flat_map(
        move |(n, degree)| {
            let edges = vec(vec((0..n, costs.clone()), 0..degree), n);
            (edges, vec(0..n, 0..4), 0..n).prop_map(|(edges, starts, goal)| Graph {
                edges,
                starts,
                goal,
            })
        },
    )
}

impl Graph {
    fn search(&self, stop: bool) -> Search<Vertices, impl Fn(usize) -> bool + '_, Routes<usize>> {
        let search = Search::new(0..self.edges.len(), self.starts.clone());
        search
            .until(move |vertex| stop && vertex == self.goal)
            .with_routes()
    }

    fn check(&self, found: Found<Vertices, u32, Routes<usize>>, stop: bool) {
        let source = self.edges.len();
        let least = dijkstra_all(&source, |&from| match self.edges.get(from) {
            Some(edges) => edges.clone(),
            None => self.starts.iter().map(|&start| (start, 0)).collect(),
        });
        let least = |vertex| least.get(&vertex).map(|&(_, cost)| cost);
        let goal_cost = if stop { least(self.goal) } else { None };
        assert_eq!(found.goal_cost(), goal_cost);
        for vertex in 0..source {
            let Some(route) = found.route_to(vertex) else {
                assert!(found.cost(vertex).is_none() && (stop || least(vertex).is_none()));
                continue;
            };
            let edge = |(&from, &to): (&usize, &usize)| {
                let parallel = self.edges[from].iter().filter(|edge| edge.0 == to);
                parallel.map(|edge| edge.1).min().unwrap()
            };
            assert_eq!(found.cost(vertex), least(vertex));
            assert_eq!(
                Some(route.iter().tuple_windows().map(edge).sum()),
                least(vertex)
            );
            assert!(self.starts.contains(&route[0]) && route.ends_with(&[vertex]));
        }
    }
}

type Vertices = std::ops::Range<usize>;
type Spot = (usize, usize);

/// The cells whose squared distance is in `reach`: 1 for sides, 2 for corners, 5 for a knight.
fn around(map: &[Vec<u8>], (row, col): Spot, reach: &[usize]) -> Vec<Spot> {
    let near = |&(r, c): &Spot| reach.contains(&(r.abs_diff(row).pow(2) + c.abs_diff(col).pow(2)));
    iproduct!(0..map.len(), 0..map[0].len())
        .filter(near)
        .collect()
}

proptest! {
    #![proptest_config(seeded::cases(1000))]

    #[test]
    fn bfs_on_graphs(graph in graphs(1..=1), stop: bool) {
        let found = graph.search(stop).bfs(|from, _, next| {
            next.push_if(false, graph.goal);
            next.extend(graph.edges[from].iter().map(|edge| edge.0));
        });
        graph.check(found, stop);
    }

    #[test]
    fn zero_one_on_graphs(graph in graphs(0..=1), stop: bool) {
        let found = graph.search(stop).zero_one(|from, _, next| next.extend(graph.edges[from].clone()));
        graph.check(found, stop);
    }

    #[test]
    fn dijkstra_on_graphs(graph in prop_oneof![graphs(0..=9), graphs(0..=999)], stop: bool) {
        let mut told = HashMap::new();
        let found = graph.search(stop).dijkstra(|from, so_far, next| {
            assert!(told.insert(from, so_far).is_none());
            next.extend(graph.edges[from].clone());
        });
        prop_assert!(told.iter().all(|(&vertex, &cost)| found.cost(vertex) == Some(cost)));
        graph.check(found, stop);
    }

    #[test]
    fn hashed_and_signed_states_give_what_numbered_ones_give(graph in graphs(0..=9), stop: bool) {
        let edges = |from: usize| graph.edges[from].iter().copied();
        let by_cost = graph.search(stop).dijkstra(|from, _, next| next.extend(edges(from)));
        let by_steps = graph.search(stop).bfs(|from, _, next| next.extend(edges(from).map(|edge| edge.0)));

        let (name, vertex) = (|vertex: usize| vertex.to_string(), |name: String| name.parse::<usize>().unwrap());
        let hashed = Search::new(Hashed::new(), graph.starts.iter().copied().map(name));
        let hashed = hashed.until(|at| stop && vertex(at) == graph.goal).with_routes();
        let moves = |from: String, _, next: &mut boj::Next<_>| {
            next.push_if(false, name(graph.goal));
            next.extend(edges(vertex(from)).map(|edge| name(edge.0)));
        };
        let hashed_by_cost = hashed.dijkstra(|from, _, next| next.extend(edges(vertex(from)).map(|(to, cost)| (name(to), cost))));
        let hashed_by_steps = hashed.bfs(moves);
        prop_assert_eq!(hashed.fewest_steps(moves), by_steps.goal_cost());

        let space = Signed::new(1 - graph.edges.len() as i32..=0);
        let signed = Search::new(space, graph.starts.iter().map(|&start| -(start as i32)));
        let signed = signed.until(|at| stop && -at == graph.goal as i32);
        let signed = signed.bfs(|from, _, next| next.extend(edges(-from as usize).map(|edge| -(edge.0 as i32))));
        for at in 0..graph.edges.len() {
            prop_assert_eq!(signed.cost(-(at as i32)), by_steps.cost(at));
            for (hashed, numbered) in [(&hashed_by_cost, &by_cost), (&hashed_by_steps, &by_steps)] {
                prop_assert_eq!(hashed.cost(name(at)), numbered.cost(at));
                prop_assert_eq!(hashed.route_to(name(at)).map(|route| route.into_iter().map(vertex).collect_vec()), numbered.route_to(at));
            }
        }
    }

    /// Against trying every limit in turn, with heights on the states and on the moves.
    #[test]
    fn the_least_worst_route(graph in graphs(0..=9), heights in vec(0..9u32, 200)) {
        let least_limit = |fits: &dyn Fn(usize, u32, u32) -> bool| (0..10).find(|&limit| {
            let moves = |&from: &usize| graph.edges[from].iter().filter(|edge| fits(edge.0, edge.1, limit)).map(|edge| edge.0).collect_vec();
            graph.starts.iter().any(|&start| fits(start, 0, limit) && bfs_reach(start, moves).contains(&graph.goal))
        });
        let search = graph.search(true);
        let by_states = search.least_worst(|at| heights[at], |from, _, next| next.extend(graph.edges[from].iter().map(|edge| edge.0)));
        prop_assert_eq!(by_states, least_limit(&|to, _, limit| heights[to] <= limit));
        let by_moves = search.dijkstra(|from, worst: u32, next| {
            next.extend(graph.edges[from].iter().map(|&(to, cost)| (to, cost.saturating_sub(worst))));
        });
        prop_assert_eq!(by_moves.goal_cost(), least_limit(&|_, cost, limit| cost <= limit));
    }

    #[test]
    fn joined_regions_on_maps(map in maps(6, 0..5)) {
        let (grid, shape) = (grid_of(&map), grid_of(&map).shape());
        let regions = Components::joined(&grid, Jump::SIDES, |a, b| a.abs_diff(b) == 1);
        let joined = |&(row, col): &Spot| {
            around(&map, (row, col), &[1]).into_iter().filter(|&(r, c)| map[r][c].abs_diff(map[row][col]) == 1).collect_vec()
        };
        let naive = shape.cells().map(|at| bfs_reach(shape.row_col(at), joined).sorted().collect_vec());
        let groups = regions.groups().map(|cells| cells.map(|at| shape.row_col(at)).sorted().collect_vec());
        prop_assert_eq!(groups.collect_vec(), naive.unique().collect_vec());

        let islands = Components::new(&grid, Jump::SIDES, |cell| cell < 3);
        for at in shape.cells() {
            prop_assert!(regions.cells(regions.label(at).unwrap()).contains(&at));
            let beside = shape.neighbours(at).filter_map(|to| islands.label(to)).unique();
            prop_assert!(islands.beside(at).eq(beside));
        }
    }

    #[test]
    fn a_flood_that_was_reset_is_as_new(map in maps(6, 0..4), rounds: [[prop::sample::Index; 4]; 3]) {
        let (grid, cells) = (grid_of(&map), grid_of(&map).shape().cells().collect_vec());
        let mut flood = Flood::new(&grid, Jump::SIDES, |cell| cell != 0);
        for picks in rounds {
            let [wall, other_wall, start, later_start] = picks.map(|pick| *pick.get(&cells));
            let is_open = |at: &Pos| grid[*at] != 0 && ![wall, other_wall].contains(at);
            let from = |start| bfs_reach(start, |&at| grid.shape().neighbours(at).filter(is_open));
            let expected = [start, later_start].into_iter().filter(is_open).flat_map(from);
            let mut reached = Vec::new();
            flood.reset();
            flood.block([wall, other_wall]);
            for start in [start, later_start] {
                flood.spread([start], |at, _| {
                    reached.push(at);
                    Flow::Through
                });
            }
            prop_assert!(reached.into_iter().sorted().eq(expected.sorted().dedup()));
        }
    }

    #[test]
    fn dijkstra_on_maps(map in maps(7, 0..4)) {
        let grid = grid_of(&map);
        let (shape, last) = (grid.shape(), (map.len() - 1, map[0].len() - 1));
        let found = Search::new(shape, [shape.pos(0, 0)]).dijkstra(|at, _, next| {
            next.extend(shape.neighbours(at).map(|to| (to, grid[to])));
        });
        let priced = |(row, col): Spot| ((row, col), map[row][col]);
        let moves = |&at: &Spot| around(&map, at, &[1]).into_iter().map(priced);
        let expected = dijkstra(&(0, 0), moves, |&at| at == last).map(|found| found.1);
        prop_assert_eq!(found.cost(shape.pos(last.0, last.1)), expected);
    }

    #[test]
    fn components_on_maps(map in maps(7, 0..2), corners: bool) {
        let grid = grid_of(&map);
        let (components, reach) = match corners {
            true => (Components::new(&grid, Jump::KING, |cell| cell == 1), &[1, 2][..]),
            false => (Components::new(&grid, Jump::SIDES, |cell| cell == 1), &[1][..]),
        };
        let label = |(row, col): Spot| components.label(grid.shape().pos(row, col));
        let is_open = |&(row, col): &Spot| map[row][col] == 1;
        let mut sizes = Vec::new();
        for spot in iproduct!(0..map.len(), 0..map[0].len()) {
            prop_assert_eq!(label(spot).is_some(), is_open(&spot));
            let joined = |&at: &Spot| around(&map, at, reach).into_iter().filter(is_open);
            let group = bfs_reach(spot, joined).collect_vec();
            if is_open(&spot) && group.iter().min() == Some(&spot) {
                prop_assert!(group.iter().all(|&member| label(member) == Some(sizes.len())));
                sizes.push(group.len());
            }
        }
        prop_assert_eq!(components.sizes(), sizes);
    }

    /// Each cell names the one heading after which it forbids going straight on.
    #[test]
    fn walk_agrees_with_bfs_over_headings(
        // The large maps have levels wide enough to be searched for dead ends.
        map in prop_oneof![4 => maps(7, 0..6), 1 => maps(50, 0..6)],
        ends: [prop::sample::Index; 2],
    ) {
        let grid = grid_of(&map);
        let shape = grid.shape();
        let [start, goal] = ends.map(|end| *end.get(&shape.cells().collect_vec()));
        let may_go = |at: Pos, came: Dir, dir: Dir| dir != came.reversed() && (dir != came || grid[at] != came as u8);
        let rule = |here: Arrival| {
            assert_eq!(here.previous, here.heading.and_then(|dir| shape.step(here.at, dir.reversed())));
            let allowed = Dir::ALL.into_iter().filter(|&dir| here.heading.is_none_or(|came| may_go(here.at, came, dir)));
            allowed.map(Dirs::only).fold(Dirs::NONE, |a, b| a | b) & here.exits(&grid, |cell| cell != 5)
        };
        let found = Search::new((shape, Headings), Dir::ALL.map(|dir| (start, dir)))
            .until(|(at, _)| at == goal)
            .bfs(|(at, came), _, next| {
                for dir in Dir::ALL.into_iter().filter(|&dir| may_go(at, came, dir)) {
                    next.extend(shape.step(at, dir).filter(|&to| grid[to] != 5).map(|to| (to, dir)));
                }
            });
        let walk = Walk::new(shape, start, goal);
        prop_assert_eq!(walk.fewest_steps(rule), found.goal_cost());
        let route = walk.route(rule).unwrap_or_default();
        prop_assert_eq!((route.len() as u32).checked_sub(1), found.goal_cost());
        let heading = |from, to| Dir::ALL.into_iter().find(|&dir| shape.step(from, dir) == Some(to));
        for (before, at, after) in route.into_iter().tuple_windows() {
            prop_assert!(may_go(at, heading(before, at).unwrap(), heading(at, after).unwrap()));
        }
    }
}

/// Wide levels are searched for dead ends, and with exits this scarce, dropping a live state
/// lengthens some walk.
#[test]
fn walk_keeps_every_live_state_of_a_wide_level() {
    let shape = Shape::new(41, 47);
    let mut rng = fastrand::Rng::with_seed(27453);
    let mut exits = Grid::filled(shape, [Dirs::NONE; 4]);
    for (at, came, dir) in iproduct!(shape.cells(), 0..4, Dir::ALL) {
        if rng.bool() {
            exits[at][came] = exits[at][came] | Dirs::only(dir);
        }
    }
    let start = shape.pos(20, 23);
    exits[start] = [Dirs::ALL; 4];
    let found = Search::new((shape, Headings), [(start, Dir::Up)]).bfs(|(at, came), _, next| {
        for dir in Dir::ALL
            .into_iter()
            .filter(|&dir| exits[at][came as usize].has(dir))
        {
            next.extend(shape.step(at, dir).map(|to| (to, dir)));
        }
    });
    for goal in shape.edge() {
        let rule = |here: Arrival| exits[here.at][here.heading.unwrap_or(Dir::Up) as usize];
        let least = Dir::ALL
            .into_iter()
            .filter_map(|dir| found.cost((goal, dir)))
            .min();
        assert_eq!(Walk::new(shape, start, goal).fewest_steps(rule), least);
    }
}

#[test]
fn rows_and_columns_are_exact_on_the_largest_maps() {
    for (rows, cols) in [
        (1, 25_000_000),
        (25_000_000, 1),
        (5000, 5000),
        (3, 8_333_333),
    ] {
        let shape = Shape::new(rows, cols);
        for spot in iproduct!([0, rows / 2, rows - 1], [0, cols / 2, cols - 1]) {
            assert_eq!(shape.row_col(shape.pos(spot.0, spot.1)), spot);
        }
    }
}

#[test]
fn moves_neither_wrap_nor_leave_the_map() {
    for (rows, cols) in iproduct!(1..8, 1..8) {
        let (shape, map) = (Shape::new(rows, cols), vec![vec![0; cols]; rows]);
        let spots = |cells: &mut dyn Iterator<Item = Pos>| {
            cells.map(|at| shape.row_col(at)).sorted().collect_vec()
        };
        for at in shape.cells() {
            let spot = shape.row_col(at);
            assert_eq!(spots(&mut shape.neighbours(at)), around(&map, spot, &[1]));
            assert_eq!(
                spots(&mut shape.jumps(at, Jump::KING)),
                around(&map, spot, &[1, 2])
            );
            assert_eq!(
                spots(&mut shape.jumps(at, Jump::KNIGHT)),
                around(&map, spot, &[5])
            );
            assert_eq!(
                shape
                    .jumps(at, [Jump::by(i32::MIN, 0), Jump::by(0, i32::MAX)])
                    .count(),
                0
            );
        }
        let mut outer = shape.cells().filter(|&at| shape.neighbours(at).count() < 4);
        assert_eq!(spots(&mut shape.edge()), spots(&mut outer));
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "3 is outside its space, 0..3")]
fn a_state_part_out_of_range_does_not_alias_another_state() {
    Search::new((0..9, 0..3), [(0, 0)]).bfs(|(a, b), _, next| next.push((a, b + 1)));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "is outside its space, a 2 x 2 map")]
fn a_position_of_another_map_is_refused() {
    Search::new(Shape::new(2, 2), [Shape::new(9, 9).pos(5, 5)]).bfs(|_, _, _| {});
}

#[test]
#[should_panic(expected = "a route's cost overflows u8")]
fn an_overflowing_cost_panics() {
    Search::new(0..9, [0]).dijkstra(|n, _, next| next.push((n + 1, 100u8)));
}

#[test]
fn the_way_back_to_a_settled_state_may_overflow() {
    let found = Search::new(0..2, [0]).dijkstra(|n, _, next| next.push((1 - n, 200u8)));
    assert_eq!(found.cost(1), Some(200));
}

#[test]
fn a_route_that_is_not_the_cheapest_may_overflow() {
    let edges = [vec![(1, 100), (2, 200)], vec![(2, 200u8)], vec![]];
    let found = Search::new(0..3, [0]).dijkstra(|from, _, next| next.extend(&edges[from]));
    assert_eq!(found.cost(2), Some(200));
    // Here the cheaper route comes second.
    let edges = [
        vec![(1, 100), (2, 150)],
        vec![(3, 200u8)],
        vec![(3, 1)],
        vec![],
    ];
    let found = Search::new(0..4, [0]).dijkstra(|from, _, next| next.extend(&edges[from]));
    assert_eq!(found.cost(3), Some(151));
}

#[test]
fn an_overflow_in_a_pair_gives_the_right_cost_or_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut answered, mut refused) = (0, 0);
    for round in 0..2000 {
        let mut edge = |_| {
            (
                random.usize(0..5),
                random.usize(0..5),
                random.u8(0..2) * random.u8(..),
                random.u8(..),
            )
        };
        let edges = Vec::from_iter((0..12).map(&mut edge));
        let from = |at: usize| edges.iter().filter(move |edge| edge.0 == at);
        let search = Search::new(0..5, [0]).until(|at| at == 4 && round % 2 == 0);
        let wide = search.dijkstra(|at, _, next| {
            next.extend(from(at).map(|e| (e.1, (u32::from(e.2), u32::from(e.3)))))
        });
        let narrow = std::panic::catch_unwind(|| {
            search
                .dijkstra(|at, _, next| next.extend(from(at).map(|e| (e.1, (e.2, e.3)))))
                .cost(4)
        });
        match narrow {
            Ok(cost) => {
                assert_eq!(
                    cost.map(|(a, b)| (a.into(), b.into())),
                    wide.cost(4),
                    "{edges:?}"
                );
                answered += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(answered > 500 && refused > 100, "{answered} {refused}");
}

#[test]
#[should_panic(expected = "a route's cost overflows (i32, i32)")]
fn the_second_part_of_the_cheapest_route_may_not_overflow() {
    let long = (0, 1_000_000_000);
    let roads = [(1, 2, long), (2, 3, long), (3, 4, long), (1, 4, (1, 0))];
    boj::Graph::directed(1..=4, roads).search([1]).dijkstra();
}

#[test]
fn a_whole_grid_can_be_a_state() {
    let start = grid_of(&[vec![1, 2, 3], vec![4, 5, 6]]);
    let search =
        Search::new(Hashed::new(), [start.clone()]).until(|grid| grid == start.transposed());
    let turns = search
        .fewest_steps(|grid, _, next| next.extend([grid.rotated_left(), grid.flipped_up_down()]));
    assert_eq!(turns, Some(2));
}

#[test]
#[should_panic(expected = "a move has a negative cost")]
fn a_negative_cost_panics() {
    Search::new(0..2, [0]).dijkstra(|_, _, next| next.push((1, -1)));
}

#[test]
#[should_panic(expected = "a move in a 0-1 search costs 2")]
fn a_cost_of_two_panics_in_a_zero_one_search() {
    Search::new(0..2, [0]).zero_one(|_, _, next| next.push((1, 2)));
}
