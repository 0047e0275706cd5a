//! Readers of whole grids.

use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

use proconio::source::{Readable, RuntimeReadable, Source};

use super::alphabet::Alphabet;
use super::{as_it_looks, whole_line, BadInput, Number, Tokens};
use crate::grid::{Grid, Pos, Shape, MAX_CELLS};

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

#[derive(Clone, Copy)]
enum Layout {
    RowIsToken,
    RowIsLine(whole_line::LineReader),
    CellIsToken,
}

impl<'a> Map<'a> {
    /// `symbols` lists the allowed characters and ranges, as in `".#a-z"`. A `-` also stands for
    /// itself, unless it joins two letters or two digits.
    ///
    /// # Panics
    /// On reading, if `symbols` is not ASCII or a range of letters or digits runs backwards.
    pub fn new(rows: usize, cols: usize, symbols: &'a str) -> Self {
        Self {
            rows,
            cols,
            symbols,
            layout: Layout::RowIsToken,
        }
    }

    /// For rows that hold blanks, as in `# #`. Each row is a line, and blanks that are missing at
    /// its end are filled in.
    ///
    /// # Panics
    /// On reading, unless the source is an [`Io`](crate::Io).
    pub fn with_blanks(self) -> Self {
        let layout = Layout::RowIsLine(Tokens::line);
        Self { layout, ..self }
    }

    /// For cells that stand apart, as in `X S X`.
    pub fn spaced(self) -> Self {
        let layout = Layout::CellIsToken;
        Self { layout, ..self }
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
        self.marked(&[]).read(source).0
    }
}

/// The reader that [`Map::marked`] returns.
pub struct MarkedMap<'a, const N: usize> {
    map: Map<'a>,
    marks: [u8; N],
}

impl<const N: usize> RuntimeReadable for MarkedMap<'_, N> {
    type Output = (Grid<u8>, [Pos; N]);

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let Self { map, marks } = self;
        let shape = checked_shape(map.rows, map.cols);
        let mut alphabet = Alphabet::new(map.symbols);
        if let Layout::RowIsLine(_) = map.layout {
            alphabet.set(b' ', true);
        }
        for mark in marks {
            alphabet.set(mark, false);
        }
        let marks = marks.map(char::from);
        let mut places: [Option<Pos>; N] = [None; N];

        let mut checker = Checker {
            map: &map,
            alphabet,
            marks: &marks,
            places: &mut places,
            shape,
        };
        let width = if let Layout::CellIsToken = map.layout {
            1
        } else {
            map.cols
        };
        let grid = Grid::from_rows(shape, |row, cells| {
            for col in (0..map.cols).step_by(width) {
                let line: Option<String>;
                let text = match map.layout {
                    Layout::RowIsLine(reader) => {
                        line = whole_line::read(source, reader).map(|line| padded(line, width));
                        line.as_deref()
                    }
                    _ => source.next_token(),
                };
                cells.extend_from_slice(checker.check(text, row, col, width));
            }
        });

        let places = std::array::from_fn(|mark| {
            let expected = || format!("one {:?} in the map that ends here", marks[mark]);
            places[mark].unwrap_or_else(|| BadInput::new(expected(), "none").raise())
        });
        (grid, places)
    }
}

fn padded(line: &str, width: usize) -> String {
    let mut row = as_it_looks(line);
    row.truncate(row.trim_end().len());
    (row.len()..width).for_each(|_| row.push(' '));
    row
}

/// Checks the text of a map, and notes where its marks are.
struct Checker<'a> {
    map: &'a Map<'a>,
    shape: Shape,
    alphabet: Alphabet,
    marks: &'a [char],
    places: &'a mut [Option<Pos>],
}

impl Checker<'_> {
    /// `text` should be `width` cells from `(row, col)` on.
    fn check<'t>(
        &mut self,
        text: Option<&'t str>,
        row: usize,
        col: usize,
        width: usize,
    ) -> &'t [u8] {
        let Map {
            rows,
            symbols,
            layout,
            ..
        } = *self.map;
        let expected = || match layout {
            Layout::CellIsToken => format!("a cell of row {}, 1 character long", row + 1),
            _ => format!("row {} of {rows} with {width} cells", row + 1),
        };
        let Some(text) = text else {
            BadInput::token(expected(), None).raise()
        };
        for (offset, c) in self.alphabet.strangers(text) {
            let (expected, found) = match self.marks.iter().position(|&mark| mark == c) {
                Some(_) if offset >= width => break,
                Some(mark) if self.places[mark].is_none() => {
                    self.places[mark] = Some(self.shape.pos(row, col + offset));
                    continue;
                }
                Some(_) => (format!("one {c:?}"), "a second".into()),
                None => {
                    let marks = String::from_iter(self.marks);
                    (format!("one of [{symbols}{marks}]"), format!("{c:?}"))
                }
            };
            BadInput::new(expected, found).at_offset(offset).raise();
        }
        if text.len() != width {
            let hint = match text.len() < width && symbols.as_bytes().contains(&b' ') {
                true => " (rows that hold blanks need `.with_blanks()`)",
                false => "",
            };
            BadInput::new(expected(), format!("{}{hint}", text.chars().count())).raise();
        }
        text.as_bytes()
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
            cells.extend((0..self.cols).map(|_| Number::<T>::read(source)));
        })
    }
}

fn checked_shape(rows: usize, cols: usize) -> Shape {
    Shape::checked(rows, cols).unwrap_or_else(|| {
        let expected = format!("a map of 1 to {MAX_CELLS} cells");
        BadInput::new(expected, format_args!("{rows} x {cols}")).raise()
    })
}
