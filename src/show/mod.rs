//! Maps, costs and routes, drawn for whoever is debugging.

#![cfg(any(not(doctest), feature = "show"))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod picture;

use std::any::Any;
use std::fmt::Debug;

use crate::grid::{Grid, Pos};
pub use picture::Picture;

/// Draws a [`Grid`], the costs in a [`Found`](crate::Found), or a [`Picture`] on stderr. In a
/// bundle it does nothing, and its argument is not evaluated.
///
/// ```
/// use boj::*;
///
/// let map = Grid::from(vec![b"..".to_vec(), b"#.".to_vec()]);
/// let found = Search::new(map.shape(), map.find(b'.')).bfs(|at, _, next| {
///     next.extend(map.neighbours(at).filter(|&to| map[to] == b'.'));
/// });
/// show!(map);
/// show!(found);
/// assert_eq!(found.picture_named("found").to_string(), "found\n0 1\n- 2");
/// ```
#[cfg(not(cargo_ps_bundle))]
#[macro_export]
macro_rules! show {
    ($value:expr) => {{
        use $crate::Show as _;
        let name = concat!(stringify!($value), " at line ", line!());
        $value.picture_named(name).show()
    }};
}

/// What [`show!`] can draw.
#[doc(hidden)]
pub trait Show {
    /// The value's picture, with `name` in its caption.
    fn picture_named(&self, name: &str) -> Picture<'_>;
}

impl<T: Debug + Any> Show for Grid<T> {
    /// Bytes are drawn as characters if all of them are such. Anything else makes a table.
    fn picture_named(&self, name: &str) -> Picture<'_> {
        let is_character = |byte: &u8| (b' '..=b'~').contains(byte);
        match (self as &dyn Any).downcast_ref::<Grid<u8>>() {
            Some(map) if map.iter().all(is_character) => Picture::of_map(name, map),
            _ => Picture::table(name, self.shape(), |at: Pos| format!("{:?}", self[at])),
        }
    }
}
