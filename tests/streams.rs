//! Pipes and terminals, where input arrives bit by bit or never ends.

// These tests read stderr, where `show` draws.
#![cfg(not(feature = "show"))]

#[allow(dead_code)]
mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

fn spawn(problem: &str) -> Child {
    let mut command = common::command(problem);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn each_answer_is_flushed_before_waiting_for_more() {
    let mut child = spawn("p9328");
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (case, answer) in [("2\n1 1\n$\n0\n", "1"), ("1 2\n$$\n0\n", "2")] {
        stdin.write_all(case.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_endless_token_is_refused() {
    let mut child = spawn("p1445");
    let mut stdin = child.stdin.take().unwrap();
    let megabytes = (0..100).take_while(|_| stdin.write_all(&[b'1'; 1_000_000]).is_ok());
    assert!(megabytes.count() < 30);
    let run = child.wait_with_output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("at most 25000000 bytes"));
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    let mut child = spawn("p1445");
    drop(child.stdout.take());
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(b"1 2\nSF\n").unwrap();
    let run = child.wait_with_output().unwrap();
    assert_eq!((run.status.code(), run.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn pasted_input_is_answered_without_ctrl_d() {
    // The terminal echoes until the child has started, so wait for a sign of that.
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"echo ready; exec "$0""#]);
    command.arg(common::command("p27453").get_program());
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.exp_string("ready").unwrap();
    terminal.send_line("1 4 9\nS45H").unwrap();
    assert_eq!(terminal.exp_eof().unwrap().trim(), "3");
}
