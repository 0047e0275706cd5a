//! What Dijkstra's algorithm can add up.

use std::cmp::Ordering;
use std::fmt;

/// The cost of a move or a route. `default()` is zero, and adding must keep the order.
///
/// The common integers are costs, and a float is one as a [`Real`]. So is a pair of costs, where
/// the second part only breaks ties.
#[cfg_attr(
    not(cargo_ps_bundle),
    diagnostic::on_unimplemented(note = "wrap a float in `boj::Real`")
)]
pub trait Cost: Copy + Ord + Default {
    /// The sum, or `None` if it does not fit.
    fn plus(self, other: Self) -> Option<Self>;

    /// Whether a sum that does not fit is surely above `limit`. A search passes over such a
    /// route, and panics for any other that overflows.
    fn overflows_above(self, other: Self, limit: Self) -> bool {
        other >= Self::default() && self > limit
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            fn overflows_above(self, other: Self, _: Self) -> bool {
                other > 0
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<A: Cost, B: Cost> Cost for (A, B) {
    fn plus(self, other: Self) -> Option<Self> {
        Some((self.0.plus(other.0)?, self.1.plus(other.1)?))
    }

    fn overflows_above(self, other: Self, limit: Self) -> bool {
        match self.0.plus(other.0) {
            None => self.0.overflows_above(other.0, limit.0),
            Some(first) if first == limit.0 => self.1.overflows_above(other.1, limit.1),
            Some(first) => first > limit.0,
        }
    }
}

/// A real number as a cost: `next.push((to, Real(1.5)))`. It prints as its number does.
///
/// # Panics
/// If it is NaN when it is compared, as every cost in a search is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Real(pub f64);

impl Cost for Real {
    fn plus(self, other: Self) -> Option<Self> {
        let sum = self.0 + other.0;
        let overflows = sum.is_infinite() && self.0.is_finite() && other.0.is_finite();
        (!overflows).then_some(Real(sum))
    }
}

impl Eq for Real {}

impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).expect("a move's cost is NaN")
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
