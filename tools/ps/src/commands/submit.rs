//! `cargo ps submit`

use anstream::println;
use anyhow::Result;
use judge::facts::{EDITION, OLDEST_RUST, SITE};

use super::{bundle, test, Checks, Outcome, Which};
use crate::build::Builder;
use crate::paths::shown;
use crate::problem::Finder;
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
    let builder = Builder::new(&problem)?;
    let program = builder.solution(problem.source(), args.checks.are_wanted() && !args.force)?;
    let (path, code) = (
        bundle::default_path(&builder.workspace, &problem),
        &program.judges.bundle.text.code,
    );
    bundle::save(&builder.workspace, &path, &program.judges.bundle)?;
    if !args.force {
        let summary = test::run_samples(&builder, &problem, &program, &problem.samples(&[])?)?;
        if summary.outcome != Outcome::Success {
            println!("nothing copied; --force skips the samples");
            return Ok(Outcome::Failed);
        }
        if summary.wrote_to_stderr {
            println!(
                "warning: the solution wrote to stderr, which BOJ may count as a runtime error"
            );
        }
        if summary.left_input_unread {
            println!("warning: the solution left some input unread");
        }
    }
    if let Some(trouble) = builder.mixed_output(&program.judges) {
        if !args.force {
            println!("{trouble}\nnothing copied; --force goes on in spite of this");
            return Ok(Outcome::Failed);
        }
        println!("warning: {trouble}");
    }
    for warning in hints::refused_text(&program.judges.bundle) {
        println!("warning: {warning}");
    }

    // A later edition has a later compiler on the judge too.
    if builder.edition() <= EDITION && builder.rustc.is_newer_than_the_judges() {
        let oldest = format!("{}.{}", OLDEST_RUST.0, OLDEST_RUST.1);
        println!(
            "note: the judge may run Rust {oldest}, where newer library calls do not compile.\n\
             To check, run `rustup toolchain install {oldest}.0` and set \
             BOJ_RUSTC=\"rustup run {oldest}.0 rustc\"."
        );
    }
    match desktop::copy(code) {
        Ok(()) => println!("The source is on the clipboard."),
        Err(error) => println!(
            "No clipboard ({error:#}). Copy the source from {}",
            shown(&path)
        ),
    }
    match problem
        .number
        .map(|number| format!("{SITE}/submit/{number}"))
    {
        None => println!(
            "{} has no BOJ number, so no page is opened; --problem N gives it one.",
            problem.name
        ),
        Some(address) => match desktop::browse(&address) {
            Ok(()) => println!("Opened {address}"),
            Err(error) => println!("No browser ({error:#}). Go to {address}"),
        },
    }
    println!(
        "Paste it into the submit page and pick the language Rust {}.",
        builder.edition()
    );
    Ok(Outcome::Success)
}
