//! A second solution of a problem, such as `p1000_v2`.

use crate::own_repository::{ps, repository, PACKAGE};
use crate::sandbox::{std_program, Sandbox, SUM};

const WRONG_FROM_6: &str = r#"println!("{}", a.min(5) + b);"#;

fn with_variant() -> Sandbox {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        ("src/bin/p1000.rs", &std_program(SUM)),
        ("in", "9 1"),
        ("out", "10"),
    ]);
    ps(&sandbox, "", &["new", "p1000_v2"]).expect(0, &["created src/bin/p1000_v2.rs"]);
    sandbox.write("src/bin/p1000_v2.rs", std_program(WRONG_FROM_6));
    sandbox
}

#[test]
fn a_counterexample_of_the_problem_stops_its_variant() {
    let sandbox = with_variant();
    assert!(!sandbox.has("samples/p1000_v2"));
    ps(&sandbox, "", &["add", "1000", "--in", "in", "--out", "out"]).expect(0, &[]);
    ps(&sandbox, "", &["submit", "p1000_v2"]).expect(1, &["WA ", "1 of 2 passed"]);
}

#[test]
fn a_folder_from_an_earlier_release_counts_in_addition() {
    let sandbox = with_variant();
    sandbox.write("samples/p1000_v2/1.in", "9 1");
    sandbox.write("samples/p1000_v2/1.out", "10");
    let test = || ps(&sandbox, "", &["test", "p1000_v2"]);
    test().expect(
        1,
        &[
            "samples/p1000 and samples/p1000_v2",
            "p1000_v2.1",
            "1 of 2 passed",
        ],
    );
    ps(&sandbox, "", &["test", "1000"]).expect(0, &["1 of 1 passed"]);

    sandbox.write("samples/p1000_v2/problem.toml", "tolerance = 0.5");
    test().expect(0, &["2 of 2 passed"]).without("differ");
    sandbox.write("samples/p1000/problem.toml", "tolerance = 0.1");
    test().expect(
        1,
        &["the settings in samples/p1000_v2 differ", "1 of 2 passed"],
    );
}

#[test]
fn a_variant_finds_the_folder_with_its_own_prefix_and_is_told_of_another() {
    let sandbox = repository(&[
        ("Cargo.toml", PACKAGE),
        ("src/bin/q1001.rs", "fn main() {}"),
        ("samples/q1001/1.in", ""),
    ]);
    ps(&sandbox, "", &["new", "q1001_v2"]).expect(0, &["samples/q1001/problem.toml"]);
    ps(&sandbox, "", &["new", "p1001_v3"]).expect(0, &["samples/q1001 is for src/bin/q1001.rs"]);
}
