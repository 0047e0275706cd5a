//! The `watch` command.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::own_repository::repository;
use crate::sandbox::{std_program, Sandbox, SUM};
use crate::verdicts::on_linux::{all_end, eventually, FORKS};

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, args: &[&str]) -> Watch {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.tool(&[&["watch"], args].concat());
        let child = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        let watch = Watch { child, lines };
        watch.until("watching");
        watch
    }

    /// All that is printed from now on, up to a line with `phrase`.
    #[track_caller]
    fn until(&self, phrase: &str) -> String {
        let mut text = String::new();
        while !text.contains(phrase) {
            match self.lines.recv_timeout(Duration::from_secs(120)) {
                Ok(line) => text += &format!("{line}\n"),
                Err(_) => panic!("no {phrase:?} in:\n{text}"),
            }
        }
        text
    }

    /// Waits for `phrase`, which exactly one run must have led to.
    #[track_caller]
    fn one_run(&self, phrase: &str) {
        let text = self.until(phrase);
        assert_eq!(text.matches(", samples in ").count(), 1, "{text}");
        assert!(!text.contains('\x1b'), "{text}");
    }

    /// Fails if a run starts within a second.
    #[track_caller]
    fn stays_idle(&self) {
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(1)) {
            assert!(!line.contains(", samples in "), "{line}");
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_tests_what_is_saved_and_outlives_every_failure() {
    let sandbox = repository(&[("1000.rs", ""), ("part.rs", "pub const N: i64 = 0;")]);
    let watch = Watch::start(&sandbox, &["--no-checks"]);
    let source = std_program(r#"println!("{}", a + b + part::N);"#) + "mod part;";
    sandbox.write("1000.rs", "fn main( {");
    sandbox.write("1000.rs~", "");
    sandbox.write(".1000.rs.new", &source);
    std::fs::rename(
        sandbox.root.join(".1000.rs.new"),
        sandbox.root.join("1000.rs"),
    )
    .unwrap();
    watch.one_run("p1000: 1 of 1 passed");

    sandbox.write("part.rs", "pub const N: i64 = 1;");
    watch.one_run("p1000: 0 of 1 passed");
    sandbox.write("new/folder/1001.rs", std_program(SUM));
    watch.one_run("p1001: no samples");
    sandbox.write("samples/p1000/1.out", "4");
    watch.one_run("p1000: 1 of 1 passed");
    sandbox.write("samples/p1000/problem.toml", "broken");
    watch.one_run("problem.toml");
    std::fs::remove_file(sandbox.root.join("1000.rs")).unwrap();
    watch.until("no problem");
    sandbox.write("samples/p1001/1.in", "1 1");
    sandbox.write("samples/p1001/1.out", "2");
    watch.one_run("p1001: 1 of 1 passed");
}

#[test]
fn a_named_problem_is_kept_and_the_tools_own_files_start_no_run() {
    let sandbox = Sandbox::with_problem(r#"fn main() { println!("{}", boj::N) }"#);
    sandbox.add_to_library("pub const N: u8 = 3;");
    sandbox.write("samples/p1/2.in", "");
    sandbox.write(
        "samples/p1/problem.toml",
        r#"checker = "sh -c 'date > log; cmp $1 $2'""#,
    );
    let watch = Watch::start(&sandbox, &["1", "--sample", "1"]);
    watch.one_run("p1: 1 of 1 passed");
    sandbox.write("src/bin/p2.rs", "fn main() {}");
    sandbox.write("samples/p2/1.in", "");
    watch.stays_idle();
    sandbox.replace("src/lib.rs", "u8 = 3", "u8 = 4");
    watch.one_run("p1: 0 of 1 passed");
}

#[test]
fn a_new_save_and_the_end_of_the_watch_leave_no_process() {
    let endless = std_program(&format!("{FORKS} loop {{}}"));
    let sandbox = repository(&[
        ("1000.rs", &endless),
        ("samples/p1000/problem.toml", "time_limit_seconds = 3600"),
    ]);
    let watch = Watch::start(&sandbox, &["1000", "--no-checks"]);
    assert!(eventually(|| sandbox.has("pids")));
    sandbox.write("1000.rs", std_program(SUM));
    watch.until("1 of 1 passed");
    assert!(all_end(&sandbox));

    std::fs::remove_file(sandbox.root.join("pids")).unwrap();
    sandbox.write("1000.rs", &endless);
    assert!(eventually(|| sandbox.has("pids")));
    drop(watch);
    assert!(all_end(&sandbox));
}

#[test]
fn in_a_terminal_each_run_clears_the_screen_and_ctrl_c_ends_the_watch() {
    let sandbox = repository(&[("1000.rs", &std_program(SUM))]);
    let mut command = sandbox.tool(&["watch", "1000", "--no-checks"]);
    command.stdin(Stdio::inherit()).env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
    terminal.exp_string("\x1b[2J").unwrap();
    terminal.exp_string("1 of 1 passed").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_eof().unwrap();
}
