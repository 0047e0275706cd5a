//! Starts a solution, and decides how the program ends.

use std::{io, panic, thread};

#[cfg(not(cargo_ps_bundle))]
use super::local::{catch, warn_of_leftover, Input};
use super::output::Output;
use super::reader::Reader;
use super::refusal::BadInput;
use super::{Io, BUFFER};

/// Runs a solution on stdin and stdout.
///
/// Bad input ends the program with one line on stderr and exit code 2. Except in a bundle, that line
/// gives the place, for which the program must not be built with `panic = "abort"`; and text that has
/// arrived and is left unread gets a warning. Input arrives 32 KiB at a time, so text far behind the
/// last value goes unnoticed. A panic in the solution stays a panic.
///
/// ```
/// use boj::*;
///
/// fn solve(io: &mut Io) {
///     let (n, m) = io.read();
///     let maze = io.read_map(n, m, ".#SE");
///     let found = Search::new(maze.shape(), maze.find(b'S')).bfs(|at, _, next| {
///         next.extend(maze.neighbours(at).filter(|&to| maze[to] != b'#'));
///     });
///     io.put_line_or(found.cost(maze.find(b'E').unwrap()), -1);
/// }
///
/// // A solution's `main` is `boj::run(solve)`.
/// assert_eq!(boj::run_on("2 3\nS#E\n...\n", solve).unwrap(), "4\n");
/// ```
pub fn run(solve: impl FnOnce(&mut Io)) {
    let mut io = connect(io::stdin(), Output::to_stdout());
    #[cfg(cargo_ps_bundle)]
    solve(&mut io);
    #[cfg(not(cargo_ps_bundle))]
    if let Err(bad_input) = catch(&mut io, solve) {
        io.output.flush();
        super::refusal::exit_with(&bad_input.0);
    }
    io.output.flush();
    #[cfg(not(cargo_ps_bundle))]
    warn_of_leftover(&io.reader);
}

/// Like [`run`], but with a stack of 1 GiB, for deep recursion. Only the part in use takes memory.
///
/// # Panics
/// If the system refuses such a stack.
pub fn run_deep(solve: impl FnOnce(&mut Io) + Send) {
    let builder = thread::Builder::new().name("run_deep".into());
    let outcome = thread::scope(|scope| {
        let thread = builder
            .stack_size(1 << 30)
            .spawn_scoped(scope, || run(solve));
        thread.expect("no room for a stack of 1 GiB").join()
    });
    if let Err(payload) = outcome {
        panic::resume_unwind(payload);
    }
}

/// Runs a solution on the given input and returns what it wrote, for tests and examples. In a bundle,
/// bad input ends the program here too.
///
/// ```
/// fn double(io: &mut boj::Io) {
///     let n: i32 = io.read();
///     io.put_line(2 * n);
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

/// Like [`run_on`], for tests of input that arrives in pieces.
#[doc(hidden)]
pub fn run_on_reader(
    input: impl io::Read + 'static,
    solve: impl FnOnce(&mut Io),
) -> Result<String, BadInput> {
    let mut io = connect(input, Output::default());
    #[cfg(cargo_ps_bundle)]
    solve(&mut io);
    #[cfg(not(cargo_ps_bundle))]
    catch(&mut io, solve)?;
    Ok(String::from_utf8_lossy(&io.output.bytes.take()).into())
}

fn connect(input: impl io::Read + 'static, output: Output) -> Io {
    #[cfg(not(cargo_ps_bundle))]
    let input = Input::new(input);
    let input = io::BufReader::with_capacity(BUFFER, input);
    let reader = Reader::new(Box::new(input), output.clone());
    Io { reader, output }
}
