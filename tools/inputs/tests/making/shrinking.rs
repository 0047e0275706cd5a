//! A failure ends as short as a person would make it.

use std::time::{Duration, Instant};

use inputs::*;

use crate::model::Model;
use crate::problems::*;

#[track_caller]
fn shrunk(validator: Model, text: &str, fails: impl Fn(&[u8]) -> bool) -> String {
    assert!(fails(text.as_bytes()));
    let deadline = Instant::now() + Duration::from_secs(600);
    let steps = shrink(&validator, text.as_bytes(), deadline, &fails);
    for step in &steps {
        assert!(validator.replay(step).is_legal() && fails(step));
    }
    String::from_utf8(steps.last().unwrap().clone()).unwrap()
}

fn lines(count: i64, line: impl Fn(i64) -> String) -> String {
    (1..=count).map(|index| line(index) + "\n").collect()
}

#[test]
fn a_list_keeps_only_the_values_that_matter_and_those_get_lower() {
    let list = "900\n".to_owned() + &lines(900, |i| (i % 899 * 1_000_003).to_string());
    let has_twins = |text: &[u8]| {
        let values = &numbers(text)[1..];
        (1..values.len()).any(|at| values[..at].contains(&values[at]))
    };
    assert_eq!(shrunk(LIST, &list, has_twins), "2\n0\n0\n");
    let overflows = |text: &[u8]| numbers(text)[1..].iter().sum::<i64>() > i32::MAX.into();
    assert!(shrunk(LIST, &list, overflows).starts_with("3\n"));
}

#[test]
fn cases_and_records_go_whether_or_not_a_number_counts_them() {
    let has_77 = |text: &[u8]| numbers(text).contains(&77);
    let case = |i: i64| {
        format!(
            "{}\n{}",
            i % 5 + 1,
            lines(i % 5 + 1, |j| (3 * i + j + 40).to_string()).trim()
        )
    };
    assert_eq!(
        shrunk(CASES, &("30\n".to_owned() + &lines(30, case)), has_77),
        "1\n1\n77\n"
    );
    assert_eq!(shrunk(LINES, &lines(99, |i| i.to_string()), has_77), "77\n");
}

#[test]
fn a_board_loses_rows_and_columns() {
    let row = |r: i64| {
        Vec::from_iter((1..=30).map(|c| if (r, c) == (17, 11) { "9" } else { "3" })).join(" ")
    };
    let table = "40 30\n".to_owned() + &lines(40, row);
    assert_eq!(
        shrunk(TABLE, &table, |text| numbers(text)[2..].contains(&9)),
        "1 1\n9\n"
    );
    let has_floor_before_start = |text: &[u8]| text.windows(2).any(|pair| pair == b".S");
    assert_eq!(
        shrunk(MAZES, MAZE_EXAMPLE, has_floor_before_start),
        "3 4\n####\n#.S#\n####\n0 0\n"
    );
}

#[test]
fn a_tree_stays_one_and_gets_low_numbers() {
    let tree = "200\n".to_owned() + &lines(199, |i| format!("{} {}", 200 - (i - 1) / 3, 200 - i));
    let has_fork = |text: &[u8]| {
        let ends = &numbers(text)[1..];
        ends.iter()
            .any(|vertex| ends.iter().filter(|&end| end == vertex).count() > 2)
    };
    assert!(shrunk(TREE, &tree, has_fork).starts_with("4\n"));
}

#[test]
fn an_input_that_cannot_be_replayed_stays() {
    let deadline = Instant::now() + Duration::from_secs(600);
    assert!(shrink(&LIST, b"2\n1\n", deadline, |_| true).is_empty());
}
