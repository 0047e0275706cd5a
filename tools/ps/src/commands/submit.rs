//! `cargo ps submit`

use std::path::Path;

use anyhow::Result;
use judge::facts::{EDITION, OLDEST_RUST, SITE};
use judge::rustc::CompileError;
use judge::sources::Sources;

use super::test::{errors, Detail, Session, Summary};
use super::{bundle, Checks, Outcome, Which};
use crate::build::{Builder, JudgesBuild};
use crate::paths::shown;
use crate::problem::{Finder, Problem};
use crate::screen::Screen;
use crate::stdout::println;
use crate::{desktop, hints};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Skip the samples, and go on in spite of `println!` beside `Io`
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    // After a failure come the lines on the bundle and on the clipboard.
    let mut screen = Screen::new(3);
    match submit(&problem, &args, &mut screen) {
        Err(error) if error.is::<CompileError>() => Ok(errors::show(&error, &problem, &mut screen)),
        other => other,
    }
}

fn submit(problem: &Problem, args: &Args, screen: &mut Screen) -> Result<Outcome> {
    let builder = Builder::new(problem, &Sources::default())?;
    let (summary, program) = if args.force {
        (
            Summary::default(),
            builder.solution(problem.source(), false)?,
        )
    } else {
        let started = builder.start(problem.source(), args.checks.are_wanted())?;
        let mut session = Session {
            builder: &builder,
            problem,
            samples: &problem.samples(&[])?,
            findings: &problem.findings(&[])?,
            screen,
            detail: Detail::ForSubmit,
        };
        session.judge_all(started)?
    };
    let build = &program.judges;
    let path = bundle::default_path(problem);
    let mixed_output = builder.mixed_output(build);
    builder.ensure_results_hold()?;
    bundle::save(&builder.workspace, &path, &build.bundle)?;

    if !summary.has_passed() && !args.force {
        println!("nothing copied; --force skips the samples");
        return Ok(Outcome::Failed);
    }
    if let Some(trouble) = mixed_output {
        if !args.force {
            println!("{trouble}\nnothing copied; --force goes on in spite of this");
            return Ok(Outcome::Failed);
        }
        println!("warning: {trouble}");
    }
    print_warnings(&summary, &builder, build);
    copy(&build.bundle.text.code, &path);
    open_page(problem);
    println!(
        "Paste it into the submit page and pick the language Rust {}.",
        builder.edition()
    );
    Ok(Outcome::Success)
}

fn print_warnings(summary: &Summary, builder: &Builder, build: &JudgesBuild) {
    if summary.wrote_to_stderr {
        println!("warning: the solution wrote to stderr, which BOJ may count as a runtime error");
    }
    if summary.left_input_unread {
        println!("warning: the solution left some input unread");
    }
    for warning in hints::refused_text(&build.bundle) {
        println!("warning: {warning}");
    }
    // A later edition has a later compiler on the judge too.
    let may_be_too_new = builder.edition() <= EDITION && builder.rustc.is_newer_than_the_judges();
    if may_be_too_new && builder.is_news("oldest-rust") {
        let (major, minor) = OLDEST_RUST;
        println!(
            "note: the judge may run Rust {major}.{minor}, where newer library calls do not compile.\n\
             To check, run `rustup toolchain install {major}.{minor}.0` and set \
             BOJ_RUSTC=\"rustup run {major}.{minor}.0 rustc\"."
        );
    }
}

fn copy(code: &str, saved_at: &Path) {
    match desktop::copy(code) {
        Ok(()) => println!("The source is on the clipboard."),
        Err(error) => println!(
            "No clipboard ({error:#}). Copy the source from {}",
            shown(saved_at)
        ),
    }
}

fn open_page(problem: &Problem) {
    let Some(number) = problem.number else {
        println!(
            "{} has no BOJ number, so no page is opened; --problem N gives it one.",
            problem.name
        );
        return;
    };
    let address = format!("{SITE}/submit/{number}");
    match desktop::browse(&address) {
        Ok(()) => println!("Opened {address}"),
        Err(error) => println!("No browser ({error:#}). Go to {address}"),
    }
}
