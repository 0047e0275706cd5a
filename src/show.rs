//! Routes and sets of cells, drawn over their map.

#![deny(unsafe_code)]
#![warn(missing_docs)]

use std::collections::HashSet;
use std::env;
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use itertools::Itertools;

use crate::grid::{Grid, Pos};

const MOST_ROWS: usize = 30;
/// At four characters each, these fit a line of 120.
const MOST_COLS: usize = 30;

/// A route or a set of cells over a map of characters. For other maps, [`Grid::map`] them first.
///
/// Only ASCII is used, since Korean terminals draw Unicode arrows two columns wide. A map of
/// more than 30 rows or columns is cropped around the first cell given. Making a picture is linear
/// in the cells given, which must be on the map. `Display` draws it without colour.
///
/// ```
/// use boj::{Grid, Picture, Shape};
///
/// let shape = Shape::new(2, 2);
/// let map = Grid::filled(shape, b'.');
/// let route = [shape.pos(0, 0), shape.pos(0, 1), shape.pos(1, 1)];
/// assert_eq!(Picture::route(&map, route).to_string(), "route of 2 steps\n . > .\n     v\n .   .");
/// assert_eq!(Picture::cells(&map, route).to_string(), "3 cells reached\n[.][.]\n . [.]");
/// ```
pub struct Picture<'a> {
    map: &'a Grid<u8>,
    caption: String,
    focus: Option<Pos>,
    lit: HashSet<Pos>,
    bracketed: HashSet<Pos>,
    /// The steps between cells that share a side; `None` for a set of cells.
    steps: Option<HashSet<(Pos, Pos)>>,
}

impl<'a> Picture<'a> {
    /// Draws each step as `>`, `<`, `v` or `^`, and one taken both ways as `=` or `|`. The ends of
    /// a jump, which has no arrow, are in brackets. An empty route is drawn as "no route".
    pub fn route(map: &'a Grid<u8>, route: impl IntoIterator<Item = Pos>) -> Self {
        let route: Vec<Pos> = route.into_iter().collect();
        let is_step = |&(from, to): &(Pos, Pos)| map.shape().neighbours(from).contains(&to);
        let moves = route.iter().copied().tuple_windows();
        let (steps, jumps): (HashSet<_>, HashSet<_>) = moves.partition(is_step);
        let jump_ends = jumps.into_iter().flat_map(|(from, to)| [from, to]);
        let standing_still = route.iter().copied().exactly_one().ok();
        Picture {
            map,
            caption: match route.len() {
                0 => "no route".to_owned(),
                2 => "route of 1 step".to_owned(),
                cells => format!("route of {} steps", cells - 1),
            },
            focus: route.first().copied(),
            bracketed: jump_ends.chain(standing_still).collect(),
            lit: route.into_iter().collect(),
            steps: Some(steps),
        }
    }

    /// Draws `cells` in brackets.
    pub fn cells(map: &'a Grid<u8>, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut cells = cells.into_iter().peekable();
        let focus = cells.peek().copied();
        let lit: HashSet<Pos> = cells.collect();
        Picture {
            map,
            caption: match lit.len() {
                1 => "1 cell reached".to_owned(),
                count => format!("{count} cells reached"),
            },
            focus,
            bracketed: lit.clone(),
            lit,
            steps: None,
        }
    }

    /// Draws on stderr: in colour if that is a terminal and `NO_COLOR` is not set.
    pub fn show(&self) {
        let refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let paint = match io::stderr().is_terminal() && !refused {
            true => |text: String| format!("\x1b[1;32m{text}\x1b[0m"),
            false => |text: String| text,
        };
        let _ = writeln!(io::stderr(), "{}\n", self.draw(paint));
    }

    fn draw(&self, paint: fn(String) -> String) -> String {
        let shape = self.map.shape();
        let (row, col) = self.focus.map_or((0, 0), |at| shape.row_col(at));
        let rows = window(row, shape.rows(), MOST_ROWS);
        let cols = window(col, shape.cols(), MOST_COLS);

        let mut lines = vec![self.caption.clone()];
        for row in rows.clone() {
            let (mut cells, mut below) = (String::new(), String::new());
            for col in cols.clone() {
                let at = shape.pos(row, col);
                cells += &self.cell(at, paint);
                if let Some(steps) = &self.steps {
                    let right = (col + 1 < cols.end).then(|| shape.pos(row, col + 1));
                    let down = (row + 1 < rows.end).then(|| shape.pos(row + 1, col));
                    cells += &arrow(steps, at, right, ['>', '<', '='], paint);
                    below += &format!(" {}  ", arrow(steps, at, down, ['v', '^', '|'], paint));
                }
            }
            lines.push(cells);
            lines.extend((self.steps.is_some() && row + 1 < rows.end).then_some(below));
        }
        if (rows.len(), cols.len()) != (shape.rows(), shape.cols()) {
            let part = |seen: Range<usize>, all: usize| {
                format!("{}-{} of {all}", seen.start + 1, seen.end)
            };
            let (rows, cols) = (part(rows, shape.rows()), part(cols, shape.cols()));
            lines.push(format!("cropped to rows {rows} and columns {cols}"));
        }
        lines.iter().map(|line| line.trim_end()).join("\n")
    }

    fn cell(&self, at: Pos, paint: fn(String) -> String) -> String {
        let symbol = match self.map[at] {
            byte @ b' '..=b'~' => char::from(byte),
            _ => '?',
        };
        match (self.bracketed.contains(&at), self.lit.contains(&at)) {
            (true, _) => paint(format!("[{symbol}]")),
            (false, true) => format!(" {} ", paint(symbol.into())),
            (false, false) => format!(" {symbol} "),
        }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.draw(|text| text))
    }
}

fn arrow(
    steps: &HashSet<(Pos, Pos)>,
    at: Pos,
    next: Option<Pos>,
    [forth, back, both]: [char; 3],
    paint: fn(String) -> String,
) -> String {
    match next.map(|next| (steps.contains(&(at, next)), steps.contains(&(next, at)))) {
        Some((true, true)) => paint(both.into()),
        Some((true, false)) => paint(forth.into()),
        Some((false, true)) => paint(back.into()),
        _ => " ".to_owned(),
    }
}

/// At most `most` of `0..length`, with `focus` near the middle.
fn window(focus: usize, length: usize, most: usize) -> Range<usize> {
    let start = focus
        .saturating_sub(most / 2)
        .min(length.saturating_sub(most));
    start..length.min(start + most)
}
