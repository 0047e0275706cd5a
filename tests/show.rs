//! Reads the pictures back: each must show a legal route with the printed cost.

mod common;
#[path = "common/maps.rs"]
mod maps;
#[path = "common/seeded.rs"]
mod seeded;

use std::collections::BTreeSet;

use boj::{Grid, Picture, Shape};
use itertools::Itertools;
use maps::{Cells, Spot};
use proptest::prelude::*;

/// The answer, and the lines of the picture below its caption.
fn draw(problem: &str, input: &str) -> (String, Vec<Vec<char>>) {
    let run = common::run(problem, input);
    assert!(run.status.success());
    let picture = String::from_utf8(run.stderr).unwrap();
    let lines = picture.lines().skip(1).map(|line| line.chars().collect());
    (String::from_utf8(run.stdout).unwrap(), lines.collect())
}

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

fn check_27453(map: &Cells, limit: u32) {
    let (answer, picture) = draw("p27453", &maps::text(map, &limit.to_string()));
    let arrows = arrows(map, &picture);
    if answer == "-1\n" {
        return assert!(arrows.is_empty());
    }
    assert_eq!(answer, format!("{}\n", arrows.len()));
    let mishaps = |&(row, col): &Spot| match map[row][col] {
        'X' => 100,
        cell => cell.to_digit(10).unwrap_or(0),
    };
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
    for town in [
        "S1113X 33323X 11211X 13311X 1XXXXX 11111H",
        "S313H XX0XX XX00X XX00X",
    ] {
        check_27453(
            &town.split(' ').map(|row| row.chars().collect()).collect(),
            4,
        );
    }
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn p27453_draws_its_walk(map in maps::marked(maps::random(1..=7, "0111233X"), ['S', 'H']), limit in 3..8u32) {
        check_27453(&map, limit);
    }

    #[test]
    fn p1445_draws_its_route(map in maps::marked(maps::random(1..=7, "..g"), ['S', 'F'])) {
        let (answer, picture) = draw("p1445", &maps::text(&map, ""));
        let routes = routes(vec![maps::find(&map, 'S')], &arrows(&map, &picture));
        let route = routes.into_iter().exactly_one().unwrap();
        prop_assert!(route.ends_with(&[maps::find(&map, 'F')]));
        let cell = |&(row, col): &Spot| map[row][col];
        let garbage = route.iter().map(cell).filter(|&cell| cell == 'g').count();
        let smells = |spot: &&Spot| cell(spot) == '.' && maps::beside(&map, **spot).iter().map(cell).contains(&'g');
        prop_assert_eq!(answer, format!("{garbage} {}\n", route.iter().filter(smells).count()));
    }

    #[test]
    fn p9328_draws_what_it_reached(map in maps::random(1..=8, "..***$$ABab")) {
        let (answer, picture) = draw("p9328", &format!("1 {}0", maps::text(&map, "")));
        let is_drawn = |&(row, col): &Spot| picture[row][3 * col] == '[';
        let drawn = maps::spots(&map).into_iter().filter(is_drawn).map(|(row, col)| map[row][col]).collect_vec();
        prop_assert_eq!(answer, format!("{}\n", drawn.iter().filter(|&&cell| cell == '$').count()));

        let is_open = |&(row, col): &Spot| match map[row][col] {
            door @ 'A'..='Z' => drawn.contains(&door.to_ascii_lowercase()),
            cell => cell != '*',
        };
        let outside = (usize::MAX, 0);
        let edge = maps::spots(&map).into_iter().filter(|&spot| maps::beside(&map, spot).len() < 4).collect_vec();
        let moves = |&spot: &Spot| if spot == outside { edge.clone() } else { maps::beside(&map, spot) }.into_iter().filter(is_open);
        let reached = pathfinding::prelude::bfs_reach(outside, moves).skip(1).sorted();
        prop_assert!(reached.eq(maps::spots(&map).into_iter().filter(is_drawn)));
    }
}

#[test]
fn the_readme_shows_the_picture_of_sample_1() {
    let run = common::run("p27453", include_str!("../samples/p27453/1.in"));
    let picture = String::from_utf8(run.stderr).unwrap();
    assert!(picture.starts_with("route of 20 steps\n"));
    assert!(include_str!("../README.md")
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
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut command = common::command("p1445");
        command.env("NO_COLOR", no_color);
        let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        terminal.send_line("1 2 SF").unwrap();
        assert_eq!(
            terminal.exp_eof().unwrap().contains("\x1b[1;32m>"),
            is_coloured
        );
    }
}
