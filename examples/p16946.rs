// 16946 Breaking walls 4: for each wall, the size of the room that breaking it makes, modulo 10.

use boj::{Components, Io, Jump, Map, Size};
use proconio::input;

fn solve(io: &mut Io) {
    input! { from io.source(), n: Size, m: Size, mut map: with Map::new(n, m, "01") }
    let rooms = Components::new(&map, Jump::SIDES, |cell| cell == b'0');
    for at in map.shape().cells() {
        if map[at] == b'1' {
            let size = 1 + rooms
                .beside(at)
                .map(|room| rooms.sizes()[room])
                .sum::<usize>();
            map[at] = b'0' + (size % 10) as u8;
        }
    }
    io.put_map(&map);
}

fn main() {
    boj::run(solve);
}
