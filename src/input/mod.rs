//! Bytes to text (`decode`), text to tokens (`tokens`), tokens to checked values (the rest).

mod alphabet;
mod bad_input;
mod decode;
mod maps;
mod tokens;
mod values;

pub use bad_input::BadInput;
pub use maps::{Map, MarkedMap, Numbers};
pub(crate) use tokens::Tokens;
pub use values::{Number, Size, Word};
