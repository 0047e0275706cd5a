//! `cargo ps add`

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anstream::eprintln;
use anyhow::{ensure, Result};
use judge::samples::Case;
use judge::text;

use super::Outcome;
use crate::platform::END_OF_INPUT_KEYS;
use crate::store;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// As in 2178 or p2178
    problem: String,
    /// Take the input from this file instead of the prompt
    #[arg(long = "in", value_name = "FILE", requires = "output")]
    input: Option<PathBuf>,
    /// Take the expected output from this file
    #[arg(long = "out", value_name = "FILE", requires = "input")]
    output: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    let mut case = match args.input.zip(args.output) {
        Some((input, output)) => Case {
            input: text::read(&input)?,
            answer: text::read(&output)?,
        },
        None => ask()?,
    };
    for content in [&mut case.input, &mut case.answer] {
        if content.last().is_some_and(|&last| last != b'\n') {
            content.push(b'\n');
        }
    }
    store::add_sample(&problem.samples_folder, &case)?;
    Ok(Outcome::Success)
}

fn ask() -> Result<Case> {
    ensure!(
        io::stdin().is_terminal(),
        "no terminal to paste into; use --in FILE --out FILE"
    );
    let paste = |what: &str| -> Result<Vec<u8>> {
        eprintln!("Paste the {what}, then press {END_OF_INPUT_KEYS} on a new line:");
        let mut pasted = Vec::new();
        io::stdin().read_to_end(&mut pasted)?;
        Ok(text::normalize(&pasted))
    };
    let (input, answer) = (paste("input")?, paste("expected output")?);
    // Far likelier a key pressed twice than a problem without output.
    ensure!(
        !answer.is_empty(),
        "the output is empty; nothing added (--out takes an empty file)"
    );
    Ok(Case { input, answer })
}
