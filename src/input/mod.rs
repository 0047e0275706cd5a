//! Bytes to text (`decode`), text to tokens and lines (`tokens`), those to checked values (the rest).

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod alphabet;
mod bad_input;
mod decode;
mod maps;
mod separators;
mod tokens;
mod values;
pub(crate) mod whole_line;

pub use bad_input::BadInput;
pub use maps::{Map, MarkedMap, Numbers};
pub(crate) use tokens::{as_it_looks, Tokens};
pub use values::{Count, Number, Size, Word};
