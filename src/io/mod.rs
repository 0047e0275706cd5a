//! A solution's input and output.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod run;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Read};

use proconio::source::Source;

use crate::grid::Grid;
use crate::input::{as_it_looks, whole_line, Tokens};
use crate::output::{Output, Put};

pub use run::{run, run_deep, run_on};

/// A solution's input and buffered output.
///
/// Read with `input! { from io.source(), … }` and [`line`](Self::line). Write with
/// `writeln!(io, …)`, the faster [`put`](Self::put) family, or [`io::Write`]; all share one
/// buffer, and take time linear in the text. It is flushed before waiting for input and when the
/// solution returns, panics or meets bad input, but not by `process::exit`. If stdout has been
/// closed, the program ends quietly. Do not mix `Io` with a bare `input!` or `println!`, which
/// have buffers of their own.
///
/// ```
/// let solve = |io: &mut boj::Io| {
///     proconio::input! { from io.source(), n: boj::Count }
///     let lines: Vec<String> = (0..n).map_while(|_| io.line()).collect();
///     io.put_list(lines.iter().map(String::len), " ");
///     io.put_line(&lines[0]);
/// };
/// assert_eq!(boj::run_on("3\n a b\n\nc", solve).unwrap(), "4 0 1\n a b\n");
/// ```
pub struct Io {
    tokens: Tokens,
    output: Output,
}

impl Io {
    fn new(input: impl Read + 'static, stdout: Option<io::Stdout>) -> Self {
        Self {
            tokens: Tokens::new(Box::new(input)),
            output: Output::new(stdout),
        }
    }

    /// The source for `input! { from io.source(), … }`: shorthand for `&mut *io`.
    pub fn source(&mut self) -> &mut Self {
        self
    }

    /// Whether only white space is left, for inputs that do not give their length. It consumes
    /// nothing. Waits for input, and takes time linear in that white space.
    pub fn at_end(&mut self) -> bool {
        !self.tokens.has_token(&mut || self.output.flush())
    }

    /// The next line without its end, or `None` at the end of the input. Spaces and blank lines
    /// are kept. After a token it is the rest of that token's line, unless the rest is blank.
    pub fn line(&mut self) -> Option<String> {
        let line = self.tokens.line(&mut || self.output.flush());
        line.map(as_it_looks)
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(&mut self.output, text).expect("a formatter failed");
        self.output.flush_if_full();
    }

    /// Writes an integer, a character, a string or a byte string.
    #[inline(always)]
    pub fn put(&mut self, value: impl Put) {
        value.put_into(&mut self.output.buffer);
        self.output.flush_if_full();
    }

    /// [`put`](Self::put), and a line end.
    #[inline(always)]
    pub fn put_line(&mut self, value: impl Put) {
        value.put_into(&mut self.output.buffer);
        self.put('\n');
    }

    /// Writes the values with `separator` between them, and a line end.
    #[inline]
    pub fn put_list(&mut self, values: impl IntoIterator<Item = impl Put>, separator: impl Put) {
        let mut values = values.into_iter();
        if let Some(first) = values.next() {
            self.put(first);
        }
        values.for_each(|value| {
            separator.put_into(&mut self.output.buffer);
            self.put(value);
        });
        self.put('\n');
    }

    /// Writes a grid of bytes as characters, as [`Map`](crate::Map) reads it.
    pub fn put_map(&mut self, map: &Grid<u8>) {
        map.each_row().for_each(|row| self.put_line(row));
    }

    /// Writes each row of a grid of numbers or of `char`s as [`put_list`](Self::put_list) does.
    #[inline]
    pub fn put_grid(&mut self, grid: &Grid<impl Put>, separator: impl Put) {
        grid.each_row()
            .for_each(|row| self.put_list(row, &separator));
    }

    #[cold]
    #[inline(never)]
    fn unknown_token(&mut self) -> Option<&str> {
        let before_read = &mut || self.output.flush();
        match whole_line::REQUEST.take() {
            Some(read_line) => read_line(&mut self.tokens, before_read),
            None => self.tokens.token(before_read),
        }
    }
}

// proconio's trait names a reader type but never uses it.
impl Source<io::Empty> for Io {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        if whole_line::REQUEST.get().is_none() {
            if let Some(token) = self.tokens.known_token() {
                return self.tokens.take(token);
            }
        }
        self.unknown_token()
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}

/// Never fails: a broken stdout ends the program.
impl io::Write for Io {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.buffer.extend_from_slice(bytes);
        self.output.flush_if_full();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush();
        Ok(())
    }
}
