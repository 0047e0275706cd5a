//! `cargo ps submit`

use anstream::println;
use anyhow::{anyhow, Result};
use judge::facts::{LANGUAGE, OLDEST_RUST, SITE};

use super::{bundle, test, Outcome};
use crate::desktop;
use crate::program::Builder;
use crate::workspace::{problem_number, shown, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328
    problem: String,
    /// Skip the samples, for interactive problems and special judges
    #[arg(long)]
    force: bool,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    let number = problem_number(&problem.name);
    let number = number.ok_or_else(|| anyhow!("{} is not named after a problem", problem.name))?;
    let builder = Builder::new(workspace)?;
    let program = match builder.build(&problem.name, &problem.source) {
        Ok(program) => program,
        Err(error) => return Ok(Outcome::Failed.because(&error)),
    };
    let path = bundle::default_path(workspace, &problem);
    bundle::save(&path, &program.source.code)?;
    if !args.force && test::run_samples(workspace, &problem, &program)? != Outcome::Success {
        return Ok(Outcome::Failed.because(&anyhow!("nothing copied; --force skips the samples")));
    }

    if builder.compiler.is_newer_than_the_judges() {
        let oldest = format!("{}.{}", OLDEST_RUST.0, OLDEST_RUST.1);
        println!(
            "note: the judge may run Rust {oldest}, where newer library calls do not compile.\n\
             To check, run `rustup toolchain install {oldest}.0` and set \
             BOJ_RUSTC=\"rustup run {oldest}.0 rustc\"."
        );
    }
    match desktop::copy(&program.source.code) {
        Ok(()) => println!("The source is on the clipboard."),
        Err(error) => println!(
            "No clipboard ({error:#}). Copy the source from {}",
            shown(&path)
        ),
    }
    let address = format!("{SITE}/submit/{number}");
    match desktop::browse(&address) {
        Ok(()) => println!("Opened {address}"),
        Err(error) => println!("No browser ({error:#}). Go to {address}"),
    }
    println!("Paste it there and pick the language {LANGUAGE}.");
    Ok(Outcome::Success)
}
