//! What users type for a problem, and for this program.

use std::env;

use anyhow::{ensure, Result};
use judge::number;

/// Cargo or Windows takes none of these for a binary, and the last is the tool's own.
const RESERVED: [&str; 9] = [
    "deps",
    "examples",
    "build",
    "incremental",
    "con",
    "prn",
    "aux",
    "nul",
    "boj-ps",
];

/// What stands before the number in a problem's address.
const ADDRESS_STARTS: [&str; 5] = [
    "acmicpc.net/problem/",
    "acmicpc.net/submit/",
    "/problem/",
    "boj.kr/",
    "icpc.me/",
];

/// This program, as the user has typed it.
pub fn command() -> String {
    // Cargo sets this variable for a program that it runs, as the workspace's alias makes it do.
    if env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME")) {
        return "cargo ps".to_owned();
    }
    let program = env::args_os().next().unwrap_or_default();
    judge::command::quoted(&program.to_string_lossy())
}

/// The number in `1000`, `p1000` or the problem's address.
pub fn typed_number(typed: &str) -> Option<u32> {
    let typed = typed.trim();
    in_address(typed).or(number::parse(typed.strip_prefix('p').unwrap_or(typed)))
}

/// The binary's name that `typed` stands for: `p9328` for `9328` and for the problem's address.
pub fn usual(typed: &str) -> String {
    match typed_number(typed) {
        Some(number) => format!("p{number}"),
        None => typed.trim().to_owned(),
    }
}

/// The [`usual`] name, if a new binary can be called that.
pub fn for_new(typed: &str) -> Result<String> {
    let name = usual(typed);
    ensure!(
        !name.contains("/contest/"),
        "a contest's address does not hold the problem's number. Type that number, or a name such \
         as abc300_a; with --paste, the samples still come from the page"
    );
    ensure!(
        is_legal(&name),
        "expected a problem such as 2178, its address, or a binary's name such as abc300_a; \
         found {typed:?}"
    );
    Ok(name)
}

fn is_legal(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    name.chars().all(is_allowed)
        && !name.starts_with('-')
        && !name.chars().all(|c| c.is_ascii_digit())
        && !RESERVED.contains(&name.to_lowercase().as_str())
}

pub fn in_address(address: &str) -> Option<u32> {
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    let address = address.trim_start_matches("www.");
    let mut starts = ADDRESS_STARTS.iter();
    let rest = starts.find_map(|start| address.strip_prefix(start))?;
    number::parse(rest.split(['/', '?', '#']).next()?)
}

/// Advice that lists the few of `names` most like `typed`, or `None` if there are no names.
pub fn nearest(typed: &str, mut names: Vec<String>) -> Option<String> {
    if names.is_empty() {
        return None;
    }
    let typed = usual(typed);
    names.dedup();
    names.sort_by_cached_key(|name| strsim::damerau_levenshtein(&usual(name), &typed));
    names.truncate(5);
    Some(format!("the nearest are: {}", names.join(", ")))
}

#[test]
fn names_and_numbers() {
    for (typed, name, on_boj) in [
        ("1000", "p1000", Some(1000)),
        (
            "https://www.acmicpc.net/problem/1000?a=1#b",
            "p1000",
            Some(1000),
        ),
        ("acmicpc.net/submit/1000/77", "p1000", Some(1000)),
        ("icpc.me/1000", "p1000", Some(1000)),
        ("p1000_v2", "p1000_v2", Some(1000)),
        ("abc300_a", "abc300_a", None),
        ("1000a", "1000a", None),
    ] {
        assert_eq!(for_new(typed).unwrap(), name);
        assert_eq!(number::in_binary_name(name), on_boj);
    }
    for typed in [
        "https://example.com/problem/1",
        "a b",
        "a.rs",
        "-a",
        "deps",
        "007",
    ] {
        assert!(for_new(typed).is_err(), "{typed}");
    }
}
