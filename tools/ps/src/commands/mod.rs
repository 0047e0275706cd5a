//! One module for each subcommand.

pub mod add;
pub mod bundle;
pub mod fetch;
pub mod new;
pub mod run;
pub mod stress;
pub mod submit;
pub mod test;
pub mod watch;

use std::io::{self, Write};

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use judge::rustc::CompileError;

use crate::names;
use crate::problem::{Finder, Problem, Solution};

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success = 0,
    Failed = 1,
    WrongUse = 2,
}

impl Outcome {
    /// Prints the error, and returns the exit code for it.
    pub fn of_error(error: &anyhow::Error) -> Outcome {
        anstream::eprint!("{}", Outcome::text_of(error));
        if error.is::<CompileError>() {
            Outcome::Failed
        } else {
            Outcome::WrongUse
        }
    }

    fn text_of(error: &anyhow::Error) -> String {
        let style = AnsiColor::Red.on_default().bold();
        let message = format!("{error:#}");
        format!("{style}error{style:#}: {}\n", message.trim_end())
    }
}

#[derive(clap::Args)]
pub struct GivenNumber {
    /// The problem's number, for a file that has none in its path
    #[arg(long = "problem", value_name = "N", value_parser = parse_number)]
    number: Option<u32>,
}

fn parse_number(typed: &str) -> Result<u32, &'static str> {
    names::typed_number(typed).ok_or("expected a number such as 2178")
}

/// Which solution a command is about.
#[derive(clap::Args)]
pub struct Which {
    /// As in 2178 or p2178, or a .rs file
    #[arg(value_name = "PROBLEM", required_unless_present = "number")]
    typed: Option<String>,
    #[command(flatten)]
    given: GivenNumber,
}

impl Which {
    fn solution(&self, finder: &Finder) -> Result<Solution> {
        match &self.typed {
            Some(typed) => finder.one(typed),
            None => only_program(finder),
        }
    }

    fn problem(&self, finder: &Finder) -> Result<Problem> {
        finder.problem(&self.solution(finder)?, self.given.number)
    }
}

/// The solution that `--problem` means if no file is named.
fn only_program(finder: &Finder) -> Result<Solution> {
    let only = finder.only_program()?;
    only.context("which file is meant? --problem gives its number to a file; name that file too")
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

/// Writes byte for byte, where anstream would strip escape codes.
fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
