//! Each way to read, as a bundle, beside plain Rust that keeps the same values.

use std::fs;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

use crate::solutions::{compile, race};
use crate::stopwatch::Stopwatch;
use crate::Options;

const WAYS: [&str; 10] = [
    "integers", "crlf", "input", "at_end", "reals", "str", "char", "line", "grid", "map",
];
const VALUES: usize = 1_000_000;

pub fn time(options: &Options, folder: &Path, stopwatch: &mut Stopwatch) -> Result<()> {
    let mut ways = WAYS.to_vec();
    ways.retain(|way| format!("read-{way}").contains(&options.filter));
    if ways.is_empty() {
        return Ok(());
    }
    let folder = folder.join("read");
    let ours = compile("tools/bench/programs/reading.rs", &folder.join("ours"))?;
    let plain = compile(
        "tools/bench/programs/reading_plain.rs",
        &folder.join("plain"),
    )?;
    for way in ways {
        let input = folder.join(format!("{way}.in"));
        fs::write(&input, input_for(way, &mut Rng::with_seed(options.seed)))?;
        let programs = [
            ("ours", vec![ours.clone(), way.to_owned()]),
            ("plain", vec![plain.clone(), way.to_owned()]),
        ];
        race(&format!("read-{way}"), &programs, &input, stopwatch)?;
    }
    Ok(())
}

fn input_for(way: &str, rng: &mut Rng) -> String {
    match way {
        "crlf" => list(VALUES, rng, integer).replace('\n', "\r\n"),
        "reals" => list(VALUES, rng, |rng| format!("{:.6}", 1000.0 * rng.f64())),
        "str" => list(VALUES, rng, word),
        "char" => list(2 * VALUES, rng, |rng| rng.lowercase().to_string()).replace('\n', " "),
        "line" => list(VALUES / 2, rng, |rng| {
            format!("{} {}", word(rng), word(rng))
        }),
        "grid" => table(2000, " ", rng, |rng| rng.u8(0..=1).to_string()),
        "map" => table(3000, "", rng, |rng| {
            if rng.bool() { "." } else { "#" }.to_owned()
        }),
        _ => list(VALUES, rng, integer),
    }
}

fn list(count: usize, rng: &mut Rng, value: fn(&mut Rng) -> String) -> String {
    format!("{count}\n{}\n", (0..count).map(|_| value(rng)).join("\n"))
}

fn table(side: usize, gap: &str, rng: &mut Rng, value: fn(&mut Rng) -> String) -> String {
    let mut rows = (0..side).map(|_| (0..side).map(|_| value(rng)).join(gap));
    format!("{side} {side}\n{}\n", rows.join("\n"))
}

/// Each length from 1 to 9 digits is as likely, so that the processor cannot guess where a token ends.
fn integer(rng: &mut Rng) -> String {
    let bound = 10u32.pow(rng.u32(1..=9));
    rng.u32(bound / 10..bound).to_string()
}

fn word(rng: &mut Rng) -> String {
    let length = rng.usize(1..=12);
    (0..length).map(|_| rng.lowercase()).collect()
}
