//! The problem's number in a path. [`judge::number`] finds it in a single name.

use std::path::Path;

use judge::number::{self, in_name, InName, YEARS};

use crate::paths::{file_name, file_stem, git_root};
use crate::programs;

/// Rules 6 to 9 at the head of the module `problem`.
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
        return number::in_binary_name(&stem);
    }
    None
}

/// Rules 8 and 9: the number that a folder gives to the files in it.
pub fn of_folder(folder: &Path) -> Option<u32> {
    let name = file_name(folder);
    let InName { number, before, .. } = number::first_in(&name)?;
    let is_inside_repository = git_root(folder).is_some_and(|top| top != folder);
    let before = before.trim_matches(number::is_separator);
    if !is_inside_repository && !number::may_be_joined(before) {
        return None;
    }
    // Inside a repository, `p2023` and `boj_2023` can only mean a problem.
    let is_marked = is_inside_repository && !before.is_empty() && number::may_be_joined(before);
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
            ("1000-1999/hanoi.rs", None),
            ("3000~3999/hanoi.rs", None),
            ("01000 ~ 01999/hanoi.rs", None),
            ("1000_1999/hanoi.rs", None),
            ("1000번대/hanoi.rs", None),
            ("1000-1999/1914.rs", Some(1914)),
            ("9047-6174.rs", Some(9047)),
            ("3-1260.rs", Some(1260)),
            ("2024-01-15_1260.rs", Some(1260)),
            ("2024.1.5 1260.rs", Some(1260)),
            ("2024-01/hanoi.rs", None),
            ("2024년/hanoi.rs", None),
            ("2024-1.rs", Some(2024)),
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
