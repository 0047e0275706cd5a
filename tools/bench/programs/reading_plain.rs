// What reading.rs does, on std alone. It keeps the same values.

use std::hint::black_box;
use std::str::{FromStr, SplitAsciiWhitespace};

fn next<T: FromStr>(tokens: &mut SplitAsciiWhitespace<'_>) -> T {
    tokens.next().unwrap().parse().ok().unwrap()
}

fn values<T: FromStr>(text: &str) -> usize {
    let mut tokens = text.split_ascii_whitespace();
    let n: usize = next(&mut tokens);
    black_box(Vec::from_iter((0..n).map(|_| next::<T>(&mut tokens)))).len()
}

fn words(text: &str) -> usize {
    let mut tokens = text.split_ascii_whitespace();
    let n: usize = next(&mut tokens);
    black_box(Vec::from_iter((0..n).map(|_| tokens.next().unwrap()))).len()
}

fn until_end(text: &str) -> usize {
    let tokens = text.split_ascii_whitespace();
    black_box(Vec::from_iter(tokens.map(|token| token.parse::<i64>().unwrap()))).len()
}

fn lines(text: &str) -> usize {
    black_box(Vec::from_iter(text.lines().map(str::to_owned))).len()
}

fn grid(text: &str) -> usize {
    let mut tokens = text.split_ascii_whitespace();
    let rows: usize = next(&mut tokens);
    let cols: usize = next(&mut tokens);
    let row = |_| Vec::from_iter((0..cols).map(|_| next::<i64>(&mut tokens)));
    black_box(Vec::from_iter((0..rows).map(row))).len()
}

fn map(text: &str) -> usize {
    let rows = text.split_ascii_whitespace().skip(2);
    black_box(Vec::from_iter(rows.map(|row| row.as_bytes().to_vec()))).len()
}

fn main() {
    let way: fn(&str) -> usize = match std::env::args().nth(1).unwrap().as_str() {
        "integers" | "crlf" | "input" => values::<i64>,
        "reals" => values::<f64>,
        "str" => words,
        "char" => values::<char>,
        "at_end" => until_end,
        "line" => lines,
        "grid" => grid,
        _ => map,
    };
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", way(&text));
}
