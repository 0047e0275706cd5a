//! What the checkers and the folders of testcase-ac rely on.

use crate::sandbox::{std_program, Sandbox, SUM};

#[test]
fn a_testlib_checker_gets_both_texts_trimmed() {
    let sandbox = Sandbox::with_problem(r#"fn main() { print!("2 \n1\t\n\n") }"#);
    sandbox.write("samples/p1/1.out", "2  \n1\n");
    sandbox.write(
        "samples/p1/checker.rs",
        r#"fn main() {
        let is_trimmed = |n| std::fs::read(std::env::args().nth(n).unwrap()).unwrap() == b"2\n1";
        std::process::exit(if is_trimmed(2) && is_trimmed(3) { 0 } else { 2 })
    }"#,
    );
    sandbox.ps(&["test", "1"]).expect(0, &["AC "]);
}

#[test]
fn a_checker_in_bojs_order_passes_no_wrong_output() {
    let sandbox = Sandbox::with_problem("");
    // It asserts that it can read the answer, and accepts any odd output.
    sandbox.write("samples/p1/checker.rs", r#"fn main() {
        let number = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap().trim().parse::<u8>().unwrap();
        number(2);
        assert!(number(3) % 2 == 1);
    }"#);
    for (settings, printed, code, phrase) in [
        ("", 4, 2, "checker_protocol"),
        ("checker = 'checker.rs'", 4, 2, "checker_protocol"),
        ("", 5, 0, "AC "),
        ("checker_protocol = 'boj'", 4, 1, "WA "),
    ] {
        sandbox.write("samples/p1/problem.toml", settings);
        sandbox.write(
            "src/bin/p1.rs",
            format!("fn main() {{ print!(\"{printed}\") }}"),
        );
        sandbox.ps(&["test", "1"]).expect(code, &[phrase]);
    }
}

#[test]
fn testcase_files_are_inputs_and_metadata_has_the_limits() {
    let sandbox = Sandbox::with_problem(&std_program(r#"println!("{}", a.min(5) + b);"#));
    for (name, content) in [
        ("correct.rs", std_program(SUM).as_str()),
        ("testcase_1.txt", "9 1"),
        ("testcase_2.in.txt", "5 2"),
        ("testcase_2.out.txt", "7"),
        ("metadata.yaml", "title: 'a: b'\ntimeLimitMs: 100500 # long\nmemoryLimitMb: 64\ncodes:\n  timeLimitMs: 1"),
    ] {
        sandbox.write(&format!("samples/p1/{name}"), content);
    }
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["p1/testcase_1.txt", "- 10↵", "2 of 3 passed"])
        .without("warning")
        .without("guess");

    let limits = || {
        let settings = judge::settings::Settings::load(&sandbox.root.join("samples/p1")).unwrap();
        (settings.seconds(), settings.megabytes())
    };
    assert_eq!(limits(), (100.5, 64));
    sandbox.write("samples/p1/problem.toml", "memory_limit_mb = 32");
    assert_eq!(limits(), (100.5, 32));
    sandbox.write("samples/p1/metadata.yaml", "timeLimitMs: soon");
    sandbox
        .ps(&["test", "1"])
        .expect(2, &["metadata.yaml", "timeLimitMs: soon"]);
}

#[test]
fn stress_runs_each_single_generator_once_and_early() {
    let sandbox = Sandbox::with_problem(&std_program(r#"println!("{}", a.min(50) + b);"#));
    let prints = |input: &str| {
        format!("fn main() {{ assert_eq!(std::env::args().len(), 1); print!({input:?}) }}")
    };
    sandbox.write("samples/p1/correct.rs", std_program(SUM));
    sandbox.write("samples/p1/singlegen_1.rs", prints("40 1"));
    sandbox.write("samples/p1/singlegen_2.rs", prints("60 1"));
    sandbox.write("samples/p1/singlegen_2.rs.out", "51");
    sandbox
        .ps(&["test", "1"])
        .expect(0, &["1 of 1 passed"])
        .without("singlegen");
    sandbox.ps(&["stress", "1"]).expect(
        0,
        &[
            "from singlegens        2 passed",
            "no difference from correct.rs\n",
        ],
    );

    std::fs::remove_file(sandbox.root.join("samples/p1/singlegen_2.rs.out")).unwrap();
    sandbox.write(
        "samples/p1/gen.rs",
        r#"fn main() { println!("-{} 1", std::env::args().nth(1).unwrap()) }"#,
    );
    sandbox.ps(&["stress", "1"]).expect(
        1,
        &[
            "WA ",
            "singlegen_2.rs",
            "- 61↵",
            "from generators       50 passed",
        ],
    );
    assert_eq!(sandbox.read("samples/p1/found-1.in"), "60 1");
}
