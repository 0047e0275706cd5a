//! One module for each subcommand.

pub mod add;
pub mod bundle;
pub mod new;
pub mod stress;
pub mod submit;
pub mod test;

use anstyle::AnsiColor;

/// The exit code. A command that returns an error was used wrongly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success = 0,
    Failed = 1,
    WrongUse = 2,
}

impl Outcome {
    /// Prints the reason.
    pub fn because(self, error: &anyhow::Error) -> Outcome {
        let style = AnsiColor::Red.on_default().bold();
        anstream::eprintln!("{style}error{style:#}: {}", format!("{error:#}").trim_end());
        self
    }
}
