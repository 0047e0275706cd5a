//! `cargo ps watch`
//!
//! Each run is a `test` in a process of its own, so that a new save can end it at any point.

mod choice;
mod saves;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anstream::eprintln;
use anyhow::{Context, Result};
use judge::runner::Group;

use super::{only_program, test, Outcome};
use crate::problem::{Finder, Solution};
use choice::Choice;
use saves::Saves;

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

#[derive(clap::Args)]
pub struct Args {
    /// Start with this problem, and keep to it [default: whichever is saved]
    #[arg(value_name = "PROBLEM")]
    typed: Option<String>,
    #[command(flatten)]
    options: test::Options,
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let given = args.options.given.number;
    let fixed = match (&args.typed, given) {
        (Some(typed), _) => Some(finder.one(typed)?),
        (None, Some(_)) => Some(only_program(finder)?),
        (None, None) => None,
    };
    let mut saves = Saves::below(&folders_to_watch(finder, fixed.as_ref(), given)?)?;
    eprintln!(
        "watching {}; save a solution to test it, and press Ctrl-C to end",
        finder.top().display()
    );

    let tool = env::current_exe()?;
    let mut choice = Choice::new(fixed.map(|solution| solution.source), given);
    let mut running: Option<Running> = None;
    if !choice.sources.is_empty() {
        running = Some(Running::start(&tool, &choice.sources, &args.options)?);
    }
    loop {
        let saved = saves.next()?;
        // A new finder sees the files and the packages that have been added since.
        match Finder::new().and_then(|finder| choice.update(&saved, &finder)) {
            Ok(true) => {
                drop(running.take());
                running = Some(Running::start(&tool, &choice.sources, &args.options)?);
            }
            Ok(false) => {}
            Err(error) => {
                Outcome::of_error(&error);
            }
        }
    }
}

/// The repository, and whatever else a solution is made from.
fn folders_to_watch(
    finder: &Finder,
    fixed: Option<&Solution>,
    given: Option<u32>,
) -> Result<Vec<PathBuf>> {
    let mut others: Vec<PathBuf> = Vec::new();
    let mut workspace = &finder.here;
    if let Some(solution) = fixed {
        workspace = &solution.workspace;
        others.extend(solution.source.parent().map(Path::to_owned));
        let samples_folder = finder.problem(solution, given)?.samples_folder;
        others.extend(samples_folder.parent().map(Path::to_owned));
    }
    for dependency in workspace
        .package
        .iter()
        .flat_map(|package| &package.metadata.dependencies)
    {
        others.extend(dependency.path.clone().map(PathBuf::from));
    }
    others.retain(|folder| folder.is_dir() && !folder.starts_with(finder.top()));
    others.push(finder.top().to_owned());
    Ok(others)
}

/// A `test`. Dropping it ends all its processes.
struct Running {
    child: Child,
    group: Group,
}

impl Running {
    fn start(tool: &Path, sources: &[PathBuf], options: &test::Options) -> Result<Running> {
        let mut stdout = io::stdout();
        if stdout.is_terminal() {
            write!(anstream::stdout(), "{CLEAR_SCREEN}")?;
        } else {
            writeln!(stdout)?;
        }
        stdout.flush()?;
        let mut command = Command::new(tool);
        command
            .args(["test", "--for-watch"])
            .args(options.as_arguments());
        command.args(sources);
        // The test ends when this pipe is closed, and that happens however we end.
        command.stdin(Stdio::piped());
        let (child, group) = Group::spawn(&mut command).context("cannot start the test")?;
        Ok(Running { child, group })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.group.kill();
        let _ = self.child.wait();
    }
}
