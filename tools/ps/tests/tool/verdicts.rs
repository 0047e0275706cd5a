//! The `test` command.

use crate::sandbox::{std_program, Sandbox, SUM};

/// Far above what the programs here need, so that a busy machine changes no verdict.
const ROOMY: &str = "time_limit_seconds = 120\n";

fn with_settings(body: &str, settings: &str) -> Sandbox {
    let sandbox = Sandbox::with_problem(&std_program(body));
    sandbox.write("samples/p1/problem.toml", settings);
    sandbox
}

#[test]
fn accepted_is_compiled_once_and_has_no_colour_in_a_pipe() {
    let sandbox = with_settings(SUM, ROOMY);
    sandbox
        .ps(&["test", "1"])
        .expect(
            0,
            &["compiled src/bin/p1.rs", "AC ", " ms ", "p1: 1 of 1 passed"],
        )
        .without("\x1b");
    sandbox
        .ps(&["test", "p1"])
        .expect(0, &["AC "])
        .without("compiled");
    sandbox.replace("src/bin/p1.rs", "a + b", "a - b");
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["compiled src/bin/p1.rs", "WA "]);
}

#[test]
fn every_failing_verdict() {
    let sandbox = with_settings(SUM, &format!("{ROOMY}memory_limit_mb = 64"));
    for (body, phrases) in [
        (
            r#"eprintln!("why"); println!("4 x");"#,
            &[
                "WA ",
                "input:\n      1 2",
                "- 3↵",
                "+ 4·x↵",
                "stderr:\n      why",
            ][..],
        ),
        (r#"println!(" 3");"#, &["PE ", "+ ·3↵"]),
        (
            "let _ = vec![0][b as usize];",
            &["RE ", "panicked at src/bin/p1.rs:5"],
        ),
        (r#"println!("3"); std::process::exit(3);"#, &["RE ", ": 3"]),
        (
            "let mut all = vec![]; loop { all.push(std::hint::black_box(vec![1u8; 1 << 20])); }",
            &["MLE", "64 MB"],
        ),
        ("std::hint::black_box(vec![1u8; 1 << 60]);", &["MLE"]),
        (
            r#"let line = "x".repeat(9999); loop { println!("{line}"); }"#,
            &["OLE"],
        ),
        (
            r#"let line = "x".repeat(9999); loop { eprintln!("{line}"); }"#,
            &["OLE"],
        ),
        (
            "let _: bool = a;",
            &["CE ", "src/bin/p1.rs:5", "mismatched types"],
        ),
    ] {
        sandbox.write("src/bin/p1.rs", std_program(body));
        let said = sandbox.ps(&["test", "1"]).expect(1, phrases);
        assert!(said.stdout.len() < 10_000);
    }
    let endless = with_settings("loop {}", "time_limit_seconds = 0.2");
    endless.ps(&["test", "1"]).expect(1, &["TLE", "200ms"]);
}

#[test]
fn a_broken_problem_hinders_no_other() {
    let sandbox = with_settings(SUM, ROOMY);
    sandbox.write("src/bin/p2.rs", "fn main( {");
    sandbox.ps(&["test", "1"]).expect(0, &["AC "]);
    sandbox
        .ps(&["test", "2", "1"])
        .expect(1, &["CE  p2", "p1: 1 of 1 passed"]);
    sandbox.write("samples/p2/1.in", "");
    sandbox.ps(&["test"]).expect(
        1,
        &[
            "CE  p2",
            "p1: 1 of 1 passed",
            "total: 1 of 2 problems passed\nfailed: p2\n",
        ],
    );
}

#[test]
fn no_samples_or_half_a_sample_is_not_a_pass() {
    let sandbox = with_settings(SUM, ROOMY);
    sandbox.write("samples/p1/2.in", "2 2\n");
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["2.in has no 2.out", "1 of 2 passed"]);
    std::fs::remove_dir_all(sandbox.root.join("samples/p1")).unwrap();
    sandbox.ps(&["test", "1"]).expect(1, &["no samples"]);
}

#[test]
fn files_saved_on_windows_judge_the_same_under_plain_proconio() {
    let sandbox = Sandbox::with_problem(
        "fn main() { proconio::input! { a: i32, b: i32 } println!(\"{}\\n{a}\", a + b); }",
    )
    .with_empty_library();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    sandbox.write("samples/p1/1.in", "\u{FEFF}1\r\n2\r\n");
    sandbox.write("samples/p1/1.out", "\u{FEFF}3\r\n1\r\n");
    sandbox.write("samples/p1/2.in", utf16("\u{FEFF}1\r\n2\r\n"));
    sandbox.write("samples/p1/2.out", utf16("\u{FEFF}3\r\n1\r\n"));
    sandbox.write(
        "samples/p1/problem.toml",
        utf16("\u{FEFF}time_limit_seconds = 120\r\n"),
    );
    sandbox.ps(&["test", "1"]).expect(0, &["2 of 2 passed"]);
}

#[test]
fn a_tolerance_is_applied() {
    let sandbox = with_settings(
        r#"println!("3.0001");"#,
        &format!("{ROOMY}tolerance = 1e-3"),
    );
    sandbox.ps(&["test", "1"]).expect(0, &["AC "]);
    sandbox.replace("samples/p1/problem.toml", "1e-3", "1e-6");
    sandbox.ps(&["test", "1"]).expect(1, &["WA "]);
    sandbox.write("samples/p1/problem.toml", ROOMY);
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["`tolerance = 1e-4`"]);
}

#[test]
fn mistakes_in_problem_toml_are_named() {
    let sandbox = with_settings(SUM, "");
    for (settings, phrase) in [
        ("time_limt = 1", "unknown field `time_limt`"),
        ("\ntime_limit_seconds = \"1\"", "line 2"),
        ("time_limit_seconds = nan", "time_limit_seconds must"),
        ("memory_limit_mb = 0", "memory_limit_mb must"),
        ("tolerance = -1", "tolerance must"),
        ("tolerance = 1\nchecker = 'x'", "not both"),
        ("checker = ''", "empty"),
        ("tolerance = 1e6", "did you mean 1e-6?"),
        ("checker = 'x'\ninteractor = 'y'", "not both"),
        ("interactor_protocol = 'testlib'", "needs an interactor"),
        ("checker_protocol = 'boj'", "needs a checker"),
    ] {
        sandbox.write("samples/p1/problem.toml", settings);
        sandbox
            .ps(&["test", "1"])
            .expect(2, &["p1/problem.toml", phrase]);
    }
}

#[cfg(unix)]
#[test]
fn a_checker_decides() {
    let sandbox = with_settings(
        r#"println!("other");"#,
        &format!("{ROOMY}checker = \"sh 'my check.sh'\""),
    );
    for (script, code, phrase) in [
        (
            r#"[ "$(cat "$1" "$2" "$3" | xargs)" = "1 2 other 3" ]"#,
            0,
            "AC ",
        ),
        ("echo too short; grep -q 3 \"$2\"", 1, "too short"),
        ("exit 1", 1, "rejects the expected answer too"),
        ("exit 7", 2, "the checker `sh 'my check.sh'` failed"),
    ] {
        sandbox.write("samples/p1/my check.sh", script);
        sandbox.ps(&["test", "1"]).expect(code, &[phrase]);
    }
}

#[cfg(target_os = "linux")]
pub mod on_linux {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{kill_process_group, Pid, Signal};

    use super::*;

    pub fn eventually(condition: impl Fn() -> bool) -> bool {
        (0..2400).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            condition()
        })
    }

    /// Starts a child of its own, and notes both process numbers.
    pub const FORKS: &str = r#"let child = std::process::Command::new("sleep").arg("600").spawn().unwrap();
        let (own, root) = (std::process::id().to_string(), std::path::PathBuf::from(std::env::var(concat!("SAND", "BOX")).unwrap()));
        std::fs::write(root.join(&own), format!("{own} {}", child.id())).unwrap();
        std::fs::rename(root.join(&own), root.join("pids")).unwrap();"#;

    pub fn all_end(sandbox: &Sandbox) -> bool {
        let is_gone = |pid: &str| {
            let state = std::fs::read_to_string(format!("/proc/{pid}/stat"));
            state.map_or(true, |state| state.contains(") Z "))
        };
        eventually(|| sandbox.read("pids").split(' ').all(is_gone))
    }

    #[test]
    fn no_process_is_left_after_a_run_or_after_the_tool_is_killed() {
        let sandbox = with_settings(&format!("{FORKS} {SUM}"), ROOMY);
        sandbox.ps(&["test", "1"]).expect(0, &["AC "]);
        assert!(all_end(&sandbox));

        let sandbox = with_settings(SUM, &format!("{ROOMY}checker = 'floods.rs'"));
        let floods = r#"let line = "x".repeat(9999); loop { println!("{line}"); }"#;
        sandbox.write(
            "samples/p1/floods.rs",
            format!("fn main() {{ {FORKS} {floods} }}"),
        );
        sandbox
            .ps(&["test", "1"])
            .expect(2, &["the checker `floods.rs` failed"]);
        assert!(all_end(&sandbox));

        let sandbox = with_settings(&format!("{FORKS} loop {{}}"), "time_limit_seconds = 3600");
        let mut command = sandbox.tool(&["test", "1"]);
        let mut tool = command
            .process_group(0)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        assert!(eventually(|| sandbox.has("pids")));
        // Unlike Ctrl-C, no shell ignores this, and the tool gets no chance to tidy up.
        kill_process_group(Pid::from_child(&tool), Signal::KILL).unwrap();
        assert!(!tool.wait().unwrap().success());
        assert!(all_end(&sandbox));
    }

    #[test]
    fn memory_counts_from_that_of_an_empty_program() {
        for (bytes, code, verdict) in [(2_600_000, 0, "AC "), (5_500_000, 1, "MLE")] {
            let body = format!("std::hint::black_box(vec![1u8; {bytes}]); {SUM}");
            with_settings(&body, "memory_limit_mb = 4")
                .ps(&["test", "1"])
                .expect(code, &[verdict]);
        }
    }

    #[test]
    fn peak_memory_is_the_programs_own() {
        let megabytes = |source: &str| -> f64 {
            let said = Sandbox::with_problem(source).ps(&["test", "1", "--no-checks"]);
            said.stdout
                .split_whitespace()
                .nth(3)
                .unwrap()
                .parse()
                .unwrap()
        };
        assert!(megabytes("use itertools as _; fn main() {}") < 3.0);
        let fifty = megabytes("fn main() { std::hint::black_box(vec![1u8; 50 << 20]); }");
        assert!((50.0..55.0).contains(&fifty), "{fifty}");
    }
}

#[test]
fn a_solution_runs_in_an_empty_folder() {
    let body = r#"assert!(std::fs::read_dir(".").unwrap().next().is_none()); std::fs::write("left", "").unwrap();"#;
    let sandbox = with_settings(&format!("{body} {SUM}"), ROOMY);
    sandbox.write("samples/p1/2.in", "2 2");
    sandbox.write("samples/p1/2.out", "4");
    sandbox.ps(&["test", "1"]).expect(0, &["2 of 2 passed"]);
}

#[test]
fn a_sample_in_another_encoding_is_named_if_it_fails() {
    let sandbox = with_settings(SUM, ROOMY);
    sandbox.write("samples/p1/1.in", b"1 2 \xB0\xA1");
    sandbox
        .ps(&["test", "1"])
        .expect(1, &["1.in is in another encoding", "save it as UTF-8"])
        .without("RE ");
    sandbox.write("src/bin/p1.rs", "fn main() { println!(\"3\") }");
    sandbox.ps(&["test", "1"]).expect(0, &["AC "]);
}

#[test]
fn an_answer_counts_both_as_saved_and_as_cleaned() {
    let sandbox = Sandbox::with_problem("");
    sandbox.write("answer", "\u{FEFF}a\u{A0}b\r\n");
    sandbox
        .ps(&["add", "1", "--in", "answer", "--out", "answer"])
        .expect(0, &[]);
    for (printed, sample, code) in [("a\u{A0}b", "2", 0), ("a b", "2", 0), ("3\u{200B}", "1", 1)] {
        sandbox.write(
            "src/bin/p1.rs",
            format!("fn main() {{ print!({printed:?}) }}"),
        );
        sandbox
            .ps(&["test", "1", "--sample", sample])
            .expect(code, &[]);
    }
    sandbox.write("samples/p1/1.out", sandbox.read("answer"));
    sandbox.write("src/bin/p1.rs", "fn main() { print!(\"a\u{A0}b\") }");
    sandbox.ps(&["test", "1"]).expect(0, &["2 of 2 passed"]);
}

#[test]
fn a_panic_that_nobody_joins_is_a_runtime_error() {
    let sandbox = with_settings(
        &format!("let _ = std::thread::spawn(|| panic!()).join(); {SUM}"),
        ROOMY,
    );
    for args in [&["test", "1"][..], &["test", "1", "--no-checks"]] {
        sandbox.ps(args).expect(1, &["RE ", "p1.rs:5"]);
    }
}

#[test]
fn the_solutions_own_warnings_are_shown_once() {
    let sandbox = with_settings(
        &format!("let unused = boj::one();\n(0..1).map(|n| n);\n{SUM}"),
        ROOMY,
    );
    sandbox.write("src/lib.rs", "pub fn one() -> u8 { let theirs = 2; 1 }");
    for args in [
        &["test", "1"][..],
        &["test", "1"],
        &["test", "1", "--no-checks"],
    ] {
        let said = sandbox
            .ps(args)
            .expect(0, &["--> src/bin/p1.rs:5", "--> src/bin/p1.rs:6"]);
        assert_eq!(
            said.without("theirs").stderr.matches("warning: ").count(),
            2
        );
    }
}
