//! Reads one of a few formats and writes back what it read, for the tests of stdin and stdout.

use boj::{Io, Map, Number, Size, Word};
use proconio::input;

fn cases(io: &mut Io) {
    input! { from io.source(), cases: Number<u32> }
    for _ in 0..cases {
        input! {
            from io.source(),
            h: Size, w: Size,
            map: with Map::new(h, w, ".*$A-Za-z"),
            word: with Word::new("a-z").or_empty("0"),
        }
        map.each_row().for_each(|row| io.put(row));
        io.put_line(word);
    }
}

fn number_and_marks(io: &mut Io) {
    input! {
        from io.source(),
        n: Size, m: Size, k: Number<u32>,
        (map, _): with Map::new(n, m, "0-9X").marked(b"SH"),
    }
    io.put_line(k);
    io.put_map(&map);
}

fn marks(io: &mut Io) {
    input! { from io.source(), n: Size, m: Size, (map, _): with Map::new(n, m, ".g").marked(b"SF") }
    io.put_map(&map);
}

fn exit(io: &mut Io) {
    let number: u8 = io.read();
    io.put_line(number);
    std::process::exit(3);
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("cases") => boj::run(cases),
        Some("number") => boj::run(number_and_marks),
        Some("exit") => boj::run(exit),
        Some("deep-exit") => boj::run_deep(exit),
        Some("bare") => {
            input! { _map: with Map::new(1, 2, ".") }
        }
        _ => boj::run(marks),
    }
}
