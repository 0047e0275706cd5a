//! `boj-ps`, which this workspace runs as `cargo ps`: takes a problem from its page to the judge.
//!
//! Each module uses only those below it.
//!
//! | module | job |
//! |---|---|
//! | `commands` | one module for each subcommand |
//! | `collection` | testcase-ac: fetches it, and takes a problem's files out of it |
//! | `screen` | keeps the first failure and the verdict in view |
//! | `both_builds` | a case, run on both builds and judged by the `judge` crate |
//! | `build` | a solution's bundle and its two executables, by Cargo, rustc and the `bundler` crate |
//! | `hints` | likely slips |
//! | `page`, `paste`, `desktop` | a problem's page, a pasted sample, the clipboard and the browser |
//! | `store` | writes files, and overwrites none of the user's |
//! | `problem` | which file, number and samples a command is about |
//! | `workspace`, `manifests`, `package` | a file's root and package, as Cargo sees them |
//! | `numbered`, `programs` | the number in a path, and the Rust files below a folder |
//! | `names`, `paths`, `stdout` | what users type, small questions about paths, and printing |

mod both_builds;
mod build;
mod collection;
mod commands;
mod desktop;
mod hints;
mod manifests;
mod names;
mod numbered;
mod package;
mod page;
mod paste;
mod paths;
mod problem;
mod programs;
mod screen;
mod stdout;
mod store;
mod workspace;

use std::process::ExitCode;
use std::thread;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use commands::{add, bundle, fetch, new, run, stress, submit, test, watch, Outcome};
use problem::Finder;

/// Start, test and submit solutions. Name a problem by its number, its address, its binary or its file.
///
/// Exit code: 0 for success, 1 for a failed verdict or check, 2 for wrong use.
#[derive(Parser)]
#[command(version)]
enum Cli {
    /// Create a solution and its problem.toml; from the problem's page or from testcase-ac, also its samples
    New(new::Args),
    /// Add a sample, pasted at a prompt or taken from two files
    Add(add::Args),
    /// Judge solutions on their samples, compiled as on BOJ
    Test(test::Args),
    /// Test whichever solution is saved, until Ctrl-C
    Watch(watch::Args),
    /// Run a solution on one input, and print its output
    Run(run::Args),
    /// Get or update testcase-ac, whose generators and references `stress` then uses
    ///
    /// testcase-ac is a public collection under the MIT licence, by the testcase.ac contributors. It is cloned
    /// into your cache folder by git. `stress` will compile and run other people's programs from it, with your
    /// rights. No other command uses the network.
    Fetch(fetch::Args),
    /// Search for an input on which a solution fails
    ///
    /// After `fetch`, the helpers of testcase-ac (MIT licence) take part beside your own: this
    /// command then compiles and runs other people's programs, with your rights.
    Stress(stress::Args),
    /// Write a solution as one file that BOJ compiles
    Bundle(bundle::Args),
    /// Bundle, test, copy to the clipboard and open the submit page
    Submit(submit::Args),
    #[command(hide = true)]
    HoldClipboard,
    #[command(hide = true)]
    RunForWatch(watch::run::Args),
}

fn parse() -> Cli {
    let matches = Cli::command()
        .bin_name(names::command())
        .display_name(names::command())
        .get_matches();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn dispatch(cli: Cli) -> Result<Outcome> {
    match cli {
        Cli::New(args) => new::run(&Finder::new()?, args),
        Cli::Add(args) => add::run(&Finder::new()?, args),
        Cli::Test(args) => test::run(&Finder::new()?, args),
        Cli::Watch(args) => watch::run(&Finder::new()?, args),
        Cli::Run(args) => run::run(&Finder::new()?, args),
        Cli::Fetch(args) => fetch::run(args),
        Cli::Stress(args) => stress::run(&Finder::new()?, args),
        Cli::Bundle(args) => bundle::run(&Finder::new()?, args),
        Cli::Submit(args) => submit::run(&Finder::new()?, args),
        Cli::RunForWatch(args) => watch::run::run(args),
        Cli::HoldClipboard => desktop::hold_clipboard().map(|()| Outcome::Success),
    }
}

fn main() -> ExitCode {
    judge::runner::watch_if_asked();
    let outcome = on_large_stack().unwrap_or_else(|error| Outcome::of_error(&error));
    ExitCode::from(outcome as u8)
}

/// Helpers are bundled on the command's own thread.
fn on_large_stack() -> Result<Outcome> {
    let worker = thread::Builder::new().stack_size(build::STACK_BYTES);
    worker
        .spawn(|| dispatch(parse()))?
        .join()
        .expect("no panic")
}
