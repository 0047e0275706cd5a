//! Readers of whole grids.

use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

use proconio::source::{RuntimeReadable, Source};

use super::alphabet;
use crate::grid::{Grid, Pos, Shape, MAX_CELLS};
use crate::io::refusal::{parsed, refuse, refuse_at, shown};
use crate::io::whole_line::{self, LineReader, REQUEST};

/// Reads rows of characters as a `Grid<u8>`, in linear time: `maze: with Map::new(n, m, ".#")`.
///
/// A row of the wrong length, a character outside the alphabet, and a map with no cells or more
/// than [`MAX_CELLS`] are bad input.
pub struct Map<'a> {
    rows: usize,
    cols: usize,
    symbols: &'a str,
    /// Set if each row is a line.
    line_reader: Option<LineReader>,
    is_spaced: bool,
}

impl<'a> Map<'a> {
    /// `symbols` lists the allowed characters and ranges, as in `".#a-z"`. A `-` also stands for
    /// itself, unless it joins two letters or two digits. So `".-|"` allows all from `.` to `|`:
    /// for a dash alone, put it first or last.
    ///
    /// # Panics
    /// On reading, if `symbols` is not ASCII or a range of letters or digits runs backwards.
    pub fn new(rows: usize, cols: usize, symbols: &'a str) -> Self {
        Self {
            rows,
            cols,
            symbols,
            line_reader: None,
            is_spaced: false,
        }
    }

    /// For rows that hold blanks, as in `# #`. Each row is a line, and blanks that are missing at
    /// its end are filled in.
    ///
    /// # Panics
    /// On reading, unless the source is an [`Io`](crate::Io).
    pub fn with_blanks(self) -> Self {
        Self {
            line_reader: Some(whole_line::row),
            is_spaced: false,
            ..self
        }
    }

    /// For cells that stand apart, as in `X S X`.
    pub fn spaced(self) -> Self {
        Self {
            line_reader: None,
            is_spaced: true,
            ..self
        }
    }

    /// Also expects each of `marks` exactly once, and yields their positions beside the grid:
    /// `(maze, [start, exit]): with Map::new(n, m, ".#").marked(b"SE")`.
    pub fn marked<const N: usize>(self, marks: &[u8; N]) -> MarkedMap<'a, N> {
        let marks = *marks;
        MarkedMap { map: self, marks }
    }
}

impl RuntimeReadable for Map<'_> {
    type Output = Grid<u8>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<u8> {
        self.grid_from(source, "", |_, _, _| {})
    }
}

/// The reader that [`Map::marked`] returns.
#[doc(hidden)]
pub struct MarkedMap<'a, const N: usize> {
    map: Map<'a>,
    marks: [u8; N],
}

impl<const N: usize> RuntimeReadable for MarkedMap<'_, N> {
    type Output = (Grid<u8>, [Pos; N]);

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let (marks, mut places) = (self.marks.map(char::from), [None; N]);
        let shape = checked_shape(self.map.rows, self.map.cols);
        let note = |c: char, (row, col): (usize, usize), offset: usize| {
            let mark = marks.iter().position(|&mark| mark == c).unwrap_or_default();
            if places[mark].replace(shape.pos(row, col + offset)).is_some() {
                refuse_at(offset, &format!("one {c:?}"), "a second");
            }
        };
        let grid = self.map.grid_from(source, &String::from_iter(marks), note);
        let places = std::array::from_fn(|mark| {
            let expected = || format!("one {:?} in the map that ends here", marks[mark]);
            places[mark].unwrap_or_else(|| refuse(&expected(), "none"))
        });
        (grid, places)
    }
}

impl Map<'_> {
    /// `note` gets each of `marks`, the row and the column of its token, and its offset in that.
    fn grid_from<R: BufRead>(
        self,
        source: &mut impl Source<R>,
        marks: &str,
        mut note: impl FnMut(char, (usize, usize), usize),
    ) -> Grid<u8> {
        let Map {
            rows,
            cols,
            symbols,
            ..
        } = self;
        let mut allowed = alphabet::of(symbols);
        allowed[usize::from(b' ')] |= self.line_reader.is_some();
        marks
            .chars()
            .for_each(|mark| allowed[mark as usize] = false);
        let width = if self.is_spaced { 1 } else { cols };
        Grid::from_rows(checked_shape(rows, cols), |row, cells| {
            let expected = || match self.is_spaced {
                true => format!("a cell of row {}, 1 character long", row + 1),
                false => format!("row {} of {rows} with {cols} cells", row + 1),
            };
            for col in (0..cols).step_by(width) {
                REQUEST.set(self.line_reader.map(|reader| (reader, cols)));
                let token = source.next_token();
                assert!(
                    REQUEST.take().is_none(),
                    "rows with blanks need `from io.source()`"
                );
                let text = token.unwrap_or_else(|| refuse(&expected(), &shown(None)));
                for (offset, c) in alphabet::strangers(&allowed, text) {
                    if !marks.contains(c) {
                        let expected = format!("one of [{symbols}{marks}]");
                        refuse_at(offset, &expected, &format!("{c:?}"));
                    } else if offset >= width {
                        break;
                    }
                    note(c, (row, col), offset);
                }
                if text.len() != width {
                    let found = text.chars().count().to_string();
                    #[cfg(not(cargo_ps_bundle))]
                    let found = match text.len() < width && symbols.contains(' ') {
                        true => found + " (rows that hold blanks need `.with_blanks()`)",
                        false => found,
                    };
                    refuse(&expected(), &found);
                }
                cells.extend(text.as_bytes());
            }
        })
    }
}

/// Reads numbers separated by white space as a `Grid<T>`, in linear time:
/// `heights: with Numbers::<u32>::new(n, m)`. Line breaks count as any other white space.
pub struct Numbers<T> {
    rows: usize,
    cols: usize,
    cell: PhantomData<T>,
}

impl<T> Numbers<T> {
    /// A map with no cells or more than [`MAX_CELLS`] is bad input.
    pub fn new(rows: usize, cols: usize) -> Self {
        let cell = PhantomData;
        Self { rows, cols, cell }
    }
}

impl<T: FromStr + Clone> RuntimeReadable for Numbers<T> {
    type Output = Grid<T>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<T> {
        Grid::from_rows(checked_shape(self.rows, self.cols), |_, cells| {
            cells.extend((0..self.cols).map(|_| parsed::<T>(source.next_token())));
        })
    }
}

fn checked_shape(rows: usize, cols: usize) -> Shape {
    Shape::checked(rows, cols).unwrap_or_else(|| {
        let expected = format!("a map of 1 to {MAX_CELLS} cells");
        refuse(&expected, &format!("{rows} x {cols}"))
    })
}
