//! Starts a solution, and decides how the program ends.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::{process, thread};

use super::Io;
use crate::input::BadInput;
use crate::output::complain;

/// Runs a solution on stdin and stdout.
///
/// Bad input ends the program with one line on stderr and exit code 2. Text left unread gets a
/// warning, except in a bundle. A panic in the solution stays a panic. Bad input unwinds to here,
/// so the program must not be built with `panic = "abort"`.
pub fn run(solve: impl FnOnce(&mut Io)) {
    let mut io = Io::new(io::stdin(), Some(io::stdout()));
    if let Err(bad) = io.attempt(solve) {
        complain(format_args!("bad input: {bad}"));
        process::exit(2);
    }
    // The judge may count anything on stderr as an error.
    #[cfg(not(cargo_ps_bundle))]
    if let Some(line) = io.tokens.line_of_leftover(stdin_is_a_file()) {
        complain(format_args!(
            "warning: line {line}: ignored text after the last case"
        ));
    }
}

/// [`run`] with a stack of 1 GiB, for deep recursion. Only the part in use takes memory, and
/// where the system refuses that much, the stack is as large as it allows.
pub fn run_deep(solve: impl FnOnce(&mut Io) + Send) {
    let mut solve = Some(solve);
    for megabytes in [1024, 512, 256, 128, 64] {
        let builder = thread::Builder::new().name("run_deep".to_owned());
        let builder = builder.stack_size(megabytes << 20);
        let body = || solve.take().map(run);
        match thread::scope(|scope| builder.spawn_scoped(scope, body).map(|body| body.join())) {
            Ok(Err(bug)) => panic::resume_unwind(bug),
            Ok(Ok(_)) => return,
            Err(_) => {}
        }
    }
    solve.into_iter().for_each(run);
}

/// Runs a solution on the given input and returns what it wrote, for tests and examples.
///
/// ```
/// use boj::{Io, Number};
///
/// fn double(io: &mut Io) {
///     proconio::input! { from io.source(), n: Number<i32> }
///     writeln!(io, "{}", 2 * n);
/// }
///
/// assert_eq!(boj::run_on("21", double).unwrap(), "42\n");
/// assert_eq!(
///     boj::run_on("\nten", double).unwrap_err().to_string(),
///     r#"line 2: expected a number that fits i32, found "ten""#
/// );
/// ```
pub fn run_on(input: impl Into<Vec<u8>>, solve: impl FnOnce(&mut Io)) -> Result<String, BadInput> {
    Io::new(io::Cursor::new(input.into()), None).output_of(solve)
}

impl Io {
    pub(super) fn output_of(mut self, solve: impl FnOnce(&mut Io)) -> Result<String, BadInput> {
        self.attempt(solve)?;
        Ok(String::from_utf8_lossy(&self.output.buffer).into_owned())
    }

    fn attempt(&mut self, solve: impl FnOnce(&mut Io)) -> Result<(), BadInput> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| solve(self)));
        self.output.flush();
        outcome.map_err(|payload| match payload.downcast::<BadInput>() {
            Ok(bad) => bad.in_token_at(self.tokens.last_place()),
            Err(bug) => panic::resume_unwind(bug),
        })
    }
}

/// Reading from a pipe or a terminal might wait; reading from a file does not.
#[cfg(not(cargo_ps_bundle))]
fn stdin_is_a_file() -> bool {
    #[cfg(not(windows))]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let file = copy.map(std::fs::File::from);
    // Windows calls a pipe a file, but gives it no time of change.
    let facts = file.and_then(|file| file.metadata());
    facts.is_ok_and(|facts| {
        facts.is_file()
            && facts
                .modified()
                .is_ok_and(|time| time > std::time::UNIX_EPOCH)
    })
}
