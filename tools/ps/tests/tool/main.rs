//! `cargo ps` from end to end, each test in a temporary copy of the workspace.

mod borders;
mod bundle;
mod cargo_test;
mod checkers;
mod conditions;
mod doc_examples;
mod examples;
mod languages;
mod new_and_add;
mod other_crates;
mod own_repository;
mod pages;
mod privacy;
mod random_libraries;
mod rebuilding;
mod same_answer;
mod sandbox;
mod stress;
mod submit;
mod traps;
mod two_builds;
mod verdicts;
mod which_problem;
