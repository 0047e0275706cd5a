//! Readers for `input!`, which turn tokens into checked values.

#![cfg(any(not(doctest), feature = "show"))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

mod alphabet;
mod maps;
mod values;

pub use maps::{Map, MarkedMap, Numbers};
pub use values::{Count, Number, Size, Text, Word};
