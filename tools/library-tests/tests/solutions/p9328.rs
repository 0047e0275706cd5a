use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::maps::{self, Cells};
use crate::Expected;

/// Explores with the keys in hand, picks up all that was seen, and starts again from outside.
/// Returns the documents and the number of outings that found a key.
fn rob(map: &Cells, keys: &[char]) -> (usize, usize) {
    let mut keys: HashSet<char> = keys.iter().copied().collect();
    let mut outings = 0;
    loop {
        let mut seen = HashSet::new();
        let mut todo = maps::spots(map);
        todo.retain(|&spot| maps::beside(map, spot).len() < 4);
        while let Some((row, col)) = todo.pop() {
            let cell = map[row][col];
            let locked = cell.is_uppercase() && !keys.contains(&cell.to_ascii_lowercase());
            if cell != '*' && !locked && seen.insert((row, col)) {
                todo.extend(maps::beside(map, (row, col)));
            }
        }
        let cells: Vec<char> = seen.iter().map(|&(row, col)| map[row][col]).collect();
        let before = keys.len();
        keys.extend(cells.iter().filter(|cell| cell.is_lowercase()));
        if keys.len() == before {
            return (cells.iter().filter(|&&cell| cell == '$').count(), outings);
        }
        outings += 1;
    }
}

#[test]
fn matches_brute_force() {
    let map = prop_oneof![
        maps::random(1..=6, "..**$$AZaz"),
        maps::random(5..=10, "*******$$$$$AAAABBBBCCCCZZZZabcz"),
    ];
    let keys = prop_oneof![
        8 => subsequence(vec!['a', 'b', 'z'], 0..=1),
        1 => Just(('a'..='z').collect()),
    ];
    crate::compare("p9328", vec((map, keys), 1..=3), |buildings| {
        let mut expected = Expected {
            input: format!("{}\n", buildings.len()),
            answer: String::new(),
            is_hard: false,
        };
        for (map, keys) in buildings {
            let (documents, outings) = rob(&map, &keys);
            let keys = String::from_iter(if keys.is_empty() { vec!['0'] } else { keys });
            expected.input += &format!("{}{keys}\n", maps::text(&map, ""));
            expected.answer += &format!("{documents}\n");
            // A chain: one key lay behind another key's door.
            expected.is_hard |= outings >= 2;
        }
        expected
    });
}
