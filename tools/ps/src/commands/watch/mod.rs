//! `cargo ps watch`
//!
//! Each run is a process of its own, so that a new save can end it at any point. No event of the
//! system is relied on, since some drives send none.
//!
//! | file | job |
//! |---|---|
//! | `run` | that process. It tests, and ends as soon as something changes that it has read |
//! | `choice` | decides which solutions a save elsewhere calls for |
//! | `repository` | finds such saves, less often |
//! | `stamp` | tells cheaply that a file has changed |

mod choice;
mod repository;
pub mod run;
mod stamp;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use anstream::eprintln;
use anyhow::{ensure, Context, Result};
use judge::runner::Group;
use wait_timeout::ChildExt;

use super::{only_program, test, Outcome};
use crate::problem::Finder;
use repository::Repository;

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";
const LOOK_AT_REPOSITORY_EVERY: Duration = Duration::from_millis(1500);

#[derive(clap::Args)]
pub struct Args {
    /// Start with this problem, and keep to it [default: whichever is saved]
    #[arg(value_name = "PROBLEM")]
    typed: Option<String>,
    #[command(flatten)]
    options: test::Options,
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let fixed = match (&args.typed, args.options.given.number) {
        (Some(typed), _) => Some(finder.one(typed)?),
        (None, Some(_)) => Some(only_program(finder)?),
        (None, None) => None,
    };
    // The tool may be rebuilt meanwhile, and the system would then name a file that is gone.
    let runs = Runs {
        tool: env::current_exe()?,
        options: args.options,
    };
    match fixed {
        Some(solution) => keep_to(solution.source, finder, &runs),
        None => follow_saves(finder, &runs),
    }
}

fn greet(finder: &Finder) {
    let top = finder.top().display();
    eprintln!("watching {top}; save a solution to test it, and press Ctrl-C to end");
}

fn keep_to(source: PathBuf, finder: &Finder, runs: &Runs) -> Result<Outcome> {
    greet(finder);
    let sources = [source];
    loop {
        clear_screen()?;
        let mut running = runs.start(&sources)?;
        while !running.is_outdated_within(Duration::from_secs(3600))? {}
    }
}

fn follow_saves(finder: &Finder, runs: &Runs) -> Result<Outcome> {
    let mut repository = Repository::new(finder);
    greet(finder);
    let mut current: Vec<PathBuf> = Vec::new();
    let mut running: Option<Running> = None;
    let mut saved: Vec<PathBuf> = Vec::new();
    loop {
        let is_outdated = wait_for_next_look(running.as_mut())?;
        saved.extend(repository.saves());
        let next = choice::next(&current, is_outdated, &saved, &repository);
        saved.clear();
        if next.is_empty() {
            continue;
        }
        drop(running.take());
        clear_screen()?;
        // What the last run's helpers have written among the samples is no save.
        saved = repository.saves();
        saved.retain(|file| repository.problem_folder_of(file).is_none());
        current = next;
        running = Some(runs.start(&current)?);
    }
}

/// Returns true, and does so at once, if something changes that the run has read.
fn wait_for_next_look(running: Option<&mut Running>) -> Result<bool> {
    let Some(running) = running else {
        thread::sleep(LOOK_AT_REPOSITORY_EVERY);
        return Ok(false);
    };
    running.is_outdated_within(LOOK_AT_REPOSITORY_EVERY)
}

fn clear_screen() -> Result<()> {
    let mut stdout = io::stdout();
    if stdout.is_terminal() {
        // This stream switches escape codes on under Windows, and keeps them under `NO_COLOR`.
        write!(anstream::AutoStream::always(io::stdout()), "{CLEAR_SCREEN}")?;
    } else {
        writeln!(stdout)?;
    }
    Ok(stdout.flush()?)
}

struct Runs {
    tool: PathBuf,
    options: test::Options,
}

impl Runs {
    fn start(&self, sources: &[PathBuf]) -> Result<Running> {
        let mut command = Command::new(&self.tool);
        command.arg("run-for-watch");
        command.args(self.options.as_arguments()).args(sources);
        // The run ends when this pipe is closed, and that happens however we end.
        command.stdin(Stdio::piped());
        let (mut child, group) = Group::spawn(&mut command).context("cannot start the test")?;
        Ok(Running {
            // Waiting for the child would close the pipe.
            _stdin: child.stdin.take(),
            child,
            group,
        })
    }
}

/// Dropping it ends all the run's processes.
struct Running {
    child: Child,
    group: Group,
    _stdin: Option<ChildStdin>,
}

impl Running {
    fn is_outdated_within(&mut self, time: Duration) -> Result<bool> {
        let Some(status) = self.child.wait_timeout(time)? else {
            return Ok(false);
        };
        ensure!(
            status.code() == Some(run::OUTDATED),
            "the test has ended with {status}"
        );
        Ok(true)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.group.kill();
        let _ = self.child.wait();
    }
}
