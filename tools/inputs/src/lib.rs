//! A validator goes in, and legal inputs come out.
//!
//! A validator on testlib states the format and the limits: `int n = inf.readInt(1, 200000, "N")`. Each such
//! call is a *place*. Built against `backwards.h`, a place takes the next *choice* of its *column*, puts that
//! into its range and prints it. So any columns make an input of the right form, and a smaller N cuts the
//! arrays and shifts nothing. The validator's checks may still reject it. *Replay* turns any input into columns.
//!
//! Each file uses only those below it.
//!
//! | file | job |
//! |---|---|
//! | `shrink` | makes an input shorter, for as long as the caller still wants it |
//! | `hunt`, `few_numbers` | look for the inputs that get the caller's worst score; go through small numbers |
//! | `maker` | offers small inputs, growing ones, and those at the limits |
//! | `limits`, `sizes` | push the sizes as far as they go, and say how far that is |
//! | `survey` | finds a first legal plan, and which places are sizes |
//! | `workshop`, `moves` | run a plan, and change it until the checks hold |
//! | `examples` | learns from legal inputs what the ranges do not say |
//! | `shapes` | **the shapes that are tried. Add one here** |
//! | `plan`, `pattern`, `edges` | describe all columns, one column, and the two of a graph |
//! | `header` | talks with `backwards.h` |
//! | `validator` | choices, columns, and what a validator tells of them |
//!
//! Effort is counted in runs and bytes, so a seed gives the same small inputs on any machine. Only a long run is
//! counted by its time.

mod edges;
mod examples;
mod few_numbers;
mod header;
mod hunt;
mod limits;
mod maker;
mod moves;
mod pattern;
mod plan;
mod shapes;
mod shrink;
mod sizes;
mod survey;
mod validator;
mod workshop;

pub use few_numbers::FewNumbers;
pub use header::{Compiled, Output, HEADER};
pub use hunt::{Hunt, Score};
pub use maker::{Made, Maker, Options};
pub use shrink::shrink;
pub use sizes::{Limit, Reach, Size, Sizes};
pub use validator::{
    Attempt, Choice, Column, Columns, End, Key, Kind, Place, Read, Validator, Value,
};
