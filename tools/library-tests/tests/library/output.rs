//! When the output buffer is sent, and what happens if that fails.

use library_tests::programs;

fn stdout_of(format: &str) -> String {
    String::from_utf8(programs::run(&mut crate::echo(format), "").stdout).unwrap()
}

#[test]
fn a_full_buffer_is_sent() {
    assert_eq!(stdout_of("much").len(), 100_000);
}

#[test]
fn flush_sends_the_buffer() {
    assert_eq!(stdout_of("flush"), "sent");
}

#[test]
fn a_panic_sends_the_buffer_and_stays_a_panic() {
    let run = programs::run(&mut crate::echo("panic"), "");
    assert_eq!(
        (run.status.code(), &run.stdout[..]),
        (Some(101), &b"sent"[..])
    );
    // Here no exit follows that could send it.
    assert_eq!(stdout_of("caught-panic"), "sent");
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let run = programs::run(crate::echo("marks").stdout(full), "1 2\nSF\n");
    assert_eq!(run.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&run.stderr).starts_with("cannot write the answer"));
}
