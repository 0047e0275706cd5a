//! The answers of the three solutions, against a literal reading of each statement on small
//! random maps. A solver who deletes one of the solutions deletes its brute force here too.

mod p1445;
mod p27453;
mod p9328;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use library_tests::{maps, programs, seeded};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

const CASES: u32 = 1500;

struct Expected {
    input: String,
    answer: String,
    /// Whether the case needs the problem's insight.
    is_hard: bool,
}

fn solution(problem: &str) -> &'static Path {
    static BUILT: OnceLock<std::collections::BTreeMap<String, PathBuf>> = OnceLock::new();
    let built = BUILT.get_or_init(|| programs::build("--bins"));
    let Some(solution) = built.get(problem) else {
        panic!("there is no binary {problem}. If that is meant, remove its tests from tools/library-tests/tests/solutions");
    };
    solution
}

/// The words that the solution prints, one space apart.
fn answer_of(solution: &Path, input: &str) -> String {
    let run = programs::run(&mut Command::new(solution), input);
    assert!(run.status.success(), "{run:?} on\n{input}");
    Vec::from_iter(String::from_utf8(run.stdout).unwrap().split_whitespace()).join(" ")
}

/// Also fails if the generator stops reaching hard cases.
fn compare<S: Strategy>(problem: &str, cases: S, brute_force: impl Fn(S::Value) -> Expected) {
    let solution = solution(problem);
    let hard = Cell::new(0);
    let outcome = TestRunner::new(seeded::cases(CASES)).run(&cases, |case| {
        let expected = brute_force(case);
        hard.set(hard.get() + u32::from(expected.is_hard));
        let right = Vec::from_iter(expected.answer.split_whitespace()).join(" ");
        prop_assert_eq!(
            answer_of(solution, &expected.input),
            right,
            "on\n{}",
            expected.input
        );
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    println!("{} of {CASES} cases were hard", hard.get());
    assert!(hard.get() >= CASES / 50);
}

/// docs/development.md promises this of the three solutions.
#[test]
fn clear_input_beyond_the_statement_is_answered() {
    let corridor = format!("S{}H", "0".repeat(99_998));
    let shaft: String = corridor.chars().flat_map(|cell| [cell, '\n']).collect();
    for (problem, input, answer) in [
        ("p9328", "0", ""),
        ("p9328", "1\n3 3\n*A*\n*$*\n***\naaa", "1\n"),
        ("p27453", "1 2 0\nHS", "1\n"),
        ("p27453", "1 5 4294967295\nS999H", "4\n"),
        ("p27453", "1 3 4294967295\nSXH", "-1\n"),
        ("p27453", "1 5 256\nS999H", "4\n"),
        ("p27453", &format!("1 100000 0\n{corridor}"), "99999\n"),
        ("p27453", &format!("100000 1 0\n{shaft}"), "99999\n"),
        ("p1445", "2 1\nF\nS", "0 0\n"),
    ] {
        assert_eq!(answer_of(solution(problem), input), answer.trim_end());
    }
}
