//! Readers of whole grids.

use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

use proconio::source::{RuntimeReadable, Source};

use super::alphabet::Alphabet;
use super::refusal::{refuse, refuse_at, shown};
use super::{get, source};
use crate::grid::{Grid, Pos, Shape, MAX_CELLS};

/// What one piece of a map's text is.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    TokenPerRow,
    LinePerRow,
    TokenPerCell,
}

/// Reads rows of characters as a `Grid<u8>`, in linear time: `maze: with Map::new(n, m, ".#")`.
///
/// A row of the wrong length, a character outside the alphabet, and a map with no cells or more
/// than [`MAX_CELLS`] are bad input.
pub struct Map<'a> {
    rows: usize,
    cols: usize,
    symbols: &'a str,
    layout: Layout,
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
            layout: Layout::TokenPerRow,
        }
    }

    /// Reads rows that hold blanks, as in `# #`. Each row is a line, and blanks that are missing at
    /// its end are filled in.
    ///
    /// # Panics
    /// On reading, unless the source is an [`Io`](crate::Io).
    pub fn with_blanks(self) -> Self {
        let layout = Layout::LinePerRow;
        Self { layout, ..self }
    }

    /// Reads cells that stand apart, as in `X S X`.
    pub fn spaced(self) -> Self {
        let layout = Layout::TokenPerCell;
        Self { layout, ..self }
    }

    /// Also expects each of `marks` exactly once, and yields their positions beside the grid:
    /// `(maze, [start, exit]): with Map::new(n, m, ".#").marked(b"SE")`.
    pub fn marked<const N: usize>(self, marks: &[u8; N]) -> MarkedMap<'a, N> {
        let marks = *marks;
        MarkedMap { map: self, marks }
    }

    pub(super) fn read_from<S>(
        &self,
        source: &mut S,
        next: fn(&mut S) -> Option<&str>,
    ) -> Grid<u8> {
        self.read_marked(source, next, "", |_, _| {})
    }

    /// `note` is called for each of `marks` that is found, with its place and the text from there on.
    fn read_marked<S>(
        &self,
        source: &mut S,
        next: fn(&mut S) -> Option<&str>,
        marks: &str,
        mut note: impl FnMut(Pos, &str),
    ) -> Grid<u8> {
        let shape = checked_shape(self.rows, self.cols);
        let alphabet = Alphabet::new(self.symbols).without(marks);
        let width = self.cells_in_a_piece();
        Grid::from_rows(shape, |row, cells| {
            for col in (0..self.cols).step_by(width) {
                let piece = next(source).unwrap_or_else(|| self.refuse_row(row, &shown(None)));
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
        match self.layout {
            Layout::TokenPerCell => 1,
            _ => self.cols,
        }
    }

    fn check_length(&self, row: usize, length: usize) {
        let width = self.cells_in_a_piece();
        // A line may have lost the blanks at its end.
        if length == width || length < width && self.layout == Layout::LinePerRow {
            return;
        }
        let mut found = length.to_string();
        if length < width && self.symbols.contains(' ') {
            found += " (rows that hold blanks need `.with_blanks()`)";
        }
        self.refuse_row(row, &found)
    }

    fn refuse_row(&self, row: usize, found: &str) -> ! {
        let expected = match self.layout {
            Layout::TokenPerCell => format!("a cell of row {}, 1 character long", row + 1),
            _ => format!("row {} of {} with {} cells", row + 1, self.rows, self.cols),
        };
        refuse(&expected, found)
    }

    fn next_piece<R: BufRead, S: Source<R>>(&self) -> fn(&mut S) -> Option<&str> {
        match self.layout {
            Layout::LinePerRow => source::next_line,
            _ => S::next_token,
        }
    }
}

impl RuntimeReadable for Map<'_> {
    type Output = Grid<u8>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Grid<u8> {
        self.read_from(source, self.next_piece())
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
        let grid = map.read_marked(source, map.next_piece(), &String::from_iter(marks), note);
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
        grid_of(self.rows, self.cols, || get::number(source.next_token()))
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
