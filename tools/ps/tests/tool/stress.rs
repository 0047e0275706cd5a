//! The `stress` command.

use crate::sandbox::{std_program, Said, Sandbox, SUM};

const GENERATOR: &str = r#"fn main() {
    let args: Vec<String> = std::env::args().collect();
    println!("{} {}", args[args.len() - 2], args[args.len() - 1]);
}"#;

const REFERENCE: &str = r#"fn main() {
    boj::run(|io| {
        proconio::input! { from io.source(), a: boj::Size, b: boj::Size }
        writeln!(io, "{}", a + b);
    });
}"#;

fn sandbox(body: &str) -> Sandbox {
    let sandbox = Sandbox::with_problem(&std_program(body));
    sandbox.write("samples/p1/problem.toml", "time_limit_seconds = 120");
    sandbox.write("my gen.rs", GENERATOR);
    sandbox.write("ref.rs", std_program(SUM));
    sandbox
}

fn stress(sandbox: &Sandbox, generator: &str, reference: &str) -> Said {
    let options = ["--runs", "50", "--max-size", "5"];
    let mut tool = sandbox.tool(&["stress", "1", "--gen", generator, "--ref", reference]);
    // These helpers either end at once or never.
    Said::by(tool.args(options).env("BOJ_HELPER_SECONDS", "1"))
}

#[test]
fn the_first_and_smallest_difference_becomes_a_finding() {
    let sandbox = sandbox(r#"println!("{}", a + b.min(2));"#);
    sandbox.write("ref.rs", REFERENCE);
    stress(&sandbox, "my gen.rs", "ref.rs").expect(
        1,
        &["WA ", "seed 21, size 3", "created samples/p1/found-1.in"],
    );
    assert_eq!(
        sandbox.read("samples/p1/found-1.in") + &sandbox.read("samples/p1/found-1.out"),
        "21 3\n24\n"
    );
    stress(&sandbox, "my gen.rs", "ref.rs")
        .expect(1, &["MB  samples/p1/found-1.in\n"])
        .without("seed")
        .without("compiled");

    sandbox.write("src/bin/p1.rs", std_program(SUM));
    stress(&sandbox, "'my gen.rs' extra", "ref.rs").expect(
        0,
        &[
            "from generators       50 passed, up to 5 B",
            "p1: no difference from ref.rs, but no large input was tried\n",
        ],
    );
}

#[test]
fn a_crash_or_a_time_out_is_a_counterexample() {
    let crashing = sandbox(&format!("assert!(a < 4); {SUM}"));
    stress(&crashing, "my gen.rs", "ref.rs")
        .expect(1, &["RE ", "seed 4,", "src/bin/p1.rs:5", "found-1.out"]);
    let endless = sandbox(&format!(
        "while b == 1 {{ std::hint::black_box(b); }} {SUM}"
    ));
    endless.write("samples/p1/problem.toml", "time_limit_seconds = 0.2");
    stress(&endless, "my gen.rs", "ref.rs").expect(1, &["TLE", "seed 1,", "found-1.out"]);
}

#[test]
fn without_a_reference_it_looks_for_panics() {
    let sandbox = sandbox("println!(\"{}\", (a as u8 * 10) as i64 / 10 + b);");
    let hunt = |runs: &str| sandbox.ps(&["stress", "1", "--gen", "my gen.rs", "--runs", runs]);
    hunt("25").expect(
        0,
        &["25 passed", "nothing was compared", "samples/p1/ref.py"],
    );
    hunt("26").expect(
        1,
        &[
            "src/bin/p1.rs:5: attempt to multiply",
            "created samples/p1/found-1.in",
        ],
    );
    assert_eq!(sandbox.read("samples/p1/found-1.in"), "26 100\n");
    hunt("1").expect(1, &["RE ", "MB  samples/p1/found-1.in"]);
    assert!(!sandbox.has("samples/p1/found-1.out"));
}

#[test]
fn a_failing_helper_is_not_blamed_on_the_solution() {
    let sandbox = sandbox(SUM);
    sandbox.write("panics.rs", "fn main() {\n    panic!();\n}");
    sandbox.write("silent.rs", "fn main() {}");
    sandbox.write("broken.rs", "fn main() { 1 }");
    for (generator, reference, phrases) in [
        (
            "panics.rs",
            "ref.rs",
            ["the generator `panics.rs` failed on seed 1", "panics.rs:2"],
        ),
        (
            "silent.rs",
            "ref.rs",
            ["the generator `silent.rs` failed", "printed nothing"],
        ),
        (
            "no-such-program",
            "ref.rs",
            ["the generator `no-such-program` failed", "cannot start"],
        ),
        (
            "missing.rs",
            "ref.rs",
            ["the generator `missing.rs`", "cannot read"],
        ),
        (
            "my gen.rs",
            "panics.rs",
            [
                "the reference `panics.rs` failed on the sample 1",
                "input:\n  1 2",
            ],
        ),
        (
            "my gen.rs",
            "silent.rs",
            ["the reference `silent.rs` failed on the sample 1", "WA"],
        ),
        (
            "my gen.rs",
            "broken.rs",
            ["the reference `broken.rs`", "broken.rs:1"],
        ),
    ] {
        stress(&sandbox, generator, reference).expect(2, &phrases);
    }
    assert!(!sandbox.has("samples/p1/found-1.in"));
}

#[cfg(unix)]
#[test]
fn helpers_can_be_any_command() {
    let said = stress(&sandbox(SUM), "echo", "sh -c 'read a b; echo $((a + b))'");
    said.expect(0, &["no difference"]);
}

#[test]
fn sizes_reach_the_largest() {
    let sandbox = sandbox(&format!("assert!(b < 100); {SUM}"));
    for runs in ["1", "10"] {
        let _ = std::fs::remove_file(sandbox.root.join("samples/p1/found-1.in"));
        sandbox
            .ps(&["stress", "1", "--gen", "my gen.rs", "--runs", runs])
            .expect(1, &["RE ", "size 100"]);
    }
}

#[test]
fn a_generator_must_vary_unless_another_does() {
    let sandbox = sandbox(r#"println!("{}", a.min(5) + b);"#);
    sandbox.write("samples/p1/gen_fixed.rs", "fn main() { println!(\"5 5\") }");
    sandbox.write("samples/p1/ref.rs", std_program(SUM));
    sandbox
        .ps(&["stress", "1"])
        .expect(2, &["`gen_fixed.rs` printed the same input for every seed"]);
    assert!(!sandbox.has("samples/p1/found-1.in"));
    sandbox.write("samples/p1/gen_random.rs", GENERATOR);
    sandbox
        .ps(&["stress", "1"])
        .expect(1, &["WA ", "your ref.rs    "]);
}

#[test]
fn the_reference_beside_the_samples_serves_any_generator() {
    let sandbox = sandbox(SUM);
    let stress = || sandbox.ps(&["stress", "1", "--gen", "my gen.rs", "--runs", "3"]);
    stress().expect(0, &["nothing was compared"]);
    sandbox.write("samples/p1/correct.java", "");
    stress().expect(2, &["--ref 'java samples/p1/correct.java'"]);
    sandbox.write("samples/p1/slow.rs", std_program(SUM));
    stress().expect(0, &["no difference", "using your my gen.rs, slow.rs"]);
    sandbox.write(
        "samples/p1/slow.rs",
        std_program("println!(\"{}\", a * b);"),
    );
    stress().expect(2, &["`slow.rs` failed on the sample 1"]);
    assert!(!sandbox.has("samples/p1/found-1.in"));
}

#[test]
fn an_input_with_one_more_space_is_another_input() {
    let sandbox = Sandbox::with_problem(
        r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len() - 1) }"#,
    );
    sandbox.write("ref.rs", std_program(SUM));
    sandbox.write("my gen.rs", r#"fn main() { println!("1 2{}", " ".repeat(std::env::args().nth(1).unwrap().parse().unwrap())) }"#);
    stress(&sandbox, "my gen.rs", "ref.rs").expect(1, &["created samples/p1/found-1.in"]);
    assert_eq!(sandbox.read("samples/p1/found-1.in"), "1 2 \n");
}

#[test]
fn a_reference_may_be_too_slow_for_some_samples_but_not_for_all() {
    let sandbox = sandbox(SUM);
    sandbox.write("samples/p1/2.in", "999 1");
    sandbox.write("samples/p1/2.out", "1000");
    let slow = |limit: u32| {
        std_program(&format!(
            "while a > {limit} {{ std::hint::black_box(a); }} {SUM}"
        ))
    };
    sandbox.write("ref.rs", slow(500));
    stress(&sandbox, "my gen.rs", "ref.rs").expect(0, &["no difference"]);
    std::fs::remove_file(sandbox.root.join("samples/p1/1.in")).unwrap();
    stress(&sandbox, "my gen.rs", "ref.rs").expect(2, &["`ref.rs` failed on the sample 2: TLE"]);
}

#[test]
fn a_reference_that_runs_out_of_time_on_a_large_size_gets_no_more_such_inputs() {
    let sandbox = sandbox(SUM);
    sandbox.write(
        "ref.rs",
        std_program(&format!("while b > 3 {{ std::hint::black_box(b); }} {SUM}")),
    );
    stress(&sandbox, "my gen.rs", "ref.rs").expect(
        0,
        &[
            "50 passed",
            "20 of them not compared",
            "note: the reference `ref.rs` failed on my gen.rs, seed 31, size 4",
        ],
    );
}
