//! Connects a solution to its input and output, and decides how the program ends.

use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::panic::{self, AssertUnwindSafe};
use std::process;

use proconio::source::Source;

use crate::input::{BadInput, Tokens};
use crate::output::{complain, Output};

/// A solution's input and buffered output.
///
/// Read with `input! { from io.source(), … }` and write with `write!(io, …)` or
/// `writeln!(io, …)`. Output is flushed before waiting for input and when the solution returns,
/// panics or meets bad input, but not by `process::exit`. Do not mix it with a bare `input!` or
/// `println!`, which have buffers of their own.
pub struct Io {
    tokens: Tokens,
    output: Output,
}

/// Runs a solution on stdin and stdout.
///
/// Bad input ends the program with one line on stderr and exit code 2; text left unread gets a
/// warning. A panic in the solution stays a panic. Bad input unwinds to here, so the program
/// must not be built with `panic = "abort"`.
pub fn run(solve: impl FnOnce(&mut Io)) {
    let mut io = Io::new(io::stdin(), Output::stdout());
    if let Err(bad) = io.attempt(solve) {
        complain(format_args!("bad input: {bad}"));
        process::exit(2);
    }
    // On a terminal this would wait for Ctrl-D.
    if !io::stdin().is_terminal() {
        if let Some(line) = io.tokens.line_of_leftover() {
            complain(format_args!(
                "warning: line {line}: ignored text after the last case"
            ));
        }
    }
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
    let mut io = Io::new(io::Cursor::new(input.into()), Output::in_memory());
    io.attempt(solve)?;
    Ok(io.output.into_text())
}

impl Io {
    fn new(input: impl Read + 'static, output: Output) -> Self {
        let tokens = Tokens::new(Box::new(input));
        Self { tokens, output }
    }

    /// The source for `input! { from io.source(), … }`: shorthand for `&mut *io`.
    pub fn source(&mut self) -> &mut Self {
        self
    }

    /// Whether only white space is left, for inputs that do not give their length.
    /// Waits for input, and takes time linear in the white space skipped.
    pub fn at_end(&mut self) -> bool {
        !self.tokens.skip_space(&mut || self.output.flush())
    }

    /// What `write!` and `writeln!` call; linear in the text.
    /// If stdout has been closed, the program ends quietly.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        self.output.append(text);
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

// proconio's trait names a reader type but never uses it.
impl Source<io::Empty> for Io {
    fn next_token(&mut self) -> Option<&str> {
        self.tokens.read(&mut || self.output.flush())
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}
