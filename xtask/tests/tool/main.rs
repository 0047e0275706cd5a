//! `cargo ps` from end to end, each test in a temporary copy of the workspace.

mod bundle;
mod doc_examples;
mod new_and_add;
mod other_crates;
mod recipes;
mod sandbox;
mod stress;
mod submit;
mod traps;
mod verdicts;
