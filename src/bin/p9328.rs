//! 9328 Keys (열쇠): <https://acmicpc.net/problem/9328>
//!
//! A thief may enter a building anywhere on its edge. A door opens only with its key, and keys
//! lie about inside. How many documents can he take?
//!
//! Keys are never used up and he can always walk back, so the reachable area only grows and the
//! order of exploring does not matter. One flood from the edge is therefore enough: a locked door
//! waits in a list for its letter, and finding the key resumes the flood at those doors. Only
//! doors that the flood has touched are ever listed, so no key opens a door out of reach.
//!
//! A door is visited at most twice and any other cell once: O(h × w).

#![deny(unsafe_code)]

use boj::{Flood, Flow, Grid, Io, Jump, Map, Number, Pos, Size, Word};
use proconio::input;

const WALL: u8 = b'*';
const DOCUMENT: u8 = b'$';

/// The place in the alphabet, which a door and its key have in common.
fn letter(door_or_key: u8) -> usize {
    usize::from(door_or_key.to_ascii_lowercase() - b'a')
}

fn most_documents(building: &Grid<u8>, keys: &[u8]) -> usize {
    let mut has_key = [false; 26];
    for &key in keys {
        has_key[letter(key)] = true;
    }
    let mut locked_doors: [Vec<Pos>; 26] = Default::default();
    let mut documents = 0;

    let mut thief = Flood::new(building, Jump::SIDES, |cell| cell != WALL);
    thief.spread(building.shape().edge(), |at, resume| {
        match building[at] {
            door @ b'A'..=b'Z' if !has_key[letter(door)] => {
                locked_doors[letter(door)].push(at);
                return Flow::Stop;
            }
            key @ b'a'..=b'z' => {
                has_key[letter(key)] = true;
                resume.append(&mut locked_doors[letter(key)]);
            }
            cell => documents += usize::from(cell == DOCUMENT),
        }
        Flow::Through
    });

    #[cfg(feature = "show")]
    {
        let shut = |cell: u8| cell == WALL || cell.is_ascii_uppercase() && !has_key[letter(cell)];
        let entered = |&at: &Pos| !shut(building[at]) && !thief.has_missed(at);
        boj::Picture::cells(building, building.shape().cells().filter(entered)).show();
    }
    documents
}

fn solve(io: &mut Io) {
    input! { from io.source(), cases: Number<u32> }
    for _ in 0..cases {
        input! {
            from io.source(),
            h: Size, w: Size,
            building: with Map::new(h, w, ".*$A-Za-z"),
            keys: with Word::new("a-z").or_empty("0"),
        }
        writeln!(io, "{}", most_documents(&building, &keys));
    }
}

fn main() {
    boj::run(solve);
}
