use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::maps::{self, Cells, Spot};
use crate::Expected;

/// Scores every route that extends `route` to F without repeating a cell, save those that
/// already hold more garbage than a finished one.
fn score_all(map: &Cells, route: &mut Vec<Spot>, scores: &mut BTreeSet<(usize, usize)>) {
    let holds = |(row, col): Spot, symbol| map[row][col] == symbol;
    let garbage = route.iter().filter(|&&spot| holds(spot, 'g')).count();
    if scores.first().is_some_and(|best| garbage > best.0) {
        return;
    }
    let here = *route.last().unwrap();
    if holds(here, 'F') {
        let smells = |spot| maps::beside(map, spot).iter().any(|&g| holds(g, 'g'));
        let beside = route.iter().filter(|&&s| holds(s, '.') && smells(s));
        scores.insert((garbage, beside.count()));
        return;
    }
    for next in maps::beside(map, here) {
        // A route that touches itself has a short cut through a subset of its cells.
        let touches = |spot: &Spot| *spot != here && route.contains(spot);
        if !route.contains(&next) && !maps::beside(map, next).iter().any(touches) {
            route.push(next);
            score_all(map, route, scores);
            route.pop();
        }
    }
}

#[test]
fn matches_brute_force() {
    let forests = prop_oneof![
        maps::random(1..=5, ".g"),
        maps::random(3..=6, "..g"),
        maps::random(3..=5, ".....g"),
    ];
    crate::compare("p1445", maps::marked(forests, ['S', 'F']), |map| {
        let mut scores = BTreeSet::new();
        score_all(&map, &mut vec![maps::find(&map, 'S')], &mut scores);
        let (garbage, beside) = scores.pop_first().unwrap();
        Expected {
            input: maps::text(&map, ""),
            answer: format!("{garbage} {beside}\n"),
            // Routes tie on garbage, and the second count decides.
            is_hard: garbage > 0 && scores.first().is_some_and(|next| next.0 == garbage),
        }
    });
}
