//! A solution's input and output.
//!
//! `reader` splits the input into tokens and lines. `get`, `values` and `maps` make values of those,
//! or end in a `refusal`. `write` has `put` append to `output`. `run` connects it all to stdin and
//! stdout. `words` keeps each `&str`. Outside a bundle, `local` stands in front of the reader, and the reader
//! counts its `place`.
//!
//! Line ends may be LF or CRLF, and the last may be missing. A byte-order mark at the start is passed
//! over, and so are a Ctrl-Z or NUL bytes at the end. Outside a bundle the input may also be UTF-16 or
//! have CR line ends, a no-break space counts as a space in a line too, and U+FEFF, U+200B, U+200E,
//! U+200F, U+2060 and U+00AD are passed over anywhere.

#![cfg(any(not(doctest), feature = "show"))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod alphabet;
mod get;
#[cfg(not(cargo_ps_bundle))]
mod local;
mod maps;
mod output;
#[cfg(not(cargo_ps_bundle))]
mod place;
mod put;
mod reader;
mod refusal;
mod run;
mod source;
mod values;
mod words;
// The tool compiles a solution without this module, to learn whether it writes through `Io`.
mod write;

use std::str::FromStr;

use crate::grid::Grid;
use output::Output;
use reader::Reader;

pub use maps::{Map, MarkedMap, Numbers};
pub use run::{run, run_deep, run_on, run_on_reader};
pub use values::{Count, Number, Size, Text, Word};
pub use {get::Get, put::AsText, put::Put, refusal::BadInput};

const BUFFER: usize = 1 << 15;

/// A solution's input and buffered output.
///
/// Read with [`read`](Self::read), [`line`](Self::line) and `input! { from io.source(), … }`, in
/// any order. Write with the [`put`](Self::put) family, `writeln!(io, …)` or [`std::io::Write`]; all
/// share one buffer, and take time linear in the text. It is flushed before waiting for input, and
/// when the solution returns, panics, meets bad input or calls `process::exit`. If stdout has been
/// closed, the program ends quietly. Do not mix `Io` with a bare `input!` or `println!`, which have
/// buffers of their own.
///
/// ```
/// let solve = |io: &mut boj::Io| {
///     let n: usize = io.read();
///     let lines: Vec<String> = (0..n).map_while(|_| io.line()).collect();
///     io.put_list(lines.iter().map(String::len), " ");
///     io.put_line(&lines[0]);
/// };
/// assert_eq!(boj::run_on("3\n a b\n\nc", solve).unwrap(), "4 0 1\n a b\n");
/// ```
pub struct Io {
    reader: Reader,
    output: Output,
}

impl Io {
    /// The source for `input! { from io.source(), … }`: shorthand for `&mut *io`.
    pub fn source(&mut self) -> &mut Self {
        self
    }

    /// Reads a number, a `char`, a token as a `&str`, a `String` or a `Vec<u8>`, or a tuple or an
    /// array of them. A number that does not fit its type is bad input.
    ///
    /// ```
    /// let solve = |io: &mut boj::Io| {
    ///     let (name, n): (&str, usize) = io.read();
    ///     let sum: i64 = io.read_vec::<i64>(n).iter().sum();
    ///     writeln!(io, "{name} {sum}");
    /// };
    /// assert_eq!(boj::run_on("kim 2\n-3 +30", solve).unwrap(), "kim 27\n");
    /// ```
    pub fn read<T: Get>(&mut self) -> T {
        T::get_from(self)
    }

    /// Reads `count` values, as [`read`](Self::read) does one.
    pub fn read_vec<T: Get>(&mut self, count: usize) -> Vec<T> {
        // A wrong count should end in bad input, not in a failed allocation.
        let believable = count.min(crate::MAX_CELLS);
        let mut values = Vec::from_iter((0..believable).map(|_| T::get_from(self)));
        for _ in believable..count {
            values.push(T::get_from(self));
        }
        values
    }

    /// Reads rows of characters, as [`Map::new`] describes them.
    pub fn read_map(&mut self, rows: usize, cols: usize, symbols: &str) -> Grid<u8> {
        let map = Map::new(rows, cols, symbols);
        map.read_from(&mut self.reader, |reader, _| reader.token(), "", |_, _| {})
    }

    /// Reads `rows` times `cols` numbers, as [`Numbers`] does.
    pub fn read_grid<T: FromStr + Clone>(&mut self, rows: usize, cols: usize) -> Grid<T> {
        maps::grid_of(rows, cols, || get::parsed(self.reader.token()))
    }

    /// Whether only white space is left, for inputs that do not give their length. It consumes
    /// nothing. Waits for input, and takes time linear in that white space.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        self.reader.has_only_blanks()
    }

    /// The next line without its end, or `None` at the end of the input. Spaces and blank lines
    /// are kept. After a token it is the rest of that token's line, unless the rest is blank.
    pub fn line(&mut self) -> Option<String> {
        self.reader.next_line().map(str::to_owned)
    }
}
