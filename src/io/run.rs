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
/// a panic. Except in a bundle, text that has arrived and is left unread gets a warning.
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
    let mut io = connect(io::stdin(), Output::to_stdout());
    let outcome = refusal::catch(&mut io, solve);
    io.output.flush();
    outcome.unwrap_or_else(|bad| refusal::exit_with(bad));
    #[cfg(not(cargo_ps_bundle))]
    warn_of_leftover(&mut io.reader);
}

#[cfg(not(cargo_ps_bundle))]
fn warn_of_leftover(reader: &mut Reader) {
    if let Some(blanks) = reader.rest().find(|c| !super::reader::is_blank(c)) {
        reader.skip(blanks);
        let (line, _) = reader.place();
        eprintln!("warning: line {line}: ignored text after the last case");
    }
}

/// [`run`] with a stack of 1 GiB, for deep recursion. Only the part in use takes memory.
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
    outcome.unwrap_or_else(|bug| panic::resume_unwind(bug));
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
    let mut io = connect(input, Output::default());
    refusal::catch(&mut io, solve)?;
    Ok(String::from_utf8_lossy(&io.output.bytes.take()).into())
}

fn connect(input: impl io::Read + 'static, output: Output) -> Io {
    let input = Box::new(BufReader::with_capacity(BUFFER, input));
    let reader = Reader::new(input, output.clone());
    Io { reader, output }
}
