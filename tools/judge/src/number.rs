//! The problem's number in the name of a binary, a file or a folder.
//!
//! 1. It is the first number from 1000 to 99999. In a name as plain as `p7`, it may have any size.
//! 2. A number that is joined to another contest does not count: `ucpc2023`, `cf_1607`, `1607A`.
//! 3. Nor does a range or a date: `1000-1999`, `1000번대`, `2024-01-15`.

use std::ops::RangeInclusive;

/// A smaller number is more likely part of a title, and a larger one a date.
const BOJ_NUMBERS: RangeInclusive<u32> = 1000..=99_999;
pub const YEARS: RangeInclusive<u32> = 2000..=2099;

/// Words for this judge, a problem or a solution, which may be joined to a number.
const OUR_WORDS: [&str; 9] = [
    "boj", "bj", "baekjoon", "no", "prob", "problem", "sol", "solution", "main",
];
/// After one of these, a number is another contest's even with a separator between them.
const OTHER_CONTESTS: [&str; 12] = [
    "aoc",
    "atcoder",
    "cf",
    "codeforces",
    "icpc",
    "jungol",
    "koi",
    "lc",
    "leetcode",
    "programmers",
    "swea",
    "ucpc",
];

/// A number that counts, and the text on both sides of it in its name.
pub struct InName<'a> {
    pub number: u32,
    pub before: &'a str,
    after: &'a str,
}

/// The number that `digits` spell, without a sign or leading zeros.
pub fn parse(digits: &str) -> Option<u32> {
    let number: u32 = digits.parse().ok()?;
    if number == 0 || number.to_string() != digits {
        return None;
    }
    Some(number)
}

/// 1000 for `p1000`, `1000` and `p1000_v2`. The number may have any size.
pub fn in_binary_name(name: &str) -> Option<u32> {
    let first_word = name.split(['_', '-']).next()?;
    if let Some(digits) = first_word.strip_prefix('p') {
        return parse(digits);
    }
    let number = parse(first_word)?;
    match past_range_or_date(number, &name[first_word.len()..]) {
        Some(_) => None,
        None => Some(number),
    }
}

pub fn in_name(name: &str) -> Option<u32> {
    Some(first_in(name)?.number)
}

/// For the name of a binary or of its file.
pub fn in_program_name(name: &str) -> Option<u32> {
    in_binary_name(name).or(in_name(name))
}

/// The two names that the folder of a problem's samples may have.
pub fn usual_names(number: u32) -> [String; 2] {
    [format!("p{number}"), number.to_string()]
}

/// The folders that count beside the problem's for a variant, whose name holds the number and more:
/// `q1000` and `q1000_v2` for `q1000_v2`. Any other name has none.
pub fn names_of_variant(name: &str) -> Vec<String> {
    let Some(number) = in_program_name(name) else {
        return Vec::new();
    };
    let after = first_in(name).map_or("", |found| found.after);
    let up_to_number = &name[..name.len() - after.len()];
    let mut names = vec![up_to_number.to_owned(), name.to_owned()];
    names.dedup();
    names.retain(|name| !usual_names(number).contains(name));
    names
}

pub fn first_in(name: &str) -> Option<InName<'_>> {
    let mut rest = name;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let before = &name[..name.len() - rest.len() + start];
        let (digits, after) = split_digits(&rest[start..]);
        rest = after;
        let Ok(number) = digits.parse() else {
            continue;
        };
        if is_another_contests(before, after) {
            continue;
        }
        if let Some(past) = past_range_or_date(number, after) {
            rest = past;
        } else if BOJ_NUMBERS.contains(&number) {
            return Some(InName {
                number,
                before,
                after,
            });
        }
    }
    None
}

fn split_digits(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    text.split_at(text.len() - rest.len())
}

/// Rule 3. If `first` starts a range or a date, returns the text after the numbers that belong to it.
fn past_range_or_date(first: u32, after: &str) -> Option<&str> {
    if after.starts_with("번대") || after.starts_with('년') {
        return Some(after);
    }
    let after_mark = after.trim_start().strip_prefix(['-', '~', '_', '.'])?;
    let (digits, rest) = split_digits(after_mark.trim_start());
    let second: u32 = digits.parse().ok()?;
    // `3-1260` is the third problem of a list, and `3004-6174` has a number as its title.
    let ends_as_a_range = matches!(second % 10, 0 | 9) || after.trim_start().starts_with('~');
    let are_problems = BOJ_NUMBERS.contains(&first) && BOJ_NUMBERS.contains(&second);
    let is_range = are_problems && first < second && ends_as_a_range;
    // `2024-1` may be a first try at the problem 2024, unless a day follows.
    let (day, _) = split_digits(rest.trim_start_matches(['-', '_', '.']));
    let is_written_as_month = digits.len() == 2 || matches!(day.len(), 1 | 2);
    let is_date = YEARS.contains(&first) && (1..=12).contains(&second) && is_written_as_month;
    (is_range || is_date).then_some(rest)
}

/// Rule 2, given the text on both sides of a number.
fn is_another_contests(before: &str, after: &str) -> bool {
    if !may_be_joined(last_letters(before)) {
        return true;
    }
    let word_before = last_letters(before.trim_end_matches(is_separator));
    if OTHER_CONTESTS.contains(&word_before.to_lowercase().as_str()) {
        return true;
    }
    // A lone letter is a task of a round, as in `1607A`. The `v` of `1000v2` is a version.
    let letters_after = after.chars().take_while(char::is_ascii_alphabetic).count();
    letters_after == 1 && !after.starts_with('v')
}

/// Whether these letters may stand straight before one of BOJ's numbers.
pub fn may_be_joined(letters: &str) -> bool {
    letters.len() <= 1 || OUR_WORDS.contains(&letters.to_lowercase().as_str())
}

fn last_letters(text: &str) -> &str {
    let rest = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    &text[rest.len()..]
}

pub fn is_separator(c: char) -> bool {
    matches!(c, '_' | '-' | ' ')
}
