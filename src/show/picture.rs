//! Draws the cells of a map, with a route or a set of cells over them.

use std::collections::HashSet;
use std::env;
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::Show;
use crate::grid::{Grid, Pos, Shape};

const MOST_ROWS: usize = 30;
/// A column takes four characters, so this many fit a line of 120.
const MOST_COLS: usize = 30;

/// Adds colour to a text, or leaves it as it is.
type Paint = fn(String) -> String;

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
#[derive(Clone)]
pub struct Picture<'a> {
    shape: Shape,
    /// What is written in a cell.
    label: Rc<dyn Fn(Pos) -> String + 'a>,
    layout: Layout,
    caption: String,
    /// The cell that stays in view if the map is cropped.
    focus: Option<Pos>,
    /// The cells that are drawn in colour.
    lit: HashSet<Pos>,
    bracketed: HashSet<Pos>,
    /// The steps between cells that share a side.
    steps: HashSet<(Pos, Pos)>,
}

/// What stands round a cell's label.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Bare,
    /// The labels are padded to one width, with a space between them.
    Table,
    /// There is room for brackets.
    Cells,
    /// There is room for brackets, and for arrows between the cells.
    Route,
}

impl<'a> Picture<'a> {
    pub(crate) fn table(caption: &str, shape: Shape, label: impl Fn(Pos) -> String + 'a) -> Self {
        Picture {
            shape,
            label: Rc::new(label),
            layout: Layout::Table,
            caption: caption.to_owned(),
            focus: None,
            lit: HashSet::new(),
            bracketed: HashSet::new(),
            steps: HashSet::new(),
        }
    }

    pub(crate) fn of_map(caption: &str, map: &'a Grid<u8>) -> Self {
        let symbol = |at: Pos| match map[at] {
            byte @ b' '..=b'~' => char::from(byte).to_string(),
            _ => "?".to_owned(),
        };
        Picture {
            layout: Layout::Bare,
            ..Picture::table(caption, map.shape(), symbol)
        }
    }

    /// Draws each step as `>`, `<`, `v` or `^`, and one taken both ways as `=` or `|`. The ends of
    /// a jump, which has no arrow, are in brackets. An empty route is drawn as "no route".
    pub fn route(map: &'a Grid<u8>, route: impl IntoIterator<Item = Pos>) -> Self {
        let route: Vec<Pos> = route.into_iter().collect();
        let is_step = |&(from, to): &(Pos, Pos)| map.shape().neighbours(from).contains(&to);
        let moves = route.iter().copied().tuple_windows();
        let (steps, jumps): (HashSet<_>, HashSet<_>) = moves.partition(is_step);
        let jump_ends = jumps.into_iter().flat_map(|(from, to)| [from, to]);
        let standing_still = route.iter().copied().exactly_one().ok();
        let caption = match route.len() {
            0 => "no route".to_owned(),
            2 => "route of 1 step".to_owned(),
            cells => format!("route of {} steps", cells - 1),
        };
        Picture {
            layout: Layout::Route,
            focus: route.first().copied(),
            bracketed: jump_ends.chain(standing_still).collect(),
            lit: route.into_iter().collect(),
            steps,
            ..Picture::of_map(&caption, map)
        }
    }

    /// Draws `cells` in brackets.
    pub fn cells(map: &'a Grid<u8>, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut cells = cells.into_iter().peekable();
        let focus = cells.peek().copied();
        let lit: HashSet<Pos> = cells.collect();
        let caption = match lit.len() {
            1 => "1 cell reached".to_owned(),
            count => format!("{count} cells reached"),
        };
        Picture {
            layout: Layout::Cells,
            focus,
            bracketed: lit.clone(),
            lit,
            ..Picture::of_map(&caption, map)
        }
    }

    /// Draws on stderr: in colour if that is a terminal and `NO_COLOR` is not set.
    pub fn show(&self) {
        let refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let paint: Paint = if io::stderr().is_terminal() && !refused {
            |text| format!("\x1b[1;32m{text}\x1b[0m")
        } else {
            |text| text
        };
        let _ = writeln!(io::stderr(), "{}\n", self.draw(paint));
    }

    fn draw(&self, paint: Paint) -> String {
        let shape = self.shape;
        let (row, col) = self.focus.map_or((0, 0), |at| shape.row_col(at));
        let rows = window(row, shape.rows(), MOST_ROWS);
        let cols = window(col, shape.cols(), MOST_COLS);

        let in_view = rows.clone().cartesian_product(cols.clone());
        let labels = in_view.map(|(row, col)| (self.label)(shape.pos(row, col)));
        let width = labels.map(|label| label.chars().count()).max().unwrap_or(0);

        let mut lines = vec![self.caption.clone()];
        for row in rows.clone() {
            lines.push(self.row_of_cells(row, &cols, width, paint));
            if self.layout == Layout::Route && row + 1 < rows.end {
                lines.push(self.arrows_below(row, &cols, paint));
            }
        }
        if (rows.len(), cols.len()) != (shape.rows(), shape.cols()) {
            let part = |seen: Range<usize>, all: usize| {
                format!("{}-{} of {all}", seen.start + 1, seen.end)
            };
            let rows = part(rows, shape.rows());
            let cols = part(cols, shape.cols());
            lines.push(format!("cropped to rows {rows} and columns {cols}"));
        }
        lines.iter().map(|line| line.trim_end()).join("\n")
    }

    fn row_of_cells(&self, row: usize, cols: &Range<usize>, width: usize, paint: Paint) -> String {
        let shape = self.shape;
        let mut line = String::new();
        for col in cols.clone() {
            let at = shape.pos(row, col);
            line += &self.cell(at, width, paint);
            if col + 1 < cols.end {
                line += &self.arrow(at, shape.pos(row, col + 1), ['>', '<', '='], paint);
            }
        }
        line
    }

    fn arrows_below(&self, row: usize, cols: &Range<usize>, paint: Paint) -> String {
        let shape = self.shape;
        let mut line = String::new();
        for col in cols.clone() {
            let arrow = self.arrow(
                shape.pos(row, col),
                shape.pos(row + 1, col),
                ['v', '^', '|'],
                paint,
            );
            line += &format!(" {arrow}  ");
        }
        line
    }

    /// What stands between two cells. A picture without a route has no room for arrows.
    fn arrow(&self, at: Pos, next: Pos, [forth, back, both]: [char; 3], paint: Paint) -> String {
        if self.layout != Layout::Route {
            return String::new();
        }
        let steps = &self.steps;
        match (steps.contains(&(at, next)), steps.contains(&(next, at))) {
            (true, true) => paint(both.into()),
            (true, false) => paint(forth.into()),
            (false, true) => paint(back.into()),
            (false, false) => " ".to_owned(),
        }
    }

    fn cell(&self, at: Pos, width: usize, paint: Paint) -> String {
        let symbol = (self.label)(at);
        match self.layout {
            Layout::Bare => return symbol,
            Layout::Table => return format!("{symbol:>width$} "),
            Layout::Cells | Layout::Route => {}
        }
        match (self.bracketed.contains(&at), self.lit.contains(&at)) {
            (true, _) => paint(format!("[{symbol}]")),
            (false, true) => format!(" {} ", paint(symbol)),
            (false, false) => format!(" {symbol} "),
        }
    }
}

impl Show for Picture<'_> {
    /// A picture has a caption of its own.
    fn picture_named(&self, _: &str) -> Picture<'_> {
        self.clone()
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.draw(|text| text))
    }
}

/// A part of `0..length` that is at most `most` long, with `focus` near the middle.
fn window(focus: usize, length: usize, most: usize) -> Range<usize> {
    let start = focus
        .saturating_sub(most / 2)
        .min(length.saturating_sub(most));
    start..length.min(start + most)
}
