//! What `cargo test` and `cargo ps` must agree on: where the samples are, how their files are
//! read, what `problem.toml` says, and when an answer is right.

pub mod command;
pub mod diff;
pub mod facts;
pub mod samples;
pub mod settings;
pub mod text;
pub mod verdict;
