//! What a terminal shows, through a real pseudo-terminal.
#![cfg(target_os = "linux")]

use std::process::Stdio;

use rexpect::session::PtySession;

use crate::own_repository::{ps, repository};
use crate::sandbox::{std_program, Sandbox, SUM};

struct Terminal {
    session: PtySession,
    parser: vt100::Parser,
}

impl Terminal {
    fn start(sandbox: &Sandbox, (rows, columns): (u16, u16), args: &[&str]) -> Terminal {
        let tool = sandbox.tool(args);
        // A shell has what it starts in the background ignore Ctrl-C.
        let line = format!("stty rows {rows} cols {columns}; exec env --default-signal=INT \"$@\"");
        let mut command = sandbox.command("sh", &["-c", &line, "sh"]);
        command.arg(tool.get_program()).args(args);
        command.stdin(Stdio::inherit()).env("TERM", "xterm");
        Terminal {
            session: rexpect::session::spawn_command(command, Some(120_000)).unwrap(),
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
        }
    }

    /// The screen, once `phrase` and the rest of its line have been printed.
    #[track_caller]
    fn after(&mut self, phrase: &str) -> String {
        let before = self.session.exp_string(phrase).unwrap();
        let rest = self.session.exp_char('\n').unwrap();
        // rexpect makes a character of each byte.
        let bytes = Vec::from_iter(format!("{before}{phrase}{rest}\n").chars().map(|c| c as u8));
        self.parser.process(&bytes);
        self.parser.screen().contents().trim_end().to_owned()
    }
}

#[track_caller]
fn shows(screen: &str, phrases: &[&str], last_line: &str) {
    for phrase in phrases {
        assert!(screen.contains(phrase), "no {phrase:?} in:\n{screen}");
    }
    assert!(
        screen.lines().last().unwrap().ends_with(last_line),
        "{screen}"
    );
}

#[test]
fn the_ending_of_stress_fits() {
    let sandbox = repository(&[("1000.rs", &std_program(r#"println!("{}", a.min(5) + b);"#))]);
    let generator =
        r#"fn main() { println!("{} 1{}", std::env::args().nth(1).unwrap(), "\n0".repeat(50)) }"#;
    sandbox.write("samples/p1000/gen.rs", generator);
    sandbox.write("samples/p1000/ref.rs", std_program(SUM));
    let screen = Terminal::start(&sandbox, (24, 80), &["stress", "1000"]).after("p1000: ");
    shows(
        &screen,
        &["1 passed", "5 passed", "seed 6", "- 7↵", "created"],
        "fails: WA",
    );
}

/// The samples 1 to `count` have the inputs `N 2` and 40 long lines more, and the sums as answers.
fn with_samples(body: &str, count: usize) -> Sandbox {
    let sandbox = repository(&[("1000.rs", &std_program(body))]);
    sandbox.write(
        "samples/p1000/problem.toml",
        "time_limit_seconds = 0.5\nmemory_limit_mb = 64",
    );
    let long_lines = format!("{}\n", "7 ".repeat(100)).repeat(40);
    for a in 1..=count {
        sandbox.write(
            &format!("samples/p1000/{a}.in"),
            format!("{a} 2\n{long_lines}"),
        );
        sandbox.write(&format!("samples/p1000/{a}.out"), (a + 2).to_string());
    }
    sandbox
}

const NOISE: &str = r#"for line in 0..50 { eprintln!("trace {a} {line}") }"#;

#[test]
fn the_first_failure_and_the_verdict_fit_any_terminal() {
    let sandbox = with_samples(
        &format!(r#"let unused = 0; {NOISE} println!("{{}}", a * b + 100);"#),
        5,
    );
    for size in [(24, 80), (12, 50), (60, 120)] {
        let screen = Terminal::start(&sandbox, size, &["watch", "1000"]).after("of 5 passed");
        shows(
            &screen,
            &["p1000/1\n", "- 3↵", "+ 102↵", "p1000/2\n", "--full"],
            "0 of 5 passed: WA",
        );
        assert!(
            !screen.contains("trace 2") && !screen.contains("same way"),
            "{screen}"
        );
        if size.0 >= 24 {
            shows(
                &screen,
                &["1 2\n", "trace 1 0", "trace 1 49", "p1000/5\n"],
                "WA",
            );
            assert!(screen.lines().count() > usize::from(size.0) - 5, "{screen}");
        }
    }
    let piped = ps(&sandbox, "", &["test", "1000"])
        .expect(1, &["+ 102↵"])
        .without("+ 104↵");
    assert_eq!(
        piped
            .stdout
            .lines()
            .filter(|line| line.starts_with("WA "))
            .count(),
        5
    );
    ps(&sandbox, "", &["test", "1000", "--full"]).expect(1, &["+ 102↵", "+ 110↵"]);
}

#[test]
fn passing_samples_push_no_failure_away_and_show_their_prints_without_one() {
    let debug_noise = format!("if cfg!(debug_assertions) {{ {NOISE} }}");
    let body = format!(
        r#"{debug_noise} println!("{{}}", if a == 3 || a == 29 {{ 0 }} else {{ a + b }});"#
    );
    let sandbox = with_samples(&body, 30);
    let mut terminal = Terminal::start(&sandbox, (24, 80), &["watch", "1000"]);
    let screen = terminal.after("of 30 passed");
    shows(
        &screen,
        &["p1000/3\n", "- 5↵", "p1000/29\n"],
        "28 of 30 passed: WA",
    );
    sandbox.write("1000.rs", std_program(&format!("{debug_noise} {SUM}")));
    let screen = terminal.after("of 30 passed");
    shows(
        &screen,
        &["stderr of p1000/1:", "trace 1 0"],
        "30 of 30 passed: AC",
    );
}

#[test]
fn of_many_compile_errors_the_first_is_in_view() {
    let body = String::from_iter((0..12).map(|n| format!("let _: [u8; {n}] = a;\n")));
    let sandbox = with_samples(&body, 1);
    for command in ["watch", "submit"] {
        let screen =
            Terminal::start(&sandbox, (24, 80), &[command, "1000"]).after("it does not compile");
        shows(
            &screen,
            &[
                "--> 1000.rs:5:",
                "expected `[u8; 0]`",
                "1000.rs:6:",
                "--full",
            ],
            ": CE",
        );
    }
    let piped = ps(&sandbox, "", &["test", "1000"]).expect(1, &["CE  p1000", "[u8; 11]"]);
    assert!(piped.stdout.ends_with(": CE\n"));
}

#[test]
fn after_a_time_out_the_other_samples_are_passed_over() {
    let sandbox = with_samples(
        &format!("while a > 1 {{ std::hint::black_box(a); }} {SUM}"),
        5,
    );
    ps(&sandbox, "", &["test", "1000"])
        .expect(1, &["p1000/2", "1 of 5 passed, 3 passed over: TLE"])
        .without("p1000/3");
}

#[test]
fn a_wrong_token_far_into_a_line_is_named_and_in_view() {
    let body = r#"for n in 1..=200 { print!("{} ", if n == 137 { a } else { n }) } let _ = b;"#;
    let sandbox = with_samples(body, 1);
    sandbox.write(
        "samples/p1000/1.out",
        String::from_iter((1..=200).map(|n| format!("{n} "))),
    );
    let screen = Terminal::start(&sandbox, (24, 80), &["test", "1000"]).after("of 1 passed");
    shows(
        &screen,
        &["line 1, token 137: expected 137, found 1\n", "136·1·138"],
        "WA",
    );
}

#[test]
fn a_line_that_never_changes_is_said_once() {
    let sandbox = with_samples(SUM, 1);
    let is_oldest = ps(&sandbox, "", &["submit", "1000"])
        .expect(0, &["using rustc"])
        .stderr
        .contains("1.73");
    let again = ps(&sandbox, "", &["submit", "1000"])
        .expect(0, &[])
        .without("using rustc");
    assert!(is_oldest || !again.stdout.contains("1.73"));
    sandbox.write("1000.rs", std_program("assert!(a > b);"));
    let screen =
        Terminal::start(&sandbox, (24, 80), &["test", "1000", "--no-checks"]).after("of 1 passed");
    shows(&screen, &["assertion failed"], "RE");
    assert!(
        !screen.contains("RUST_BACKTRACE") && !screen.contains("compiled"),
        "{screen}"
    );
}

#[test]
fn run_says_that_it_waits_for_input() {
    let sandbox = with_samples(SUM, 1);
    let mut terminal = Terminal::start(&sandbox, (24, 80), &["run", "1000"]);
    shows(&terminal.after("waiting for input"), &[], "Ctrl-D");
    terminal.session.send_line("20 22").unwrap();
    terminal.session.send_control('d').unwrap();
    terminal.after("42");
    ps(&sandbox, "", &["run", "1000"]).without("waiting");
}

#[test]
fn each_run_clears_the_screen_and_ctrl_c_ends_the_watch() {
    let sandbox = with_samples(SUM, 1);
    let mut terminal = Terminal::start(&sandbox, (24, 80), &["watch", "1000", "--no-checks"]);
    shows(&terminal.after("of 1 passed"), &[], "AC");
    sandbox.write("samples/p1000/problem.toml", "broken");
    let screen = terminal.after("no verdict");
    assert!(
        screen.contains("problem.toml") && !screen.contains("AC"),
        "{screen}"
    );
    terminal.session.send_control('c').unwrap();
    terminal.session.exp_eof().unwrap();
}
