//! What `cargo test` and `cargo ps` must agree on: where the samples are, how their files are
//! read, what `problem.toml` says, how a program is built and run, and when its answer is right.
//!
//! [`referee::Referee::try_case`] is the one way from a case to a verdict, and [`rustc`] the one
//! place that calls the compiler.

pub mod cache;
pub mod command;
pub mod diff;
pub mod facts;
pub mod helper;
pub mod referee;
pub mod runner;
pub mod rustc;
pub mod samples;
pub mod settings;
pub mod text;
pub mod unused;
pub mod verdict;
