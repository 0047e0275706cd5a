//! `cargo test`, as a solver runs it.

use toml_edit::{value, DocumentMut};

use crate::sandbox::{in_our_build_folder, read_ours, std_program, Said, Sandbox, OURS, SUM};

/// Our package with its test of the samples. It is built in the real build folder, which has most of
/// its crates already, so each test gives the package a `name` of its own.
fn package(name: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::with_problem(source);
    for path in [".cargo/config.toml", "tests/samples.rs"] {
        // A copy may keep its old time, and Cargo would then reuse the last run's build.
        sandbox.write(path, read_ours(path));
    }
    let ours: DocumentMut = read_ours("Cargo.toml").parse().unwrap();
    let mut manifest: DocumentMut = sandbox.read("Cargo.toml").parse().unwrap();
    manifest["package"]["name"] = value(name);
    manifest["lib"]["name"] = value("boj");
    manifest["test"] = ours["test"].clone();
    manifest["dev-dependencies"]["judge"]["path"] = value(format!("{OURS}/tools/judge"));
    sandbox.write("Cargo.toml", manifest.to_string());
    sandbox
}

fn cargo_test(sandbox: &Sandbox, more: &[&str]) -> Said {
    let mut cargo = sandbox.command(env!("CARGO"), &[&["test", "--no-fail-fast"], more].concat());
    Said::by(in_our_build_folder(&mut cargo))
}

#[test]
fn cargo_test_does_not_build_the_tool() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    Said::by(cargo.args(["tree", "--prefix=none"]).current_dir(OURS))
        .expect(0, &["\njudge v"])
        .without("\nboj-ps v")
        .without("\nbundler v");
}

#[test]
fn cargo_test_finds_problems_and_samples_by_itself() {
    let sandbox = package("finds", &std_program(SUM));
    sandbox.ps(&["new", "2"]).expect(0, &[]);
    for (file, content) in [
        ("p1/problem.toml", "tolerance = 0.01"),
        ("p1/close.in", "1 2"),
        ("p1/close.out", "3.001"),
        ("p1/wrong.in", "2 2"),
        ("p1/wrong.out", "5"),
        ("p1/half.in", "2 2"),
        ("p1/input9.txt", ""),
        // A finding of `stress` is neither a test nor a stray file.
        ("p1/found-1.in", "1 1"),
        ("p1/found-1.out", "7"),
        ("p1/found-2.dismissed", ""),
        ("p3/1.in", ""),
        ("p3/1.out", ""),
    ] {
        sandbox.write(&format!("samples/{file}"), content);
    }
    let phrases = [
        "2 passed; 3 failed; 2 ignored",
        "samples/p1/wrong.in: WA",
        "- 5↵",
        "input9.txt is not used",
        "half.in has no half.out",
        "has no solution src/bin/p3.rs",
    ];
    cargo_test(&sandbox, &[])
        .expect(101, &phrases)
        .without("found-");
}

#[test]
fn a_sample_gets_the_judges_stack_and_wide_limits() {
    let body = r#"fn depth(n: u64) -> u64 { if n == 0 { 0 } else { 1 + depth(n - 1) } }
        match a { 1 => drop(depth(1_000_000)), 2 => drop(vec![1u8; 3 << 30]), _ => loop {} }"#;
    let sandbox = package("limits", &std_program(&format!("{body} {SUM}")));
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
    let sandbox = package(
        "own-tests",
        &(std_program(SUM) + "#[test] fn in_a_solution() {}"),
    );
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
    let sandbox = package(
        "reference",
        &std_program(r#"println!("{}", a.min(5) + b);"#),
    );
    sandbox.write("samples/p1/ref.rs", std_program(SUM));
    for (name, input) in [("small", "2 2"), ("large", "9 2"), ("other", "9 9")] {
        sandbox.write(&format!("samples/p1/{name}.in"), input);
    }
    cargo_test(&sandbox, &["--", "--no-capture", "small", "large"])
        .expect(101, &["1 passed; 1 failed", "- 11↵"]);
}

#[test]
fn a_variant_is_tested_on_its_problems_samples_and_on_its_own() {
    let sandbox = package("variant", &std_program(SUM));
    sandbox.write("src/bin/p1_v2.rs", std_program("println!(\"4\");"));
    sandbox.write("samples/p1_v2/own.in", "2 2");
    sandbox.write("samples/p1_v2/own.out", "4");
    let said = cargo_test(&sandbox, &["--test", "samples"]);
    said.expect(101, &["2 passed; 1 failed", "---- p1_v2::1 ----"]);
}
