use std::collections::{HashSet, VecDeque};

use itertools::Itertools;
use proptest::prelude::*;

use crate::maps::{self, Cells, Spot};
use crate::Expected;

/// Tries whole walks in order of length, dropping one only if its last three cells were seen.
fn shortest_walk(map: &Cells, limit: u32) -> Option<Vec<Spot>> {
    let mishaps = |&(row, col): &Spot| map[row][col].to_digit(10).unwrap_or(0);
    let mut walks = VecDeque::from([vec![maps::find(map, 'S')]]);
    let mut endings = HashSet::new();
    while let Some(walk) = walks.pop_front() {
        let here = *walk.last().unwrap();
        if map[here.0][here.1] == 'H' {
            return Some(walk);
        }
        for next in maps::beside(map, here) {
            let longer = [&walk[..], &[next]].concat();
            let ending = longer[longer.len().saturating_sub(3)..].to_vec();
            let turns_back = ending.len() == 3 && ending[0] == next;
            let bearable = ending.iter().map(mishaps).sum::<u32>() <= limit;
            if map[next.0][next.1] != 'X' && !turns_back && bearable && endings.insert(ending) {
                walks.push_back(longer);
            }
        }
    }
    None
}

/// A junction that is too heavy to cross in one go, above a random yard to turn round in.
fn junction() -> impl Strategy<Value = Cells> {
    (maps::random(3..=5, "000112X"), any::<bool>()).prop_map(|(yard, transposed)| {
        let width = yard[0].len().max(5);
        let rows = ["S313H", "XX0XX"].map(|row| row.chars().collect());
        let mut map: Cells = rows.into_iter().chain(yard).collect();
        map.iter_mut().for_each(|row| row.resize(width, 'X'));
        if transposed {
            let column = |col| map.iter().map(|row: &Vec<char>| row[col]).collect();
            map = (0..width).map(column).collect();
        }
        map
    })
}

#[test]
fn matches_brute_force() {
    let town = |sides, symbols| maps::marked(maps::random(sides, symbols), ['S', 'H']);
    let cases = prop_oneof![
        2 => (town(1..=6, "0123456789XX"), 0..=28u32),
        3 => (town(3..=8, "0111233X"), 3..=6u32),
        1 => (junction(), 4..=7u32),
    ];
    crate::compare("p27453", cases, |(map, limit)| {
        let walk = shortest_walk(&map, limit);
        let steps = walk.as_ref().map_or(-1, |walk| walk.len() as i32 - 1);
        Expected {
            input: maps::text(&map, &limit.to_string()),
            answer: format!("{steps}\n"),
            is_hard: walk.is_some_and(|walk| !walk.iter().all_unique()),
        }
    });
}
