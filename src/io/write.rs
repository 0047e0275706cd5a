//! The ways to write through `Io`.

use std::{fmt, io};

use super::{AsText, Io, Put};
use crate::grid::Grid;

impl Io {
    /// Writes formatted text. `write!` and `writeln!` call this.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(&mut Formatted(self), text).expect("a formatter failed");
    }

    /// Writes a number, a character, a string, bytes in [`AsText`], or a tuple of them with spaces
    /// between its parts.
    #[inline]
    pub fn put(&mut self, value: impl Put) {
        self.output.append(|bytes| value.put_into(bytes));
    }

    /// Writes what [`put`](Self::put) does, and a line end.
    #[inline]
    pub fn put_line(&mut self, value: impl Put) {
        self.output.append(|bytes| {
            value.put_into(bytes);
            bytes.push(b'\n');
        });
    }

    /// Writes the answer on a line, or else `missing`: `io.put_line_or(steps, -1)`.
    #[inline]
    pub fn put_line_or(&mut self, answer: Option<impl Put>, missing: impl Put) {
        match answer {
            Some(answer) => self.put_line(answer),
            None => self.put_line(missing),
        }
    }

    /// Writes the values with `separator` between them, and a line end.
    #[inline]
    pub fn put_list(&mut self, values: impl IntoIterator<Item = impl Put>, separator: impl Put) {
        let mut values = values.into_iter();
        if let Some(first) = values.next() {
            self.put(first);
        }
        for value in values {
            self.put(&separator);
            self.put(value);
        }
        self.put('\n');
    }

    /// Writes a grid of bytes as characters, as [`Map`](crate::Map) reads it.
    pub fn put_map(&mut self, map: &Grid<u8>) {
        for row in map.each_row() {
            self.put_line(AsText(row));
        }
    }

    /// Writes each row of a grid of numbers or of `char`s as [`put_list`](Self::put_list) does.
    #[inline]
    pub fn put_grid(&mut self, grid: &Grid<impl Put>, separator: impl Put) {
        for row in grid.each_row() {
            self.put_list(row, &separator);
        }
    }
}

/// With a type of its own, this is in a bundle only if the solution formats something.
struct Formatted<'a>(&'a mut Io);

impl fmt::Write for Formatted<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.output.append(|all| all.extend(text.as_bytes()));
        Ok(())
    }
}

/// Writing never returns an error: a broken stdout ends the program.
impl io::Write for Io {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.append(|all| all.extend(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush();
        Ok(())
    }
}
