//! Checkers and interactors.

use crate::sandbox::{read_ours, std_program, Sandbox, SUM};

#[test]
fn checkers_run_under_their_own_protocols() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    sandbox.write("samples/p1/1.out", "the answer");
    // Its first argument says which file must be the output, and how to end if it is not.
    sandbox.write(
        "samples/p1/check.rs",
        r#"fn main() {
            let args: Vec<String> = std::env::args().collect();
            let [place, code] = [1, 2].map(|n| args[n].parse::<usize>().unwrap());
            if std::fs::read_to_string(&args[2 + place]).unwrap().trim_end() != format!("{}", boj::Dir::ALL.len() - 1) {
                if code == 0 { std::process::abort() } else { std::process::exit(code as i32) }
            }
        }"#,
    );
    for (arguments, protocol, code, phrase) in [
        ("2 1", "", 0, "AC "),
        ("3 0", "", 2, "the checker `check.rs 3 0` failed"),
        ("3 0", "checker_protocol = 'boj'", 0, "AC "),
        ("2 0", "checker_protocol = 'boj'", 1, "WA "),
        ("2 2", "checker_protocol = 'testlib'", 0, "AC "),
        ("3 1", "checker_protocol = 'testlib'", 1, "WA "),
        ("3 2", "checker_protocol = 'testlib'", 1, "PE "),
        ("3 4", "checker_protocol = 'testlib'", 1, "PE "),
        ("3 8", "checker_protocol = 'testlib'", 1, "PE "),
        ("3 3", "checker_protocol = 'testlib'", 2, "failed"),
    ] {
        sandbox.write(
            "samples/p1/problem.toml",
            format!("checker = 'check.rs {arguments}'\n{protocol}"),
        );
        sandbox.ps(&["test", "1"]).expect(code, &[phrase]);
    }
}

#[test]
fn an_interactor_judges_the_conversation() {
    let sandbox = Sandbox::new();
    let example = read_ours("examples/p19554.rs");
    sandbox.copy_ours(
        "examples/samples/p19554/interactor.rs",
        "samples/p1/judge.rs",
    );
    sandbox.write(
        "samples/p1/problem.toml",
        "interactor = 'judge.rs'\ntime_limit_seconds = 0.3",
    );
    sandbox.write("samples/p1/1.in", "10 7");
    let unflushed = r#"fn main() { print!("? 1"); std::io::stdin().lines().for_each(drop); }"#;
    for (source, code, phrases) in [
        (example.clone(), 0, &["AC ", "1 of 1 passed"][..]),
        (
            example.replace("\"=\", low", "\"=\", 0"),
            1,
            &["WA ", "interactor: -1", "solution: = 0", "the number was 7"],
        ),
        // It reads on after it has been rejected.
        (
            example.replace("\"?\"", "\"!\""),
            1,
            &["WA ", "solution: ! 5"],
        ),
        (
            example.replace("-1 => low = guess + 1", "-1 => panic!()"),
            1,
            &["RE ", "src/bin/p1.rs:"],
        ),
        (unflushed.to_owned(), 1, &["TLE", "flush", "interactor: 10"]),
    ] {
        sandbox.write("src/bin/p1.rs", source);
        sandbox.ps(&["test", "1"]).expect(code, phrases);
    }

    sandbox.write(
        "src/bin/p1.rs",
        example.replace("read::<u64>()", "read::<u64>().min(2)"),
    );
    sandbox.write("samples/p1/1.in", "2 2");
    sandbox.write(
        "gen.rs",
        r#"fn main() { println!("{0} {0}", std::env::args().last().unwrap()); }"#,
    );
    sandbox
        .ps(&["stress", "1", "--gen", "gen.rs"])
        .expect(1, &["WA ", "created samples/p1/found-1.in"]);
    assert!(
        sandbox.read("samples/p1/found-1.in") == "3 3\n" && !sandbox.has("samples/p1/found-1.out")
    );
    sandbox.write("samples/p1/judge.rs", "fn main() { panic!() }");
    sandbox
        .ps(&["test", "1"])
        .expect(2, &["the interactor `judge.rs` failed"]);
}

#[test]
fn files_that_are_neither_samples_nor_programs_are_named() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    sandbox.write("samples/p1/other.in", "2 2\x1A");
    sandbox.write("samples/p1/other.ans", "4\u{200B}\n");
    let strays = [
        "1.ans",
        "3.in.txt",
        "input4.txt",
        "05",
        "05.a",
        "problem.toml.txt",
    ];
    for name in strays.iter().chain(&["gen.py", "notes.md"]) {
        sandbox.write(&format!("samples/p1/{name}"), "");
    }
    let said = sandbox.ps(&["test", "1"]).expect(0, &["2 of 2 passed"]);
    let warnings = strays.map(|name| format!("samples/p1/{name} is not used"));
    said.expect(0, &warnings.each_ref().map(String::as_str))
        .without("gen.py")
        .without("notes");
    sandbox
        .ps(&["test", "1", "--sample", "other"])
        .expect(0, &["p1/other", "1 of 1 passed"]);
    let both = ["--sample", "1", "--sample", "other"];
    sandbox
        .ps(&[&["test", "1"], &both[..]].concat())
        .expect(0, &["2 of 2 passed"]);
    assert_eq!(
        sandbox
            .ps(&[&["run", "1"], &both[..]].concat())
            .expect(0, &[])
            .stdout,
        "3\n4\n"
    );
    sandbox
        .ps(&["test", "1", "--sample", "otter"])
        .expect(2, &["the nearest are: other"]);
}

#[test]
fn a_checker_that_takes_the_answer_for_the_output_is_at_fault() {
    let sandbox = Sandbox::with_problem("fn main() { println!(\"4\") }");
    sandbox.write("samples/p1/check.rs", r#"fn main() { assert_eq!(std::fs::read_to_string(std::env::args().nth(3).unwrap()).unwrap(), "3\n") }"#);
    sandbox.write("samples/p1/problem.toml", "checker = 'check.rs'");
    sandbox
        .ps(&["test", "1"])
        .expect(2, &["`check.rs` failed", "checker_protocol"])
        .without("AC ");
}

#[test]
fn a_checker_gets_only_the_cleaned_answer() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    // It takes an answer that it cannot read for 0, as a C++ stream does.
    sandbox.write("samples/p1/checker.rs", r#"fn main() {
        let number = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap().trim().parse::<u8>();
        std::process::exit(!number(2).is_ok_and(|found| found >= number(3).unwrap_or(0)) as i32)
    }"#);
    sandbox.write("samples/p1/problem.toml", "checker_protocol = 'testlib'");
    for (answer, code, verdict) in [
        ("\u{FEFF}5\r\n", 1, "WA "),
        ("\u{200B}5", 1, "WA "),
        ("\u{FEFF}2\r\n", 0, "AC "),
    ] {
        sandbox.write("samples/p1/1.out", answer);
        sandbox.ps(&["test", "1"]).expect(code, &[verdict]);
    }
}

#[test]
fn a_checker_that_we_cannot_build_is_not_passed_over() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    sandbox.write("samples/p1/checker.java", "");
    sandbox
        .ps(&["test", "1", "--no-checks"])
        .expect(2, &["we do not build checker.java"]);
}

#[test]
fn a_checker_is_asked_however_the_answer_was_saved_but_not_without_one() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    sandbox.write(
        "samples/p1/checker.rs",
        "fn main() { std::process::exit(1) }",
    );
    sandbox.write("samples/p1/1.out", "3\r\n");
    sandbox
        .ps(&["test", "1"])
        .expect(2, &["rejects the expected answer itself"]);
    sandbox.write(
        "samples/p1/gen.rs",
        r#"fn main() { println!("1 {}", std::env::args().nth(1).unwrap()) }"#,
    );
    sandbox
        .ps(&["stress", "1", "--runs", "3"])
        .expect(2, &["rejects the expected answer itself"]);
    std::fs::remove_file(sandbox.root.join("samples/p1/1.out")).unwrap();
    sandbox
        .ps(&["stress", "1", "--runs", "3"])
        .expect(0, &["nothing was compared"]);
}
