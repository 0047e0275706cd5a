//! A solution's input and output.

#![cfg(any(not(doctest), feature = "show"))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod get;
#[cfg(not(cargo_ps_bundle))]
mod local;
mod put;
pub(crate) mod refusal;
mod run;
mod tokens;
pub(crate) mod whole_line;

use std::fmt;
use std::io::{self, BufRead, Write};

use crate::grid::Grid;

pub use run::{run, run_deep, run_on, run_on_reader, BadInput};
pub use {get::Get, put::Put};

const BUFFER: usize = 1 << 15;

/// A solution's input and buffered output.
///
/// Read with `input! { from io.source(), … }`, [`read`](Self::read) and [`line`](Self::line), in
/// any order. Write with `writeln!(io, …)`, the faster [`put`](Self::put) family, or
/// [`io::Write`]; all share one buffer, and take time linear in the text. It is flushed before
/// waiting for input and when the solution returns, panics or meets bad input, but not by
/// `process::exit`. If stdout has been closed, the program ends quietly. Do not mix `Io` with a
/// bare `input!` or `println!`, which have buffers of their own.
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
    input: Box<dyn BufRead>,
    /// What has arrived, of which all before `cursor` has been taken.
    text: String,
    cursor: usize,
    output: Vec<u8>,
    /// Without it, everything stays in `output`.
    stdout: Option<io::Stdout>,
    #[cfg(not(cargo_ps_bundle))]
    local: local::Local,
}

impl Io {
    fn new(input: impl io::Read + 'static, stdout: Option<io::Stdout>) -> Self {
        Self {
            input: Box::new(io::BufReader::with_capacity(BUFFER, input)),
            // So the first line follows a line end, as all others do.
            text: "\n".into(),
            cursor: 0,
            output: Vec::new(),
            stdout,
            #[cfg(not(cargo_ps_bundle))]
            local: local::Local::new(),
        }
    }

    /// The source for `input! { from io.source(), … }`: shorthand for `&mut *io`.
    pub fn source(&mut self) -> &mut Self {
        self
    }

    /// Reads an integer, a float, a `String`, a `char` or a tuple of them. A number is checked as
    /// by [`Number`](crate::Number), and this is the fastest way to read one.
    ///
    /// ```
    /// let solve = |io: &mut boj::Io| {
    ///     let (name, n): (String, usize) = io.read();
    ///     let sum: i64 = io.read_vec::<i64>(n).iter().sum();
    ///     writeln!(io, "{name} {sum}");
    /// };
    /// assert_eq!(boj::run_on("kim 2\n-3 +30", solve).unwrap(), "kim 27\n");
    /// ```
    pub fn read<T: Get>(&mut self) -> T {
        T::get_from(self)
    }

    /// [`read`](Self::read)s `count` values.
    pub fn read_vec<T: Get>(&mut self, count: usize) -> Vec<T> {
        // A wrong count should end in bad input, not in a failed allocation.
        let mut values = Vec::with_capacity(count.min(crate::MAX_CELLS));
        (0..count).for_each(|_| values.push(T::get_from(self)));
        values
    }

    /// Whether only white space is left, for inputs that do not give their length. It consumes
    /// nothing. Waits for input, and takes time linear in that white space.
    pub fn at_end(&mut self) -> bool {
        tokens::at_end(self)
    }

    /// The next line without its end, or `None` at the end of the input. Spaces and blank lines
    /// are kept. After a token it is the rest of that token's line, unless the rest is blank.
    pub fn line(&mut self) -> Option<String> {
        tokens::line(self)
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(&mut put::Bytes(&mut self.output), text).expect("a formatter failed");
        self.send_if_full();
    }

    /// Writes an integer, a character, a string or a byte string.
    pub fn put(&mut self, value: impl Put) {
        value.put_into(&mut self.output);
        self.send_if_full();
    }

    /// [`put`](Self::put), and a line end.
    pub fn put_line(&mut self, value: impl Put) {
        self.put(value);
        self.output.push(b'\n');
    }

    /// Writes the values with `separator` between them, and a line end.
    #[inline]
    pub fn put_list(&mut self, values: impl IntoIterator<Item = impl Put>, separator: impl Put) {
        let mut values = values.into_iter();
        if let Some(first) = values.next() {
            self.put(first);
        }
        values.for_each(|value| {
            separator.put_into(&mut self.output);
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

    fn send_if_full(&mut self) {
        if self.output.len() >= BUFFER {
            self.send();
        }
    }

    fn send(&mut self) {
        if let Some(stdout) = &mut self.stdout {
            if let Err(error) = stdout.write_all(&self.output).and(stdout.flush()) {
                #[cfg(not(cargo_ps_bundle))]
                local::explain_lost_output(&error);
                std::process::exit((error.kind() != io::ErrorKind::BrokenPipe).into());
            }
            self.output.clear();
        }
    }
}

impl Drop for Io {
    fn drop(&mut self) {
        self.send();
    }
}

// proconio's trait names a reader type but never uses it.
impl proconio::source::Source<io::Empty> for Io {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        match whole_line::REQUEST.get() {
            None => tokens::quick_token(self),
            Some((read_row, width)) => read_row(self, width),
        }
    }

    fn is_empty(&mut self) -> bool {
        tokens::next_text(self).is_none()
    }
}

/// Never fails: a broken stdout ends the program.
impl Write for Io {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.extend(bytes);
        self.send_if_full();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send();
        Ok(())
    }
}
