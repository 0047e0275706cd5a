//! Dense numberings of states, which let a search use arrays instead of hashing.

use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds, RangeInclusive};

use crate::grid::{Dir, Dir8, Pos, Shape};

/// A finite set of states, numbered from 0.
///
/// | space | state |
/// |---|---|
/// | [`Shape`] | [`Pos`] |
/// | [`Headings`] | [`Dir`] |
/// | [`Headings8`] | [`Dir8`] |
/// | `a..b`, `a..=b` | `usize`: a vertex, counter, mask or layer |
/// | [`Signed`] | a signed integer |
/// | `(A, B)`, `(A, B, C)` | a tuple of their states; tuples nest |
///
/// For states with no such numbering there is [`Hashed`](super::Hashed). A space of your own is faster
/// and smaller:
///
/// ```
/// use boj::*;
///
/// #[derive(Clone)]
/// struct Jugs {
///     litres: usize,
/// }
///
/// impl Space for Jugs {
///     type State = [usize; 2];
///
///     fn size(&self) -> usize {
///         (self.litres + 1).pow(2)
///     }
///
///     fn number(&self, [a, b]: [usize; 2]) -> usize {
///         a * (self.litres + 1) + b
///     }
/// }
///
/// // Measure 4 litres with jugs of 3 and 5: fill one, empty one, or pour one into the other.
/// let search = Search::new(Jugs { litres: 5 }, [[0, 0]]).until(|[_, b]| b == 4);
/// let steps = search.fewest_steps(|[a, b], _, next| {
///     let (right, left) = (a.min(5 - b), b.min(3 - a));
///     next.extend([[3, b], [a, 5], [0, b], [a, 0], [a - right, b + right], [a + left, b - left]]);
/// });
/// assert_eq!(steps, Some(6));
/// ```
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

/// The space of the eight [`Dir8`]s.
#[derive(Clone, Copy, Debug)]
pub struct Headings8;

impl Space for Headings8 {
    type State = Dir8;

    fn size(&self) -> usize {
        Dir8::ALL.len()
    }

    fn number(&self, dir: Dir8) -> usize {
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
        // A tuple of spaces asks for this at every push. `count()` takes longer there: this form
        // saves 6% on a search over cells and masks.
        self.end().saturating_add(1).saturating_sub(*self.start())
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
    /// Whether the range was written with `..=`, so that a message can show it in that form.
    is_inclusive: bool,
    state: PhantomData<T>,
}

impl<T: Copy + TryInto<i128>> Signed<T> {
    /// The space of the integers in `range`.
    ///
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
            is_inclusive: matches!(range.end_bound(), Bound::Included(_)),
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
        let n = wide(n);
        let first = self.first;
        let end = first + self.size as i128;
        let (dots, last) = if self.is_inclusive {
            ("..=", end - 1)
        } else {
            ("..", end)
        };
        debug_assert!(
            (first..end).contains(&n),
            "{n} is outside its space, {first}{dots}{last}"
        );
        (n - first) as usize
    }
}

macro_rules! tuple_space {
    ($($part:ident.$index:tt),*) => {
        impl<$($part: Space),*> Space for ($($part,)*) {
            type State = ($(<$part as Space>::State,)*);

            fn size(&self) -> usize {
                let size = [$(self.$index.size()),*].into_iter().try_fold(1, usize::checked_mul);
                size.expect("the space has too many states")
            }

            fn number(&self, state: Self::State) -> usize {
                let mut number = 0;
                $(number = number * self.$index.size() + self.$index.number(state.$index);)*
                number
            }
        }
    };
}

tuple_space!(A.0, B.1);
tuple_space!(A.0, B.1, C.2);
