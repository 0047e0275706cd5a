//! Reads the pictures back: each must show a legal route with the printed cost.

use std::collections::BTreeSet;

use boj::{Arrival, Flood, Flow, Grid, Jump, Picture, Search, Shape, Walk};
use itertools::Itertools;
use library_tests::maps::{self, Cells, Spot};
use library_tests::seeded;
use proptest::prelude::*;

fn grid_of(map: &Cells) -> Grid<u8> {
    Grid::from_fn(Shape::new(map.len(), map[0].len()), |row, col| {
        map[row][col] as u8
    })
}

/// Those below its caption.
fn lines_of(picture: &str) -> Vec<Vec<char>> {
    picture
        .lines()
        .skip(1)
        .map(|line| line.chars().collect())
        .collect()
}

fn mishaps_in(cell: char) -> u32 {
    cell.to_digit(10)
        .unwrap_or(if cell == 'X' { 100 } else { 0 })
}

/// The steps from S to H, and their picture. No three cells in a row may add up to over `limit`.
fn draw_walk(map: &Cells, limit: u32) -> (Option<u32>, String) {
    let town = grid_of(map);
    let mishaps = town.map(|cell| mishaps_in(cell.into()));
    let rule = |here: Arrival| {
        let last_two = mishaps[here.at] + here.previous.map_or(0, |cell| mishaps[cell]);
        here.onward() & here.exits(&mishaps, |next| last_two + next <= limit)
    };
    let [start, home] = b"SH".map(|mark| town.find_all(mark).next().unwrap());
    let walk = Walk::new(town.shape(), start, home);
    let picture = Picture::route(&town, walk.route(rule).unwrap_or_default());
    (walk.fewest_steps(rule), picture.to_string())
}

fn town(rows: &str) -> Cells {
    rows.split(' ').map(|row| row.chars().collect()).collect()
}

const README_TOWN: &str = "S1113X 33323X 11211X 13311X 1XXXXX 11111H";

fn arrows(map: &Cells, picture: &[Vec<char>]) -> BTreeSet<(Spot, Spot)> {
    let mark = |line: usize, column| picture.get(line).and_then(|line| line.get(column)).copied();
    let mut arrows = BTreeSet::new();
    for (row, col) in maps::spots(map) {
        assert_eq!(mark(2 * row, 4 * col + 1), Some(map[row][col]));
        for (mark, next) in [
            (mark(2 * row, 4 * col + 3), (row, col + 1)),
            (mark(2 * row + 1, 4 * col + 1), (row + 1, col)),
        ] {
            arrows
                .extend(matches!(mark, Some('>' | 'v' | '=' | '|')).then_some(((row, col), next)));
            arrows
                .extend(matches!(mark, Some('<' | '^' | '=' | '|')).then_some((next, (row, col))));
        }
    }
    arrows
}

/// Every way to go on from `route` along all the arrows, each once.
fn routes(route: Vec<Spot>, arrows: &BTreeSet<(Spot, Spot)>) -> Vec<Vec<Spot>> {
    if arrows.is_empty() {
        return vec![route];
    }
    let onward = arrows.iter().filter(|arrow| Some(&arrow.0) == route.last());
    let follow = |arrow: &(Spot, Spot)| {
        routes(
            [&route[..], &[arrow.1]].concat(),
            &(arrows - &[*arrow].into()),
        )
    };
    onward.flat_map(follow).collect()
}

fn check_walk(map: &Cells, limit: u32) {
    let (steps, picture) = draw_walk(map, limit);
    let arrows = arrows(map, &lines_of(&picture));
    assert_eq!(steps.unwrap_or(0) as usize, arrows.len());
    if steps.is_none() {
        return;
    }
    let mishaps = |&(row, col): &Spot| mishaps_in(map[row][col]);
    let is_legal = |route: &Vec<Spot>| {
        let last_three = |end: usize| &route[end.saturating_sub(2)..=end];
        route.ends_with(&[maps::find(map, 'H')])
            && route.iter().tuple_windows().all(|(a, _, c)| a != c)
            && (0..route.len()).all(|end| last_three(end).iter().map(mishaps).sum::<u32>() <= limit)
    };
    assert!(routes(vec![maps::find(map, 'S')], &arrows)
        .iter()
        .any(is_legal));
}

#[test]
fn routes_that_loop_and_come_back_are_legal() {
    check_walk(&town(README_TOWN), 4);
    check_walk(&town("S313H XX0XX XX00X XX00X"), 4);
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn a_walk_is_drawn(map in maps::marked(maps::random(1..=7, "0111233X"), ['S', 'H']), limit in 3..8u32) {
        check_walk(&map, limit);
    }

    #[test]
    fn a_cheapest_route_is_drawn(map in maps::marked(maps::random(1..=7, "..g"), ['S', 'F'])) {
        let forest = grid_of(&map);
        let shape = forest.shape();
        let search = Search::new(shape, forest.find_all(b'S')).until(|at| forest[at] == b'F').with_routes();
        let found = search.dijkstra(|at, _, next| next.extend(shape.neighbours(at).map(|to| (to, (usize::from(forest[to] == b'g'), 1)))));
        let picture = lines_of(&Picture::route(&forest, found.route().unwrap()).to_string());
        let routes = routes(vec![maps::find(&map, 'S')], &arrows(&map, &picture));
        let route = routes.into_iter().exactly_one().unwrap();
        prop_assert!(route.ends_with(&[maps::find(&map, 'F')]));
        let cell = |&(row, col): &Spot| map[row][col];
        let garbage = route.iter().map(cell).filter(|&cell| cell == 'g').count();
        prop_assert_eq!(found.goal_cost(), Some((garbage, route.len() - 1)));
    }

    #[test]
    fn reached_cells_are_drawn(map in maps::random(1..=8, "..**$")) {
        let (building, mut cells) = (grid_of(&map), Vec::new());
        Flood::new(&building, Jump::SIDES, |cell| cell != b'*').spread(building.shape().edge(), |at, _| {
            cells.push(at);
            Flow::Through
        });
        let picture = lines_of(&Picture::cells(&building, cells).to_string());
        let is_drawn = |&(row, col): &Spot| picture[row][3 * col] == '[';
        let is_open = |&(row, col): &Spot| map[row][col] != '*';
        let outside = (usize::MAX, 0);
        let edge = maps::spots(&map).into_iter().filter(|&spot| maps::beside(&map, spot).len() < 4).collect_vec();
        let moves = |&spot: &Spot| if spot == outside { edge.clone() } else { maps::beside(&map, spot) }.into_iter().filter(is_open);
        let reached = pathfinding::prelude::bfs_reach(outside, moves).skip(1).sorted();
        prop_assert!(reached.eq(maps::spots(&map).into_iter().filter(is_drawn)));
    }
}

#[test]
fn the_readme_shows_a_true_picture() {
    let (_, picture) = draw_walk(&town(README_TOWN), 4);
    assert!(picture.starts_with("route of 20 steps\n"));
    assert!(include_str!("../../../../README.md")
        .replace('\r', "")
        .contains(picture.trim_end()));
}

#[test]
fn a_large_map_is_cropped_round_the_start_and_jumps_are_bracketed() {
    let shape = Shape::new(1000, 40);
    let map = Grid::filled(shape, b'.');
    let picture = Picture::route(&map, [shape.pos(500, 39), shape.pos(502, 38)]).to_string();
    assert!(picture.ends_with("cropped to rows 486-515 of 1000 and columns 11-40 of 40"));
    assert_eq!(picture.matches("[.]").count(), 2);
    assert!(picture.lines().count() == 61 && picture.lines().all(|line| line.len() < 120));
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_colour_unless_it_is_refused() {
    // The test runs itself on a terminal, where it only draws.
    if std::env::var_os("ONLY_DRAW").is_some() {
        let map = grid_of(&town("SF"));
        return Picture::route(&map, map.shape().cells()).show();
    }
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command
            .arg("a_terminal_gets_colour")
            .env("ONLY_DRAW", "1")
            .env("NO_COLOR", no_color);
        let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        let shown = terminal.exp_eof().unwrap();
        assert!(shown.contains("route of 1 step"));
        assert_eq!(shown.contains("\x1b[1;32m>"), is_coloured);
    }
}

#[test]
fn a_map_is_drawn_as_characters_and_all_else_as_a_table() {
    use boj::{Graph, Show};

    let map = Grid::from(vec![b".#.".to_vec(), b"...".to_vec()]);
    let shape = map.shape();
    assert_eq!(map.picture_named("map").to_string(), "map\n.#.\n...");
    let small = Grid::from_fn(shape, |row, col| (8 * row + col) as u8);
    assert_eq!(
        small.picture_named("n").to_string(),
        "n\n 0  1  2\n 8  9 10"
    );

    // One wall may be broken.
    let found = Search::new((shape, 0..2), [(shape.pos(0, 0), 0)]).bfs(|(at, broken), _, next| {
        for to in map.neighbours(at) {
            let broken = broken + usize::from(map[to] == b'#');
            next.push_if(broken < 2, (to, broken));
        }
    });
    assert_eq!(
        found.picture_named("found").to_string(),
        "found, the least in each cell\n0 1 2\n1 2 3"
    );
    let graph = Graph::directed(1..=12, [(1, 2, 5), (2, 12, 7)]);
    assert_eq!(
        graph.search([1]).dijkstra().picture_named("d").to_string(),
        "d, from state 1 on, 10 in a row\n 0  5  -  -  -  -  -  -  -  -\n - 12"
    );
}
