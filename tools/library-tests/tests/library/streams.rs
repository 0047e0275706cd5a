//! Pipes and terminals, where input arrives bit by bit or never ends.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

fn spawn(format: &str) -> Child {
    let mut command = crate::echo(format);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

/// Fails where the test would hang. Its children end when our end of their pipes closes.
fn in_time(test: fn()) {
    let (alive, ended) = mpsc::channel::<()>();
    let thread = thread::spawn(move || {
        test();
        drop(alive);
    });
    let outcome = ended.recv_timeout(Duration::from_secs(60));
    assert_ne!(outcome, Err(RecvTimeoutError::Timeout), "it hangs");
    thread.join().unwrap();
}

#[test]
fn each_answer_is_flushed_before_waiting_for_more() {
    in_time(|| {
        let mut child = spawn("cases");
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (case, answer) in [("2\n1 1\n$\n0\n", "$"), ("1 2\n$$\n0\n", "$$")] {
            stdin.write_all(case.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    });
}

#[test]
fn a_solution_ends_while_its_pipe_is_still_open() {
    in_time(|| {
        let warning = "warning: line 3: ignored text after the last case\n";
        for (ending, stderr) in [("\n", ""), ("\r", ""), ("\nextra\n", warning)] {
            let mut child = spawn("marks");
            let mut stdin = child.stdin.take().unwrap();
            stdin
                .write_all(format!("1 3\nS.F{ending}").as_bytes())
                .unwrap();
            let run = child.wait_with_output().unwrap();
            assert_eq!(
                (&run.stdout[..], &run.stderr[..]),
                (&b"S.F\n"[..], stderr.as_bytes())
            );
        }
    });
}

#[test]
fn an_endless_token_is_refused() {
    in_time(|| {
        for byte in [b'1', 0] {
            let mut child = spawn("marks");
            let mut stdin = child.stdin.take().unwrap();
            let megabytes = (0..100).take_while(|_| stdin.write_all(&[byte; 1_000_000]).is_ok());
            assert!(megabytes.count() < 30);
            let run = child.wait_with_output().unwrap();
            assert_eq!(run.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&run.stderr).contains("at most 25000000 bytes"));
        }
    });
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    in_time(|| {
        let mut child = spawn("marks");
        drop(child.stdout.take());
        let stdin = child.stdin.as_mut().unwrap();
        stdin.write_all(b"1 2\nSF\n").unwrap();
        let run = child.wait_with_output().unwrap();
        assert_eq!((run.status.code(), run.stderr), (Some(0), vec![]));
    });
}

#[cfg(unix)]
#[test]
fn pasted_input_is_answered_without_ctrl_d() {
    // The terminal echoes until the child has started, so wait for a sign of that.
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"echo ready; exec "$0" number"#]);
    command.arg(crate::echo("number").get_program());
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.exp_string("ready").unwrap();
    terminal.send_line("1 4 9\nS45H").unwrap();
    assert_eq!(terminal.exp_eof().unwrap().trim(), "9\r\nS45H");
}
