//! Inputs at the statements' limits, in shapes that load a search in different ways.

use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::Itertools;

type Rows = Vec<Vec<u8>>;
/// Makes named inputs, with the cells multiplied by a scale.
type Generator = fn(&mut Rng, usize) -> Vec<(&'static str, String)>;

/// Each program's name, its source as `cargo ps` takes it, and its inputs.
pub const PROBLEMS: [(&str, &str, Generator); 6] = [
    ("p9328", "p9328", keys),
    ("p27453", "p27453", hanbyeol),
    ("p1445", "p1445", date),
    ("p15552", "examples/p15552.rs", sums),
    ("p15552_input", "tools/bench/programs/p15552_input.rs", sums),
    (
        "p15552_writeln",
        "tools/bench/programs/p15552_writeln.rs",
        sums,
    ),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// No walls: the widest frontier.
    Open,
    /// A quarter walls, at random: branches are hard to predict.
    Rubble,
    /// One route between any two cells, with many dead ends.
    Maze,
    /// One corridor: nothing can be done in parallel.
    Spiral,
    /// Four rows: half the cells are on the edge.
    Thin,
}

impl Layout {
    const ALL: [Layout; 5] = [
        Layout::Open,
        Layout::Rubble,
        Layout::Maze,
        Layout::Spiral,
        Layout::Thin,
    ];

    pub fn name(self) -> &'static str {
        ["open", "rubble", "maze", "spiral", "thin"][self as usize]
    }

    /// Both corners of the main diagonal are floor, if the sides are odd.
    pub fn draw(
        self,
        rng: &mut Rng,
        (rows, cols): (usize, usize),
        wall: u8,
        floors: &[u8],
    ) -> Rows {
        let rows = if self == Layout::Thin { 4 } else { rows };
        let mut is_floor = vec![vec![!matches!(self, Layout::Maze | Layout::Spiral); cols]; rows];
        match self {
            Layout::Open | Layout::Thin => {}
            Layout::Rubble => {
                for (row, col) in (0..rows).cartesian_product(0..cols) {
                    let by_a_corner = !(8..rows + cols - 8).contains(&(row + col));
                    is_floor[row][col] = by_a_corner || rng.u8(0..4) > 0;
                }
            }
            Layout::Maze => dig(&mut is_floor, |_| rng.usize(0..4)),
            Layout::Spiral => dig(&mut is_floor, |heading| heading),
        }
        let mut cell = |&is_floor: &bool| {
            if is_floor {
                floors[rng.usize(..floors.len())]
            } else {
                wall
            }
        };
        is_floor
            .iter()
            .map(|row| row.iter().map(&mut cell).collect())
            .collect()
    }
}

/// Digs two cells at a time into solid rock, trying the heading that `prefer` gives first and
/// then those clockwise from it, and backing out of dead ends.
fn dig(is_floor: &mut [Vec<bool>], mut prefer: impl FnMut(usize) -> usize) {
    const HEADINGS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    is_floor[0][0] = true;
    let mut tunnel: Vec<(usize, usize, usize)> = vec![(0, 0, 0)];
    while let Some((row, col, heading)) = tunnel.pop() {
        let ahead = |heading: usize, cells: isize| {
            let (down, right) = HEADINGS[heading];
            (
                row.wrapping_add_signed(down * cells),
                col.wrapping_add_signed(right * cells),
            )
        };
        let is_rock = |(row, col): (usize, usize)| {
            is_floor.get(row).and_then(|row| row.get(col)) == Some(&false)
        };
        let first = prefer(heading);
        let mut choices = (first..first + 4).map(|heading| heading % 4);
        if let Some(turn) = choices.find(|&turn| is_rock(ahead(turn, 2))) {
            let (near, far) = (ahead(turn, 1), ahead(turn, 2));
            (is_floor[near.0][near.1], is_floor[far.0][far.1]) = (true, true);
            tunnel.extend([(row, col, heading), (far.0, far.1, turn)]);
        }
    }
}

fn square(side: usize, scale: usize) -> (usize, usize) {
    let side = (side as f64 * (scale as f64).sqrt()) as usize;
    (side, side)
}

fn text(map: &Rows, limit: &str) -> String {
    let rows = map
        .iter()
        .map(|row| String::from_utf8_lossy(row))
        .join("\n");
    format!("{} {}{limit}\n{rows}\n", map.len(), map[0].len())
}

fn keys(rng: &mut Rng, scale: usize) -> Vec<(&'static str, String)> {
    let letters: Vec<u8> = (b'a'..=b'z').chain(b'A'..=b'Z').collect();
    let with_doors = [&letters[..], &b"..$".repeat(60)].concat();
    let input = |layout: Layout| {
        let floors = if layout == Layout::Rubble {
            &with_doors[..]
        } else {
            b"..$"
        };
        let case = |_| text(&layout.draw(rng, square(100, scale), b'*', floors), "") + "0\n";
        (
            layout.name(),
            format!("100\n{}", (0..100).map(case).join("")),
        )
    };
    Layout::ALL.map(input).into()
}

fn hanbyeol(rng: &mut Rng, scale: usize) -> Vec<(&'static str, String)> {
    let input = |layout: Layout| {
        let (floors, limit) = match layout {
            Layout::Rubble => (&b"012345"[..], " 12"),
            _ => (&b"123"[..], " 9"),
        };
        let mut town = layout.draw(rng, square(1000, scale), b'X', floors);
        // Home is walled in, so the whole town is searched.
        let (bottom, right) = (town.len() - 1, town[0].len() - 1);
        (town[0][0], town[bottom][right]) = (b'S', b'H');
        (town[bottom - 1][right], town[bottom][right - 1]) = (b'X', b'X');
        (layout.name(), text(&town, limit))
    };
    Layout::ALL.map(input).into()
}

fn date(rng: &mut Rng, scale: usize) -> Vec<(&'static str, String)> {
    let input = |layout: Layout| {
        let mut forest = layout.draw(rng, square(50, scale), b'g', b".");
        let (row, col) = (forest.len() - 2, forest[0].len() - 2);
        (forest[0][0], forest[row][col]) = (b'S', b'F');
        (layout.name(), text(&forest, ""))
    };
    [Layout::Rubble, Layout::Maze].map(input).into()
}

/// The numbers go beyond the statement's, up to 18 digits.
fn sums(rng: &mut Rng, scale: usize) -> Vec<(&'static str, String)> {
    let count = 1_000_000 * scale;
    let input = |(name, digits): (&'static str, RangeInclusive<u32>)| {
        let mut number = || {
            let bound = 10u64.pow(rng.u32(digits.clone()));
            rng.u64(..bound)
        };
        let pairs = (0..count)
            .map(|_| format!("{} {}\n", number(), number()))
            .join("");
        (name, format!("{count}\n{pairs}"))
    };
    [("short", 3..=3), ("mixed", 1..=18), ("long", 18..=18)]
        .map(input)
        .into()
}
