//! Input, grids and searches for Baekjoon Online Judge problems.
//!
//! | job | start at |
//! |---|---|
//! | connect a solution to stdin and stdout | [`run`], [`run_deep`], [`Io`] |
//! | read lines; write numbers, lists and grids fast | [`Io::line`], [`Io::put`] |
//! | read checked values with proconio's `input!` | [`Size`], [`Count`], [`Number`], [`Word`], [`Map`], [`Numbers`] |
//! | hold a map and move on it | [`Grid`], [`Shape`], [`Pos`], [`Dir`], [`Jump`] |
//! | find distances and routes: BFS, 0-1 BFS, Dijkstra | [`Search`], over a [`Space`] or [`Hashed`] states |
//! | the same, faster, when moves depend on the heading | [`Walk`] |
//! | find what is reachable or connected | [`Flood`], [`Components`] |
//! | draw a route or reached cells (feature `show`) | `Picture` |
//!
//! Unless an item says otherwise, it takes constant time and does not panic.
//!
//! ```
//! use boj::{Io, Map, Search, Size};
//! use proconio::input;
//!
//! fn solve(io: &mut Io) {
//!     input! {
//!         from io.source(),
//!         n: Size, m: Size,
//!         (maze, [start, exit]): with Map::new(n, m, ".#").marked(b"SE"),
//!     }
//!     let shape = maze.shape();
//!     let found = Search::new(shape, [start]).bfs(|at, _, next| {
//!         next.extend(shape.neighbours(at).filter(|&to| maze[to] != b'#'));
//!     });
//!     writeln!(io, "{}", found.cost(exit).map_or(-1, i64::from));
//! }
//!
//! // A solution's `main` is `boj::run(solve)`.
//! assert_eq!(boj::run_on("2 3\nS#E\n...\n", solve).unwrap(), "4\n");
//! ```

// Our lints stand inside each of these, so that they do not bind modules that a solver adds.
mod grid;
mod input;
mod io;
mod output;
mod search;
#[cfg(feature = "show")]
mod show;

pub use grid::{Dir, Dirs, Grid, Jump, Pos, Shape, MAX_CELLS};
pub use input::{BadInput, Count, Map, MarkedMap, Number, Numbers, Size, Word};
pub use io::{run, run_deep, run_on, Io};
pub use output::Put;
pub use search::{
    Arrival, Components, Cost, Flood, Flow, Found, Hashed, Headings, Next, NoRoutes, Routes,
    Search, Signed, Space, Trail, Walk,
};
#[cfg(feature = "show")]
pub use show::Picture;

#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;
