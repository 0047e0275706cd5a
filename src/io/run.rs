//! Starts a solution, and decides how the program ends.

use std::io::{self, stdin, stdout};
use std::panic::{self, AssertUnwindSafe};
use std::{fmt, mem, thread};

use super::refusal::Refusal;
use super::Io;

/// Runs a solution on stdin and stdout.
///
/// Bad input ends the program with one line on stderr and exit code 2. Except in a bundle, that
/// line gives the place, and text left unread gets a warning. A panic in the solution stays a
/// panic. Bad input unwinds, so the program must not be built with `panic = "abort"`.
///
/// ```
/// use boj::{Io, Map, Search, Size};
/// use proconio::input;
///
/// fn solve(io: &mut Io) {
///     input! {
///         from io.source(),
///         n: Size, m: Size,
///         (maze, [start, exit]): with Map::new(n, m, ".#").marked(b"SE"),
///     }
///     let shape = maze.shape();
///     let found = Search::new(shape, [start]).bfs(|at, _, next| {
///         next.extend(shape.neighbours(at).filter(|&to| maze[to] != b'#'));
///     });
///     writeln!(io, "{}", found.cost(exit).map_or(-1, i64::from));
/// }
///
/// // A solution's `main` is `boj::run(solve)`.
/// assert_eq!(boj::run_on("2 3\nS#E\n...\n", solve).unwrap(), "4\n");
/// ```
pub fn run(solve: impl FnOnce(&mut Io)) {
    #[cfg(not(cargo_ps_bundle))]
    let solve = |io: &mut Io| io.run_locally(solve);
    solve(&mut Io::new(stdin(), Some(stdout())));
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
    run_on_reader(io::Cursor::new(input.into()), solve)
}

/// [`run_on`], for tests of input that arrives in pieces.
#[doc(hidden)]
pub fn run_on_reader(
    input: impl io::Read + 'static,
    solve: impl FnOnce(&mut Io),
) -> Result<String, BadInput> {
    let mut io = Io::new(input, None);
    io.attempt(solve)?;
    Ok(String::from_utf8_lossy(&io.output).into_owned())
}

impl Io {
    pub(super) fn attempt(&mut self, solve: impl FnOnce(&mut Io)) -> Result<(), BadInput> {
        let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| solve(self))) else {
            return Ok(());
        };
        let (_offset, mut refusal) = match payload.downcast::<(usize, Refusal)>() {
            Ok(pair) => (Some(pair.0), pair.1),
            Err(other) => (
                None,
                *other
                    .downcast()
                    .unwrap_or_else(|bug| panic::resume_unwind(bug)),
            ),
        };
        #[cfg(not(cargo_ps_bundle))]
        refusal.0.insert_str(0, &self.place_in_last_token(_offset));
        let bad = BadInput(mem::take(&mut refusal.0));
        mem::forget(refusal);
        Err(bad)
    }
}

/// Input that a reader refused. It prints as one line: where, what was expected, what was found.
#[derive(Debug)]
pub struct BadInput(pub(super) String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}
