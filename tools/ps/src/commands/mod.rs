//! One module for each subcommand.

pub mod add;
pub mod bundle;
pub mod new;
pub mod run;
pub mod stress;
pub mod submit;
pub mod test;

use std::io::{self, Write};

use anstyle::AnsiColor;
use anyhow::{bail, Result};
use judge::rustc::CompileError;

use crate::names;
use crate::problem::Problem;
use crate::workspace::Workspace;

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success = 0,
    Failed = 1,
    WrongUse = 2,
}

impl Outcome {
    /// Prints the error.
    pub fn of_error(error: &anyhow::Error) -> Outcome {
        let style = AnsiColor::Red.on_default().bold();
        anstream::eprintln!("{style}error{style:#}: {}", format!("{error:#}").trim_end());
        match error.is::<CompileError>() {
            true => Outcome::Failed,
            false => Outcome::WrongUse,
        }
    }
}

#[derive(clap::Args)]
pub struct Number {
    /// The problem's number, for a file that has none in its path
    #[arg(long = "problem", value_name = "N", value_parser = names::typed_number)]
    number: Option<String>,
}

/// Which solution a command is about.
#[derive(clap::Args)]
pub struct Which {
    /// As in 2178 or p2178, or a .rs file
    #[arg(required_unless_present = "number")]
    problem: Option<String>,
    #[command(flatten)]
    number: Number,
}

impl Which {
    /// With `--problem` alone, it is the package's only binary.
    fn find(&self, workspace: &Workspace) -> Result<Problem> {
        let number = self.number.number.as_deref();
        match &self.problem {
            Some(typed) => workspace.problem(typed, number),
            None => match &workspace.problems()[..] {
                [only] => Ok(workspace.problem_at(&only.source, number)),
                _ => bail!("--problem gives its number to a file; name that file too"),
            },
        }
    }
}

#[derive(clap::Args)]
pub struct Checks {
    /// Skip the second build, with debug assertions and overflow checks
    #[arg(long)]
    no_checks: bool,
}

impl Checks {
    fn are_wanted(&self) -> bool {
        !self.no_checks
    }
}

/// Byte for byte: anstream would strip escape codes.
fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    match io::stdout()
        .write_all(bytes)
        .and_then(|()| io::stdout().flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
