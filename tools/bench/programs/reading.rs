// Reads in the way that its argument names. reading_plain.rs does the same on std alone.

use std::hint::black_box;

use boj::*;
use proconio::input;

fn values<T: Get>(io: &mut Io) -> usize {
    let n = io.read();
    black_box(io.read_vec::<T>(n)).len()
}

fn by_input(io: &mut Io) -> usize {
    input! { from io.source(), n: Count, values: [Number<i64>; n] }
    black_box(values).len()
}

fn until_end(io: &mut Io) -> usize {
    let mut values: Vec<i64> = Vec::new();
    while !io.at_end() {
        values.push(io.read());
    }
    black_box(values).len()
}

fn lines(io: &mut Io) -> usize {
    black_box(Vec::from_iter(std::iter::from_fn(|| io.line()))).len()
}

fn grid(io: &mut Io) -> usize {
    let (rows, cols) = io.read();
    black_box(io.read_grid::<i64>(rows, cols)).rows()
}

fn map(io: &mut Io) -> usize {
    let (rows, cols) = io.read();
    black_box(io.read_map(rows, cols, ".#")).rows()
}

fn main() {
    let way: fn(&mut Io) -> usize = match std::env::args().nth(1).unwrap().as_str() {
        "integers" | "crlf" => values::<i64>,
        "reals" => values::<f64>,
        "str" => values::<&str>,
        "char" => values::<char>,
        "input" => by_input,
        "at_end" => until_end,
        "line" => lines,
        "grid" => grid,
        _ => map,
    };
    run(|io| {
        let count = way(io);
        io.put_line(count);
    });
}
