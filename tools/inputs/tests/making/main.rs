//! Making and shrinking, against validators written in Rust. `cargo ps` has the tests of the real header.

mod hunting;
mod limits;
mod model;
mod problems;
mod shrinking;
