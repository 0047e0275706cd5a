//! Input, grids and searches for Baekjoon Online Judge problems.
//!
//! | job | start at |
//! |---|---|
//! | connect a solution to stdin and stdout | [`run`], [`run_deep`], [`Io`] |
//! | read values, lines and grids | [`Io::read`], [`Io::line`], [`Io::read_map`], [`Io::read_grid`] |
//! | write numbers, lists and grids fast | [`Io::put`] |
//! | read checked values with proconio's `input!` | [`Size`], [`Count`], [`Number`], [`Text`], [`Word`], [`Map`], [`Numbers`] |
//! | hold a map and move on it | [`Grid`], [`Shape`], [`Pos`], [`Dir`], [`Dir8`], [`Jump`] |
//! | find distances and routes: BFS, 0-1 BFS, Dijkstra | [`Search`], over a [`Space`] or [`Hashed`] states |
//! | the same on a list of edges | [`Graph`] |
//! | the same, faster, when moves depend on the heading | [`Walk`] |
//! | find what is reachable or connected | [`Flood`], [`Components`] |
//! | draw a map, costs or a route while debugging | [`show!`], [`Picture`] |
//!
//! Unless an item says otherwise, it takes constant time and does not panic.

// Our lints stand inside each of these modules, so that they do not bind modules that a solver adds.
mod grid;
mod io;
mod search;
#[cfg(any(not(cargo_ps_bundle), feature = "show"))]
mod show;

#[cfg(any(not(any(doctest, cargo_ps_bundle)), feature = "show"))]
pub use show::{Picture, Show};
#[cfg(any(not(doctest), feature = "show"))]
pub use {
    grid::{Dir, Dir8, Dirs, Grid, Jump, Neighbours, Pos, Shape, MAX_CELLS},
    io::{run, run_deep, run_on, run_on_reader, AsText, BadInput, Get, Io, Put},
    io::{Count, Map, MarkedMap, Number, Numbers, Size, Text, Word},
    search::{Arrival, Components, Cost, Edge, Flood, Flow, Found, Graph, GraphSearch, Hashed},
    search::{Headings, Headings8, Next, NoRoutes, PushIf, Real, Routes, Search, Signed, Space},
    search::{Trail, Walk},
};

/// A bundle draws nothing.
#[cfg(cargo_ps_bundle)]
#[macro_export]
macro_rules! show {
    ($value:expr) => {
        ()
    };
}

// `cargo test` runs the examples in the documentation of a solver's modules. Ours would take many
// seconds, so our modules hide from that search unless `show` is on, as under `--workspace`.
#[cfg(all(doctest, not(feature = "show")))]
pub use boj::*;

#[cfg(all(doctest, feature = "show"))]
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;

#[cfg(all(doctest, feature = "show"))]
#[doc = include_str!("../docs/input.md")]
struct InputAndOutput;
