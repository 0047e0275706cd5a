//! `cargo test`, as a solver runs it.

use crate::sandbox::{std_program, Said, Sandbox, SUM};

fn cargo_test(sandbox: &Sandbox, more: &[&str]) -> Said {
    std::fs::remove_dir_all(sandbox.root.join("examples")).unwrap();
    let mut cargo = sandbox.command(env!("CARGO"), &[&["test", "--no-fail-fast"], more].concat());
    // Kept between runs, so that the dependencies are built once.
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/sandbox");
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    // Cargo takes files that are older than the last build for the same ones.
    for name in ["src/lib.rs", "src/bin/p1.rs", "tests/samples.rs"] {
        sandbox.write(name, sandbox.read(name));
    }
    Said::by(cargo.env("CARGO_BUILD_BUILD_DIR", folder))
}

#[test]
fn cargo_test_finds_problems_and_samples_by_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bin/p1.rs", std_program(SUM));
    sandbox.ps(&["new", "2"]).expect(0, &[]);
    for (file, content) in [
        ("p1/problem.toml", "tolerance = 0.01"),
        ("p1/close.in", "1 2"),
        ("p1/close.out", "3.001"),
        ("p1/wrong.in", "2 2"),
        ("p1/wrong.out", "5"),
        ("p1/half.in", "2 2"),
        ("p1/input9.txt", ""),
        ("p3/1.in", ""),
        ("p3/1.out", ""),
    ] {
        sandbox.write(&format!("samples/{file}"), content);
    }
    let phrases = [
        "1 passed; 3 failed; 2 ignored",
        "samples/p1/wrong.in: WA",
        "- 5↵",
        "input9.txt is not used",
        "half.in has no half.out",
        "has no solution src/bin/p3.rs",
    ];
    cargo_test(&sandbox, &[])
        .expect(101, &phrases)
        .without("Compiling boj-ps");
}

#[test]
fn a_sample_gets_the_judges_stack_and_wide_limits() {
    let body = r#"fn depth(n: u64) -> u64 { if n == 0 { 0 } else { 1 + depth(n - 1) } }
        match a { 1 => drop(depth(1_000_000)), 2 => drop(vec![1u8; 3 << 30]), _ => loop {} }"#;
    let sandbox = Sandbox::with_problem(&std_program(&format!("{body} {SUM}")));
    sandbox.write(
        "samples/p1/problem.toml",
        "time_limit_seconds = 0.01\nmemory_limit_mb = 64",
    );
    for a in [2, 3, 4] {
        sandbox.write(&format!("samples/p1/{a}.in"), format!("{a} 0"));
        sandbox.write(&format!("samples/p1/{a}.out"), "");
    }
    let phrases = [
        "1 passed; 2 failed; 1 ignored",
        "another sample ran out of time",
        "2.in: MLE",
        "3.in: TLE",
        "`cargo ps test` applies the real",
    ];
    cargo_test(&sandbox, &["--test", "samples", "--", "--test-threads=1"]).expect(101, &phrases);
}

#[test]
fn it_runs_the_solvers_own_tests_and_none_of_ours() {
    let sandbox = Sandbox::with_problem(&(std_program(SUM) + "#[test] fn in_a_solution() {}"));
    sandbox.write("src/lib.rs", sandbox.read("src/lib.rs") + "pub mod mine;");
    sandbox.write(
        "src/mine.rs",
        "use crate::Shape;\n/// ```\n/// boj::mine::one();\n/// ```\n\
         pub fn one() -> Shape { Shape::new(1, 1) }\n#[test] fn in_a_module() {}",
    );
    sandbox.write("tests/mine.rs", "#[test] fn in_a_file() {}");
    sandbox.write("samples/p1/problem.toml", "checker = 'check.rs'");
    sandbox.write("samples/p1/check.rs", r#"fn main() { assert!(std::fs::read(std::env::args().nth(2).unwrap()).unwrap() == b"3\n") }"#);
    sandbox.write("samples/p1/1.out", "only the checker accepts this");
    let phrases = [
        "in_a_solution ... ok",
        "in_a_module ... ok",
        "in_a_file ... ok",
        "mine::one (line 2) ... ok",
    ];
    cargo_test(&sandbox, &[])
        .expect(0, &phrases)
        .without("src/io/")
        .without("recipes");
}

#[test]
fn a_reference_answers_and_libtests_flags_are_taken() {
    let sandbox = Sandbox::with_problem(&std_program(r#"println!("{}", a.min(5) + b);"#));
    sandbox.write("samples/p1/ref.rs", std_program(SUM));
    for (name, input) in [("small", "2 2"), ("large", "9 2"), ("other", "9 9")] {
        sandbox.write(&format!("samples/p1/{name}.in"), input);
    }
    cargo_test(&sandbox, &["--", "--no-capture", "small", "large"])
        .expect(101, &["1 passed; 1 failed", "- 11↵"]);
}

#[test]
fn a_variant_is_tested_on_its_problems_samples_and_on_its_own() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    sandbox.write("src/bin/p1_v2.rs", std_program("println!(\"4\");"));
    sandbox.write("samples/p1_v2/own.in", "2 2");
    sandbox.write("samples/p1_v2/own.out", "4");
    let said = cargo_test(&sandbox, &["--test", "samples"]);
    said.expect(101, &["2 passed; 1 failed", "---- p1_v2::1 ----"]);
}
