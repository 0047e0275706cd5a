//! What the maintainers' tests share.

pub mod maps;
pub mod programs;
pub mod rows;
pub mod seeded;
