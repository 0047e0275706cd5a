//! The `submit` command. The browser is a script, and the clipboard a private X server's, so
//! these run only where the clipboard belongs to `$DISPLAY`.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use rustix::process::{kill_process, Pid, Signal};

use crate::pages::{has_the_problem, PAGE};
use crate::sandbox::{std_program, Said, Sandbox, SUM};

fn submit(sandbox: &Sandbox, args: &[&str]) -> Command {
    sandbox.write("samples/p1/problem.toml", "time_limit_seconds = 120");
    sandbox.write("browser.sh", "echo \"$1\" > new; mv new opened");
    let mut command = sandbox.tool(&[&["submit", "1"], args].concat());
    command.env("BROWSER", "sh browser.sh");
    command
}

#[test]
fn the_page_opens_only_if_the_samples_pass_or_are_skipped() {
    let sandbox = Sandbox::with_problem(&std_program(r#"println!("4");"#));
    Said::by(&mut submit(&sandbox, &[])).expect(1, &["WA ", "nothing copied"]);
    assert!(!sandbox.has("opened"));
    Said::by(&mut submit(&sandbox, &["--force"]))
        .expect(0, &["Opened", "Rust 2021"])
        .without("WA");
    assert_eq!(sandbox.read("opened"), "https://acmicpc.net/submit/1\n");
    sandbox.write("src/bin/p1.rs", "fn main() { 1 }");
    Said::by(&mut submit(&sandbox, &["--force"])).expect(1, &["does not compile"]);
}

#[test]
fn without_a_desktop_it_prints_the_path_and_the_address() {
    let sandbox = Sandbox::with_problem(&std_program(SUM));
    let said = Said::by(submit(&sandbox, &[]).env("BROWSER", "false"));
    let phrases = [
        "AC ",
        "Copy the source from target/submit/p1.rs",
        "Go to https://acmicpc.net/submit/1",
    ];
    let said = said.expect(0, &phrases);
    let is_oldest = said.stderr.contains("using rustc 1.73");
    assert_eq!(
        said.stdout.contains("the judge may run Rust 1.73"),
        !is_oldest
    );
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn the_source_still_pastes_after_the_command_has_ended_and_a_page_can_be_pasted() {
    let mut server = Command::new("Xvfb");
    server
        .args(["-displayfd", "1", "-nolisten", "tcp"])
        .stdout(Stdio::piped());
    let mut server = server.stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let display = format!(":{}", lines.next().unwrap().unwrap());

    let sandbox = Sandbox::with_problem(&format!(
        "// {}\n{}",
        "한글".repeat(70_000),
        std_program(SUM)
    ));
    let said = Said::by(submit(&sandbox, &[]).env("DISPLAY", &display));
    let pasted = Said::by(Command::new("xclip").args([
        "-o",
        "-selection",
        "clipboard",
        "-display",
        &display,
    ]));
    let pages = Sandbox::new();
    pages.write("page.html", PAGE);
    let mut xclip = pages.command(
        "xclip",
        &["-selection", "clipboard", "-t", "text/html", "page.html"],
    );
    xclip
        .env("DISPLAY", &display)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .unwrap();
    // xclip takes the clipboard only after it has returned.
    let paste = |_| Said::by(pages.tool(&["new", "--paste"]).env("DISPLAY", &display));
    let from_page = (0..100).map(paste).find(|said| said.code == Some(0));
    // Unlike `kill`, this lets it remove its socket.
    kill_process(Pid::from_child(&server), Signal::TERM).unwrap();
    server.wait().unwrap();
    said.expect(0, &["on the clipboard"]);
    from_page.unwrap().without("guess");
    has_the_problem(&pages);
    assert!(pasted.stdout == sandbox.read("target/submit/p1.rs"));
}
