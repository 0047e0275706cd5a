//! The tests of the library (`tests/library`), the examples (`tests/examples.rs`) and the three
//! solutions (`tests/solutions`). This crate holds what they share.
//!
//! | file | gives |
//! |---|---|
//! | `maps`, `rows` | random maps, as text and as rows |
//! | `programs` | the root package's executables, built and run |
//! | `seeded` | property tests with a fixed seed |
//! | `bin/echo` | a solution for the tests of stdin and stdout |

pub mod maps;
pub mod programs;
pub mod rows;
pub mod seeded;
