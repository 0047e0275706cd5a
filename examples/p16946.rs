// 16946 Breaking walls 4: for each wall, the size of the room that breaking it makes, modulo 10.

use boj::*;

fn solve(io: &mut Io) {
    let (n, m) = io.read();
    let mut map = io.read_map(n, m, "01");
    let rooms = Components::new(&map, Jump::SIDES, |cell| cell == b'0');
    for at in map.shape().cells() {
        if map[at] == b'1' {
            let joined: usize = rooms.beside(at).map(|room| rooms.sizes()[room]).sum();
            map[at] = b'0' + ((joined + 1) % 10) as u8;
        }
    }
    io.put_map(&map);
}

fn main() {
    run(solve);
}
