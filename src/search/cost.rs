//! What Dijkstra's algorithm can add up.

/// The cost of a move or a route. `default()` is zero, and adding must keep the order.
///
/// The common integers are costs. So is a pair of costs, where the second part only breaks ties.
pub trait Cost: Copy + Ord + Default {
    /// The sum, or `None` if it does not fit.
    fn plus(self, other: Self) -> Option<Self>;
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<A: Cost, B: Cost> Cost for (A, B) {
    fn plus(self, other: Self) -> Option<Self> {
        Some((self.0.plus(other.0)?, self.1.plus(other.1)?))
    }
}
