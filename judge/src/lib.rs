//! What `cargo test` and `cargo ps` must agree on: where the samples are, how their files are
//! read, what `problem.toml` says, how a program is run, and when its answer is right.

pub mod command;
pub mod diff;
pub mod facts;
pub mod referee;
pub mod runner;
pub mod samples;
pub mod settings;
pub mod text;
pub mod unused;
pub mod verdict;
