//! `cargo ps`: takes a problem from its page to the judge.

mod bundle;
mod commands;
mod compiler;
mod desktop;
mod places;
mod platform;
mod program;
mod runner;
mod store;
mod trial;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use commands::{add, bundle as bundle_command, new, stress, submit, test, Outcome};
use workspace::Workspace;

/// Start, test and submit solutions. A problem is named 9328 or p9328.
///
/// Exit code: 0 for success, 1 for a failed verdict or check, 2 for wrong use.
#[derive(Parser)]
#[command(name = "cargo ps", bin_name = "cargo ps", version)]
enum Cli {
    /// Create a solution from the template, and its problem.toml
    New(new::Args),
    /// Add a sample, pasted at a prompt or taken from two files
    Add(add::Args),
    /// Judge solutions on their samples, compiled as on BOJ
    Test(test::Args),
    /// Search for an input on which a solution differs from a reference
    Stress(stress::Args),
    /// Write a solution as one file that BOJ compiles
    Bundle(bundle_command::Args),
    /// Bundle, test, copy to the clipboard and open the submit page
    Submit(submit::Args),
    #[command(hide = true)]
    Supervise { folder: PathBuf },
    #[command(hide = true)]
    HoldClipboard,
}

fn dispatch(cli: Cli) -> Result<Outcome> {
    match cli {
        Cli::New(args) => new::run(&Workspace::find()?, args),
        Cli::Add(args) => add::run(&Workspace::find()?, args),
        Cli::Test(args) => test::run(&Workspace::find()?, args),
        Cli::Stress(args) => stress::run(&Workspace::find()?, args),
        Cli::Bundle(args) => bundle_command::run(&Workspace::find()?, args),
        Cli::Submit(args) => submit::run(&Workspace::find()?, args),
        Cli::Supervise { folder } => runner::supervisor::serve(&folder).map(|()| Outcome::Success),
        Cli::HoldClipboard => desktop::hold_clipboard().map(|()| Outcome::Success),
    }
}

fn main() -> ExitCode {
    let outcome = dispatch(Cli::parse()).unwrap_or_else(|error| Outcome::WrongUse.because(&error));
    ExitCode::from(outcome as u8)
}
