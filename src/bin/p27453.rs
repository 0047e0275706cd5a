//! 27453 Hanbyeol (귀엽기만 한 게 아닌 한별 양): <https://acmicpc.net/problem/27453>
//!
//! Walk from S to H in the fewest steps, never straight back, so that the mishaps in the last
//! three cells never add up to more than K.
//!
//! Whether a step is allowed depends only on the cell it enters, the current cell and the one
//! before. The heading of the last step gives that one, so (cell, heading) is all that a walk
//! has to remember, and a breadth-first search over these states finds the shortest. A cell alone
//! is not enough: a walk may have to circle back to a cell to leave it with a lighter past.
//!
//! There are four states for each cell: O(N × M).

#![deny(unsafe_code)]

use boj::{Arrival, Io, Map, Number, Size, Walk};
use proconio::input;

/// The most that three cells can hold, so any greater K means the same.
const WORST_SUM: u8 = 3 * 9;

/// S and H have no mishaps, and a wall has more than any limit allows.
fn mishaps_in(cell: u8) -> u8 {
    match cell {
        b'0'..=b'9' => cell - b'0',
        b'X' => WORST_SUM + 1,
        _ => 0,
    }
}

fn solve(io: &mut Io) {
    input! {
        from io.source(),
        n: Size, m: Size, k: Number<u32>,
        (town, [start, home]): with Map::new(n, m, "0-9X").marked(b"SH"),
    }
    let limit = k.min(WORST_SUM.into()) as u8;
    let mishaps = town.map(mishaps_in);

    let bearable_steps = |here: Arrival| {
        let last_two = mishaps[here.at] + here.previous.map_or(0, |cell| mishaps[cell]);
        here.onward() & here.exits(&mishaps, |next| last_two + next <= limit)
    };
    let walk = Walk::new(town.shape(), start, home);
    io.put_line_or(walk.fewest_steps(bearable_steps), -1);

    #[cfg(feature = "show")]
    boj::Picture::route(&town, walk.route(bearable_steps).unwrap_or_default()).show();
}

fn main() {
    boj::run(solve);
}
