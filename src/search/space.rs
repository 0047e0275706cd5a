//! Dense numberings of states, which let a search use arrays instead of hashing.

use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds, RangeInclusive};

use crate::grid::{Dir, Pos, Shape};

/// A finite set of states, numbered from 0.
///
/// | space | state |
/// |---|---|
/// | [`Shape`] | [`Pos`] |
/// | [`Headings`] | [`Dir`] |
/// | `a..b`, `a..=b` | `usize`: a vertex, counter, mask or layer |
/// | [`Signed`] | a signed integer |
/// | `(A, B)` | a pair of their states; pairs nest |
///
/// For states with no such numbering there is [`Hashed`](super::Hashed).
pub trait Space: Clone {
    /// What a search moves between.
    type State: Copy;

    /// A bound above every state's number.
    ///
    /// # Panics
    /// If that does not fit `usize`.
    fn size(&self) -> usize;

    /// A number that no other state has.
    ///
    /// # Panics
    /// In a debug build, if `state` is outside the space.
    fn number(&self, state: Self::State) -> usize;
}

impl Space for Shape {
    type State = Pos;

    fn size(&self) -> usize {
        self.slots()
    }

    fn number(&self, at: Pos) -> usize {
        #[cfg(debug_assertions)]
        self.debug_check(at);
        at.slot()
    }
}

/// The space of the four [`Dir`]s.
#[derive(Clone, Copy, Debug)]
pub struct Headings;

impl Space for Headings {
    type State = Dir;

    fn size(&self) -> usize {
        Dir::ALL.len()
    }

    fn number(&self, dir: Dir) -> usize {
        dir as usize
    }
}

impl Space for Range<usize> {
    type State = usize;

    fn size(&self) -> usize {
        self.len()
    }

    fn number(&self, n: usize) -> usize {
        debug_assert!(self.contains(&n), "{n} is outside its space, {self:?}");
        n - self.start
    }
}

impl Space for RangeInclusive<usize> {
    type State = usize;

    fn size(&self) -> usize {
        self.clone().count()
    }

    fn number(&self, n: usize) -> usize {
        debug_assert!(self.contains(&n), "{n} is outside its space, {self:?}");
        n - self.start()
    }
}

/// A range of signed integers as a space: `Signed::new(-100..=100)`.
#[derive(Clone, Copy, Debug)]
pub struct Signed<T> {
    first: i128,
    size: usize,
    state: PhantomData<T>,
}

impl<T: Copy + TryInto<i128>> Signed<T> {
    /// # Panics
    /// If the range lacks an end, or has more states than a `usize` can count.
    #[track_caller]
    pub fn new(range: impl RangeBounds<T>) -> Self {
        let (first, end) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(&first), Bound::Included(&last)) => (wide(first), wide(last) + 1),
            (Bound::Included(&first), Bound::Excluded(&end)) => (wide(first), wide(end)),
            _ => panic!("a space needs a range such as a..b or a..=b"),
        };
        let size = usize::try_from((end - first).max(0)).expect("the space has too many states");
        Signed {
            first,
            size,
            state: PhantomData,
        }
    }
}

fn wide(number: impl TryInto<i128>) -> i128 {
    number.try_into().unwrap_or(i128::MAX)
}

impl<T: Copy + TryInto<i128>> Space for Signed<T> {
    type State = T;

    fn size(&self) -> usize {
        self.size
    }

    fn number(&self, n: T) -> usize {
        let (n, range) = (wide(n), self.first..self.first + self.size as i128);
        debug_assert!(range.contains(&n), "{n} is outside its space, {range:?}");
        (n - self.first) as usize
    }
}

impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    fn size(&self) -> usize {
        let size = self.0.size().checked_mul(self.1.size());
        size.expect("the space has too many states")
    }

    fn number(&self, (a, b): Self::State) -> usize {
        self.0.number(a) * self.1.size() + self.1.number(b)
    }
}
