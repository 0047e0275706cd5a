//! Starts a solution, and decides how the program ends.

use std::io::{self, BufReader};
use std::{panic, thread};

use super::output::Output;
use super::reader::Reader;
use super::refusal::{self, BadInput};
use super::{Io, BUFFER};

/// Runs a solution on stdin and stdout.
///
/// Bad input ends the program with one line on stderr, which gives its place, and exit code 2. It
/// unwinds, so the program must not be built with `panic = "abort"`. A panic in the solution stays
/// a panic. Except in a bundle, text that has arrived and is left unread gets a warning. Input
/// arrives 32 KiB at a time, so text far behind the last value goes unnoticed.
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
    let outcome = refusal::catch(&mut io, solve);
    io.output.flush();
    if let Err(bad_input) = outcome {
        refusal::exit_with(bad_input);
    }
    #[cfg(not(cargo_ps_bundle))]
    warn_of_leftover(&mut io.reader);
}

#[cfg(not(cargo_ps_bundle))]
fn warn_of_leftover(reader: &mut Reader) {
    if let Some(blanks) = reader.rest().find(|c| !super::reader::is_blank(c)) {
        reader.skip(blanks);
        let line = reader.place().line;
        // `cargo ps` recognises this warning by its words.
        eprintln!("warning: line {line}: ignored text after the last case");
    }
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

/// Runs a solution on the given input and returns what it wrote, for tests and examples.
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
    refusal::catch(&mut io, solve)?;
    Ok(String::from_utf8_lossy(&io.output.bytes.take()).into())
}

fn connect(input: impl io::Read + 'static, output: Output) -> Io {
    let input = Box::new(BufReader::with_capacity(BUFFER, input));
    let reader = Reader::new(input, output.clone());
    Io { reader, output }
}
