//! Ways to move from a cell.

use std::ops::Mul;

/// One of the four headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Dir {
    /// All headings, clockwise from `Up`.
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Right, Dir::Down, Dir::Left];

    /// The heading after a right turn.
    pub fn turn_right(self) -> Dir {
        Dir::numbered(self as u32 + 1)
    }

    /// The heading after a left turn.
    pub fn turn_left(self) -> Dir {
        Dir::numbered(self as u32 + 3)
    }

    /// The opposite heading.
    pub fn reversed(self) -> Dir {
        Dir::numbered(self as u32 ^ 2)
    }

    /// How many rows down and columns to the right one step goes.
    pub fn delta(self) -> (i32, i32) {
        Jump::from(self).delta()
    }

    /// The heading with this place in [`ALL`](Self::ALL), counted round and round.
    pub(crate) fn numbered(number: u32) -> Dir {
        Dir::ALL[number as usize % 4]
    }
}

/// One of the eight headings, which turn by 45 degrees. [`Shape::jump`](super::Shape::jump) takes
/// a step towards one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Dir8 {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Dir8 {
    /// All headings, clockwise from `Up`.
    pub const ALL: [Dir8; 8] = [
        Dir8::Up,
        Dir8::UpRight,
        Dir8::Right,
        Dir8::DownRight,
        Dir8::Down,
        Dir8::DownLeft,
        Dir8::Left,
        Dir8::UpLeft,
    ];

    /// The next heading clockwise.
    pub fn turn_right(self) -> Dir8 {
        Dir8::ALL[(self as usize + 1) % 8]
    }

    /// The next heading counterclockwise.
    pub fn turn_left(self) -> Dir8 {
        Dir8::ALL[(self as usize + 7) % 8]
    }

    /// The opposite heading.
    pub fn reversed(self) -> Dir8 {
        Dir8::ALL[self as usize ^ 4]
    }

    /// How many rows down and columns to the right one step goes.
    pub fn delta(self) -> (i32, i32) {
        Jump::from(self).delta()
    }
}

/// A set of headings, which an iterator of them collects into. `&` intersects two, and `|` unites them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dirs(pub(crate) u8);

impl Dirs {
    /// No heading.
    pub const NONE: Dirs = Dirs(0);
    /// All four headings.
    pub const ALL: Dirs = Dirs(0b1111);

    /// The set that holds `dir` alone.
    pub fn only(dir: Dir) -> Dirs {
        Dirs(1 << dir as u8)
    }

    /// This set without `dir`.
    pub fn without(self, dir: Dir) -> Dirs {
        Dirs(self.0 & !Dirs::only(dir).0)
    }

    /// Whether `dir` is in the set.
    pub fn has(self, dir: Dir) -> bool {
        self & Dirs::only(dir) != Dirs::NONE
    }
}

impl FromIterator<Dir> for Dirs {
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Dirs {
        dirs.into_iter()
            .map(Dirs::only)
            .fold(Dirs::NONE, |all, one| all | one)
    }
}

impl std::ops::BitAnd for Dirs {
    type Output = Dirs;

    fn bitand(self, other: Dirs) -> Dirs {
        Dirs(self.0 & other.0)
    }
}

impl std::ops::BitOr for Dirs {
    type Output = Dirs;

    fn bitor(self, other: Dirs) -> Dirs {
        Dirs(self.0 | other.0)
    }
}

/// A move by any number of rows and columns. A [`Dir`], a [`Dir8`] or a pair `(rows, cols)` may
/// stand wherever a jump does, and `dir * 3` is a jump of three steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub(crate) rows: i32,
    pub(crate) cols: i32,
}

impl Jump {
    /// The jumps to the four cells that share a side, in the order of [`Dir::ALL`].
    pub const SIDES: [Jump; 4] = [
        Jump::by(-1, 0),
        Jump::by(0, 1),
        Jump::by(1, 0),
        Jump::by(0, -1),
    ];
    /// The jumps to the eight cells that share a side or a corner.
    pub const KING: [Jump; 8] = Jump::with_rotations(Jump::by(0, 1), Jump::by(1, 1));
    /// A chess knight's eight moves.
    pub const KNIGHT: [Jump; 8] = Jump::with_rotations(Jump::by(1, 2), Jump::by(2, 1));

    /// A jump of so many rows down and columns to the right; negative for up and left.
    pub const fn by(rows: i32, cols: i32) -> Jump {
        Jump { rows, cols }
    }

    /// The rows and the columns, as [`by`](Self::by) takes them.
    pub fn delta(self) -> (i32, i32) {
        (self.rows, self.cols)
    }

    /// The two jumps, and then the two turned clockwise by one, two and three quarters.
    const fn with_rotations(first: Jump, second: Jump) -> [Jump; 8] {
        let mut all = [first; 8];
        all[1] = second;
        let mut i = 2;
        while i < 8 {
            all[i] = Jump::by(all[i - 2].cols, -all[i - 2].rows);
            i += 1;
        }
        all
    }
}

impl From<Dir> for Jump {
    fn from(dir: Dir) -> Jump {
        Jump::SIDES[dir as usize]
    }
}

impl From<Dir8> for Jump {
    fn from(dir: Dir8) -> Jump {
        // `Jump::KING` starts to the right, two places after `Up`.
        Jump::KING[(dir as usize + 6) % 8]
    }
}

impl From<(i32, i32)> for Jump {
    fn from((rows, cols): (i32, i32)) -> Jump {
        Jump { rows, cols }
    }
}

macro_rules! multiples {
    ($move:ty) => {
        impl Mul<i32> for $move {
            type Output = Jump;

            fn mul(self, times: i32) -> Jump {
                let (rows, cols) = self.delta();
                Jump::by(rows * times, cols * times)
            }
        }
    };
}

multiples!(Dir);
multiples!(Dir8);
multiples!(Jump);
