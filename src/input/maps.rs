//! Readers of whole grids.

use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

use itertools::Itertools;
use proconio::source::{Readable, RuntimeReadable, Source};

use super::alphabet::Alphabet;
use super::{BadInput, Number};
use crate::grid::{Grid, Pos, Shape, MAX_CELLS};

/// Reads rows of characters as a `Grid<u8>`, in linear time: `maze: with Map::new(n, m, ".#")`.
///
/// A row of the wrong length, a character outside the alphabet, and a map with no cells or more
/// than [`MAX_CELLS`] are bad input.
pub struct Map<'a> {
    rows: usize,
    cols: usize,
    symbols: &'a str,
}

impl<'a> Map<'a> {
    /// `symbols` lists the allowed characters and ranges, as in `".#a-z"`. A `-` stands for
    /// itself when it comes last.
    ///
    /// # Panics
    /// On reading, if `symbols` is not ASCII or a range runs backwards.
    pub fn new(rows: usize, cols: usize, symbols: &'a str) -> Self {
        Self {
            rows,
            cols,
            symbols,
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
        for mark in marks {
            alphabet.forbid(mark);
        }
        let marks = marks.map(char::from);
        let mut places: [Option<Pos>; N] = [None; N];

        let grid = Grid::from_rows(shape, |row, cells| {
            let expected = || format!("row {} of {} with {} cells", row + 1, map.rows, map.cols);
            let Some(token) = source.next_token() else {
                BadInput::token(expected(), None).raise()
            };
            for (col, c) in alphabet.strangers(token) {
                let (expected, found) = match marks.iter().position(|&mark| mark == c) {
                    Some(_) if col >= map.cols => break,
                    Some(mark) if places[mark].is_none() => {
                        places[mark] = Some(shape.pos(row, col));
                        continue;
                    }
                    Some(_) => (format!("one {c:?}"), "a second".into()),
                    None => {
                        let marks = marks.iter().join("");
                        (format!("one of [{}{marks}]", map.symbols), format!("{c:?}"))
                    }
                };
                BadInput::new(expected, found).at_offset(col).raise();
            }
            if token.len() != map.cols {
                BadInput::new(expected(), token.chars().count()).raise();
            }
            cells.extend_from_slice(token.as_bytes());
        });

        let places = std::array::from_fn(|mark| {
            let expected = || format!("one {:?} in the map that ends here", marks[mark]);
            places[mark].unwrap_or_else(|| BadInput::new(expected(), "none").raise())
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
