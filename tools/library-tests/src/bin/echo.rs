//! Reads one of a few formats and writes back what it read, for the tests of stdin and stdout.

use std::io::Write;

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
        map.each_row().for_each(|row| io.put(boj::AsText(row)));
        io.put_line(boj::AsText(word));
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

/// The next two end the program without a flush, so that only what was sent before arrives.
fn much_then_abort(io: &mut Io) {
    io.put("x".repeat(100_000));
    std::process::abort();
}

fn flush_then_abort(io: &mut Io) {
    io.put("sent");
    io.flush().unwrap();
    io.put("lost");
    std::process::abort();
}

fn write_then_panic(io: &mut Io) {
    io.put("sent");
    panic!("a bug");
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("cases") => boj::run(cases),
        Some("number") => boj::run(number_and_marks),
        Some("exit") => boj::run(exit),
        Some("deep-exit") => boj::run_deep(exit),
        Some("much") => boj::run(much_then_abort),
        Some("flush") => boj::run(flush_then_abort),
        Some("panic") => boj::run(write_then_panic),
        Some("caught-panic") => {
            let _ = std::panic::catch_unwind(|| boj::run(write_then_panic));
            std::process::abort();
        }
        Some("bare") => {
            input! { _map: with Map::new(1, 2, ".") }
        }
        _ => boj::run(marks),
    }
}
