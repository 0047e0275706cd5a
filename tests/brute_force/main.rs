//! Each solution against a literal reading of its statement, on small random maps.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/maps.rs"]
mod maps;
mod p1445;
mod p27453;
mod p9328;
#[path = "../common/seeded.rs"]
mod seeded;

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

const CASES: u32 = 1500;

struct Expected {
    input: String,
    answer: String,
    /// Whether the case needs the problem's insight.
    is_hard: bool,
}

/// Also fails if the generator stops reaching hard cases.
fn compare<S: Strategy>(problem: &str, cases: S, brute_force: impl Fn(S::Value) -> Expected) {
    let hard = Cell::new(0);
    let outcome = TestRunner::new(seeded::cases(CASES)).run(&cases, |case| {
        let expected = brute_force(case);
        hard.set(hard.get() + u32::from(expected.is_hard));
        let run = common::run(problem, &expected.input);
        let is_quiet = run.stderr.is_empty() || cfg!(feature = "show");
        prop_assert!(run.status.success() && is_quiet, "{:?}", run);
        let output = String::from_utf8(run.stdout).unwrap();
        prop_assert_eq!(output, expected.answer, "on\n{}", expected.input);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    println!("{} of {CASES} cases were hard", hard.get());
    assert!(hard.get() >= CASES / 50);
}
