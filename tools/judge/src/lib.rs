//! A program and a case in, a verdict out: what `cargo test` and `cargo ps` must agree on.
//!
//! | file | job |
//! |---|---|
//! | [`judging`] | the way in: runs a program on a case, and gives the [`verdict`] |
//! | [`harness`] | makes a test of each sample, for `cargo test` |
//! | [`samples`], [`settings`] | a problem's folder: its cases and its `problem.toml` |
//! | [`runner`] | runs programs under limits |
//! | [`helper`], [`reference`](mod@reference) | build and try generators, references, checkers and interactors |
//! | [`rustc`], [`command`], [`cache`] | call compilers, and keep what they made |
//! | [`text`], [`diff`] | read files as people save them, and show differences |
//! | [`facts`] | what we believe about BOJ |

pub mod cache;
pub mod command;
pub mod diff;
pub mod facts;
pub mod harness;
pub mod helper;
pub mod judging;
pub mod reference;
pub mod runner;
pub mod rustc;
pub mod samples;
pub mod settings;
pub mod text;
pub mod verdict;
