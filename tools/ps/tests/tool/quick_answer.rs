//! What is shown before the judge's build is ready.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::rebuilding::script;
use crate::sandbox::{std_program, Said, Sandbox, SUM};

/// `test 1`, with a judge's compiler that does not start on the bundle until the file `go` exists.
fn test_with_held_compiler(sandbox: &Sandbox) -> Command {
    let body = r#"case "$*" in *Main.rs*)
        for _ in $(seq 1200); do [ -e "$SANDBOX/go" ] || [ ! -d "$SANDBOX" ] || sleep 0.1; done; touch "$SANDBOX/compiled";;
    esac
    exec rustc "$@""#;
    let mut tool = sandbox.tool(&["test", "1"]);
    tool.env("BOJ_RUSTC", script(sandbox, "held-rustc", body));
    tool
}

/// Lets the judge's compiler go once `phrase` has been printed, and returns all of stdout.
#[track_caller]
fn stdout_after_early(sandbox: &Sandbox, phrase: &str) -> String {
    let mut tool = test_with_held_compiler(sandbox);
    let mut child = tool
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdout = String::new();
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let line = line.unwrap();
        if line.contains(phrase) && !sandbox.has("compiled") {
            sandbox.write("go", "");
        }
        stdout += &format!("{line}\n");
    }
    assert_eq!(child.wait().unwrap().code(), Some(1), "{stdout}");
    assert!(sandbox.has("go"), "{stdout}");
    assert_eq!(stdout.matches(phrase).count(), 1, "{stdout}");
    stdout
}

#[test]
fn a_compile_error_does_not_wait_and_its_suggestion_can_be_pasted() {
    let sandbox = Sandbox::with_problem("fn main() { input! { a: u8 } }").with_empty_library();
    Said::by(&mut test_with_held_compiler(&sandbox))
        .expect(1, &["CE ", "use proconio::input;"])
        .without("--no-checks");
    assert!(!sandbox.has("compiled"));
    sandbox.write(
        "src/bin/p1.rs",
        "use proconio::marker::*;\nfn main() { input! { a: Chars } }",
    );
    sandbox
        .ps(&["bundle", "1"])
        .expect(1, &["use proconio::input;"])
        .without("__bundled");
}

#[test]
fn a_wrong_answer_is_shown_first_and_once() {
    let stdout = stdout_after_early(
        &Sandbox::with_problem(&std_program("println!(\"4\");")),
        "+ 4↵",
    );
    assert_eq!(stdout.matches("WA ").count(), 1, "{stdout}");
    assert!(stdout.ends_with(": WA\n"), "{stdout}");
    assert!(
        stdout.contains(" MB  p1/1: the judge's build fails in the same way"),
        "{stdout}"
    );
}

#[test]
fn the_judges_build_adds_what_it_does_differently() {
    for (body, early, late) in [
        (
            "if cfg!(debug_assertions) { std::fs::read(\"input.txt\").unwrap(); }",
            "panicked at src/bin/p1.rs:5",
            "the judge's build passed; `--no-checks`",
        ),
        (
            "debug_assert!(a > b); print!(\"7\");",
            "assertion failed",
            "+ 73↵",
        ),
    ] {
        let stdout = stdout_after_early(
            &Sandbox::with_problem(&std_program(&format!("{body} {SUM}"))),
            early,
        );
        assert!(
            stdout.contains(late) && stdout.contains("0 of 1 passed"),
            "{stdout}"
        );
    }
}

#[test]
fn the_verdict_is_the_same_whichever_build_is_ready_first() {
    let sandbox = Sandbox::with_problem(&std_program("debug_assert!(a > b); print!(\"7\");"));
    let early = stdout_after_early(&sandbox, "assertion failed");
    assert!(early.ends_with(": WA\n"), "{early}");
    sandbox.ps(&["test", "1"]).expect(1, &[": WA\n"]);
}

#[test]
fn run_names_each_build_if_it_shows_the_stderr_of_both() {
    let body = r#"eprintln!("{:?}", boj::Shape::new(2, 2).pos(1, 1)); assert!(a < b);"#;
    let sandbox = Sandbox::with_problem(&std_program(&format!("{body} {SUM}")));
    sandbox
        .ps(&["run", "1", "--sample", "1"])
        .expect(0, &["(row 1, column 1)"])
        .without("Pos(");
    sandbox.write("samples/p1/1.in", "2 1");
    sandbox.ps(&["run", "1", "--sample", "1"]).expect(
        1,
        &[
            "of the checked build:\n(row 1, column 1)",
            "of the judge's build:\nPos(",
        ],
    );
}
