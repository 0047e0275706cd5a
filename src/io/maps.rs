//! Readers of whole grids.

use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

use proconio::source::{RuntimeReadable, Source};

use super::alphabet::Alphabet;
use super::get;
use super::reader::Reader;
use super::refusal::{refuse, refuse_at, shown};
use super::source::{next_piece, Take};
use crate::grid::{Grid, Pos, Shape, MAX_CELLS};

/// Reads rows of characters as a `Grid<u8>`, in linear time: `maze: with Map::new(n, m, ".#")`.
///
/// A row of the wrong length, a character outside the alphabet, and a map with no cells or more
/// than [`MAX_CELLS`] are bad input.
pub struct Map<'a> {
    rows: usize,
    cols: usize,
    symbols: &'a str,
    /// A piece of the text is a row, or else a cell.
    is_spaced: bool,
    /// A piece is a token, unless this reads a line. Only a bundle that asks for lines has their reader.
    take_line: Option<Take>,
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
            is_spaced: false,
            take_line: None,
        }
    }

    /// Reads rows that hold blanks, as in `# #`. Each row is a line, and blanks that are missing at
    /// its end are filled in.
    ///
    /// # Panics
    /// On reading, unless the source is an [`Io`](crate::Io).
    pub fn with_blanks(mut self) -> Self {
        self.is_spaced = false;
        self.take_line = Some(Reader::next_line);
        self
    }

    /// Reads cells that stand apart, as in `X S X`.
    pub fn spaced(mut self) -> Self {
        self.is_spaced = true;
        self.take_line = None;
        self
    }

    /// Also expects each of `marks` exactly once, and yields their positions beside the grid:
    /// `(maze, [start, exit]): with Map::new(n, m, ".#").marked(b"SE")`.
    pub fn marked<const N: usize>(self, marks: &[u8; N]) -> MarkedMap<'a, N> {
        let marks = *marks;
        MarkedMap { map: self, marks }
    }

    /// `note` is called for each of `marks` that is found, with its place and the text from there on.
    pub(super) fn read_from<S>(
        &self,
        source: &mut S,
        next: impl Fn(&mut S, Option<Take>) -> Option<&str>,
        marks: &str,
        mut note: impl FnMut(Pos, &str),
    ) -> Grid<u8> {
        let shape = checked_shape(self.rows, self.cols);
        let alphabet = Alphabet::new(self.symbols).without(marks);
        let width = self.cells_in_a_piece();
        Grid::from_rows(shape, |row, cells| {
            for col in (0..self.cols).step_by(width) {
                let Some(piece) = next(source, self.take_line) else {
                    self.refuse_row(row, &shown(None))
                };
                let text = piece.trim_end();
                for (offset, c) in alphabet.strangers(text) {
                    if !marks.contains(c) {
                        let expected = format!("one of [{}{marks}]", self.symbols);
                        refuse_at(&piece[offset..], &expected, &format!("{c:?}"));
                    } else if offset < width {
                        note(shape.pos(row, col + offset), &piece[offset..]);
                    }
                }
                self.check_length(row, text.len());
                cells.extend(text.as_bytes());
                cells.resize(cells.len() + width - text.len(), b' ');
            }
        })
    }

    fn cells_in_a_piece(&self) -> usize {
        if self.is_spaced {
            1
        } else {
            self.cols
        }
    }

    fn check_length(&self, row: usize, length: usize) {
        let width = self.cells_in_a_piece();
        // A line may have lost the blanks at its end.
        if length == width || length < width && self.take_line.is_some() {
            return;
        }
        let mut found = length.to_string();
        if length < width && self.symbols.contains(' ') {
            found += " (rows that hold blanks need `.with_blanks()`)";
        }
        self.refuse_row(row, &found)
    }

    fn refuse_row(&self, row: usize, found: &str) -> ! {
        let number = row + 1;
        if self.is_spaced {
            refuse(&format!("a cell of row {number}, 1 character long"), found);
        }
        let Map { rows, cols, .. } = self;
        refuse(&format!("row {number} of {rows} with {cols} cells"), found)
    }
}

impl RuntimeReadable for Map<'_> {
    type Output = Grid<u8>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<u8> {
        self.read_from(source, next_piece, "", |_, _| {})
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
        let map = self.map;
        let marks = self.marks.map(char::from);
        let mut places: [Option<Pos>; N] = [None; N];
        let note = |at: Pos, tail: &str| {
            let mark = marks
                .iter()
                .position(|&mark| tail.starts_with(mark))
                .unwrap_or_default();
            if places[mark].replace(at).is_some() {
                refuse_at(tail, &format!("one {:?}", marks[mark]), "a second");
            }
        };
        let grid = map.read_from(source, next_piece, &String::from_iter(marks), note);
        let places = std::array::from_fn(|mark| {
            let expected = || format!("one {:?} in the map that ends here", marks[mark]);
            places[mark].unwrap_or_else(|| refuse(&expected(), "none"))
        });
        (grid, places)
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
        grid_of(self.rows, self.cols, || get::parsed(source.next_token()))
    }
}

pub fn grid_of<T: Clone>(rows: usize, cols: usize, mut cell: impl FnMut() -> T) -> Grid<T> {
    Grid::from_fn(checked_shape(rows, cols), |_, _| cell())
}

fn checked_shape(rows: usize, cols: usize) -> Shape {
    Shape::checked(rows, cols).unwrap_or_else(|| {
        let expected = format!("a map of 1 to {MAX_CELLS} cells");
        refuse(&expected, &format!("{rows} x {cols}"))
    })
}
