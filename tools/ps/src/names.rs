//! What users call a problem, and this program.

use std::env;

use anyhow::{ensure, Result};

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

/// This program, as the user has typed it.
pub fn command() -> String {
    // Cargo sets this for a program that it runs, as the workspace's alias makes it do.
    match env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME")) {
        true => "cargo ps".to_owned(),
        false => env::args_os()
            .next()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
    }
}

/// For `--problem`: the number in `1000`, `p1000` or an address.
pub fn typed_number(typed: &str) -> Result<String, &'static str> {
    number(&usual(typed))
        .map(str::to_owned)
        .ok_or("expected a number such as 2178")
}

/// The binary's name that `typed` stands for: `p9328` for `9328` and for the problem's address.
pub fn usual(typed: &str) -> String {
    let typed = typed.trim();
    let name = in_address(typed).unwrap_or(typed);
    match is_number(name) {
        true => format!("p{name}"),
        false => name.to_owned(),
    }
}

/// [`usual`], if a new binary can be called that.
pub fn for_new(typed: &str) -> Result<String> {
    let name = usual(typed);
    ensure!(
        !name.contains("/contest/"),
        "a contest's address does not hold the problem's number. Type that number, or a name such \
         as abc300_a; with --paste, the samples still come from the page"
    );
    let is_legal = name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || c == '_' || c == '-')
        && !name.bytes().all(|byte| byte.is_ascii_digit())
        && !RESERVED.contains(&name.to_lowercase().as_str());
    ensure!(
        is_legal,
        "expected a problem such as 2178, its address, or a binary's name such as abc300_a; \
         found {typed:?}"
    );
    Ok(name)
}

/// The number on BOJ: `1000` for `p1000`, `1000` and `p1000_v2`.
pub fn number(name: &str) -> Option<&str> {
    let stem = name.split(['_', '-']).next()?;
    Some(stem.strip_prefix('p').unwrap_or(stem)).filter(|digits| is_number(digits))
}

pub fn in_address(address: &str) -> Option<&str> {
    let address = address.split_once("://").map_or(address, |(_, rest)| rest);
    let pages = [
        "acmicpc.net/problem/",
        "acmicpc.net/submit/",
        "/problem/",
        "boj.kr/",
        "icpc.me/",
    ];
    let address = address.trim_start_matches("www.");
    let rest = pages.iter().find_map(|page| address.strip_prefix(page))?;
    rest.split(['/', '?', '#'])
        .next()
        .filter(|digits| is_number(digits))
}

fn is_number(text: &str) -> bool {
    let number = text.parse::<u32>();
    number.is_ok_and(|number| number > 0 && number.to_string() == text)
}

/// The few of `names` that are most like `typed`.
pub fn nearest(typed: &str, mut names: Vec<String>) -> Vec<String> {
    let typed = usual(typed);
    names.sort_by_cached_key(|name| strsim::damerau_levenshtein(&usual(name), &typed));
    names.truncate(5);
    names
}

#[test]
fn names_and_numbers() {
    for (typed, name, on_boj) in [
        ("1000", "p1000", Some("1000")),
        (
            "https://www.acmicpc.net/problem/1000?a=1#b",
            "p1000",
            Some("1000"),
        ),
        ("acmicpc.net/submit/1000/77", "p1000", Some("1000")),
        ("icpc.me/1000", "p1000", Some("1000")),
        ("p1000_v2", "p1000_v2", Some("1000")),
        ("abc300_a", "abc300_a", None),
        ("1000a", "1000a", None),
    ] {
        assert_eq!(for_new(typed).unwrap(), name);
        assert_eq!(number(name), on_boj);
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
