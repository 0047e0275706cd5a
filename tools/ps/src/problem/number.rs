//! The problem's number in a name or a path: rules 5 to 9 of `mod.rs`.

use std::ops::RangeInclusive;
use std::path::Path;

use super::programs;
use crate::paths::{file_name, file_stem, git_root};

/// A smaller number is more likely part of a title, and a larger one a date.
const BOJ_NUMBERS: RangeInclusive<u32> = 1000..=99_999;
const YEARS: RangeInclusive<u32> = 2000..=2099;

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

/// A number that counts, and the text before it in its name.
struct InName<'a> {
    number: u32,
    before: &'a str,
}

/// The number that `digits` spell, without a sign or leading zeros.
pub fn parse(digits: &str) -> Option<u32> {
    let number: u32 = digits.parse().ok()?;
    if number == 0 || number.to_string() != digits {
        return None;
    }
    Some(number)
}

/// Rule 5: 1000 for `p1000`, `1000` and `p1000_v2`. The number may have any size.
pub fn in_binary_name(name: &str) -> Option<u32> {
    let first_word = name.split(['_', '-']).next()?;
    parse(first_word.strip_prefix('p').unwrap_or(first_word))
}

/// Rules 6 and 7, for the name of one file or folder.
pub fn in_name(name: &str) -> Option<u32> {
    Some(first_in(name)?.number)
}

/// Rules 5 to 7, for the name of a binary or of its file.
pub fn in_program_name(name: &str) -> Option<u32> {
    in_binary_name(name).or(in_name(name))
}

/// Rules 6 to 9.
pub fn in_path(file: &Path) -> Option<u32> {
    let stem = file_stem(file);
    let folder = file.parent()?;
    if let Some(number) = before_title(&file_name(folder), &stem) {
        return Some(number);
    }
    if let Some(number) = in_name(&stem) {
        return Some(number);
    }
    let top = git_root(folder);
    for folder in folder.ancestors() {
        if let Some(number) = of_folder(folder) {
            return Some(number);
        }
        if Some(folder) == top {
            break;
        }
    }
    // `new 7` writes `p7.rs`, so that form counts whatever the size of its number.
    if stem.starts_with('p') {
        return in_binary_name(&stem);
    }
    None
}

/// Rules 8 and 9: the number that a folder gives to the files in it.
pub fn of_folder(folder: &Path) -> Option<u32> {
    let name = file_name(folder);
    let InName { number, before } = first_in(&name)?;
    let is_inside_repository = git_root(folder).is_some_and(|top| top != folder);
    let before = before.trim_matches(is_separator);
    if !is_inside_repository && !may_be_joined(before) {
        return None;
    }
    // Inside a repository, `p2023` and `boj_2023` can only mean a problem.
    let is_marked = is_inside_repository && !before.is_empty() && may_be_joined(before);
    if YEARS.contains(&number) && !is_marked && programs::are_several_in(folder) {
        return None;
    }
    Some(number)
}

/// BaekjoonHub names a folder `NUMBER. TITLE` and the file in it `TITLE`.
fn before_title(folder_name: &str, stem: &str) -> Option<u32> {
    let before = folder_name.strip_suffix(stem)?;
    in_name(before.trim_end().strip_suffix('.')?)
}

fn first_in(name: &str) -> Option<InName<'_>> {
    let mut searched_to = 0;
    for digits in name.split(|c: char| !c.is_ascii_digit()) {
        let start = searched_to + name[searched_to..].find(digits)?;
        searched_to = start + digits.len();
        let Ok(number) = digits.parse() else {
            continue;
        };
        let before = &name[..start];
        let after = &name[searched_to..];
        if BOJ_NUMBERS.contains(&number) && !is_another_contests(before, after) {
            return Some(InName { number, before });
        }
    }
    None
}

/// Rule 7, given the text on both sides of a number.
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
fn may_be_joined(letters: &str) -> bool {
    letters.len() <= 1 || OUR_WORDS.contains(&letters.to_lowercase().as_str())
}

fn last_letters(text: &str) -> &str {
    let rest = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    &text[rest.len()..]
}

fn is_separator(c: char) -> bool {
    matches!(c, '_' | '-' | ' ')
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The number of the first file, once all exist.
    fn number_among(paths: &[&str]) -> Option<u32> {
        let folder = tempfile::tempdir().unwrap();
        for path in paths {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "fn main() {}").unwrap();
        }
        in_path(&folder.path().join(paths[0]))
    }

    #[test]
    fn a_path_in_a_repository_has_at_most_one_number() {
        for (path, number) in [
            ("1000.rs", Some(1000)),
            ("1000 - A+B.rs", Some(1000)),
            ("2024/q1000.rs", Some(1000)),
            ("2024/1000/src/main.rs", Some(1000)),
            ("백준1000번.rs", Some(1000)),
            ("Main1000v2.rs", Some(1000)),
            ("p27294main.rs", Some(27294)),
            ("boj_g4_11662_ternary_search.rs", Some(11662)),
            ("src/id/d0173/q17353.rs", Some(17353)),
            ("17000/17013 - Flipper.rs", Some(17013)),
            ("_2438/main.rs", Some(2438)),
            ("02751_sorting_2.rs", Some(2751)),
            ("2292/rust.rs", Some(2292)),
            ("2004/rust.rs", Some(2004)),
            ("Gold/24042. 횡단보도/횡단보도.rs", Some(24042)),
            ("12100.\u{2005}2048/2048.rs", Some(12100)),
            ("9047 - 6174.rs", Some(9047)),
            ("ucpc2023_28449.rs", Some(28449)),
            ("p7_v2.rs", Some(7)),
            ("src/main.rs", None),
            ("abc300_a.rs", None),
            ("abc300/1.rs", None),
            ("20240101.rs", None),
            ("ucpc2023_a.rs", None),
            ("UCPC-2023/a.rs", None),
            ("cf1234_a.rs", None),
            ("cf/1607A.rs", None),
            ("cf/1607B1.rs", None),
            ("aoc2021/day1.rs", None),
        ] {
            let path = format!("5555/ps-2024/{path}");
            assert_eq!(
                number_among(&[&path, "5555/ps-2024/.git"]),
                number,
                "{path}"
            );
        }
    }

    #[test]
    fn a_year_and_the_folders_round_a_repository_give_no_number() {
        for (paths, number) in [
            (&["2025/plus.rs", "2025/minus.rs", ".git"][..], None),
            (&["2025-1/plus.rs", "2025-1/minus.rs", ".git"], None),
            (&["p2025/bfs.rs", "p2025/dfs.rs", ".git"], Some(2025)),
            (&["2178/bfs.rs", "2178/dfs.rs", ".git"], Some(2178)),
            (&["boj1000/src/main.rs", "boj1000/.git"], Some(1000)),
            (&["kim-1004/src/main.rs", "kim-1004/.git"], None),
            (&["boj2024/a.rs", "boj2024/b.rs", "boj2024/.git"], None),
            (&["1000 A+B/src/main.rs"], Some(1000)),
            (&["backup-1234/main.rs"], None),
        ] {
            assert_eq!(number_among(paths), number, "{paths:?}");
        }
    }
}
