//! `cargo ps add`

use std::path::PathBuf;

use anyhow::{ensure, Result};
use judge::settings::Settings;
use judge::text;

use super::{Outcome, Which};
use crate::workspace::Workspace;
use crate::{paste, store};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: Which,
    /// Take the input from this file instead of the prompt
    #[arg(long = "in", value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the expected output from this file; an interactive problem needs none
    #[arg(long = "out", value_name = "FILE", requires = "input")]
    output: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let problem = args.problem.find(workspace)?;
    let folder = &problem.samples_folder;
    let is_interactive = Settings::load(folder).is_ok_and(|settings| settings.interactor.is_some());
    let mut sides: Vec<Vec<u8>> = match (args.input, args.output) {
        (Some(input), Some(output)) => vec![
            text::read(&input)?,
            text::decode(&text::read_as_saved(&output)?),
        ],
        (Some(input), None) => {
            ensure!(is_interactive, "--in needs --out FILE");
            vec![text::read(&input)?]
        }
        _ if is_interactive => vec![text::normalize(&paste::ask(["interactor's input"])?[0])],
        _ => {
            let [input, answer] = paste::ask(["input", "expected output"])?;
            // Far likelier a key pressed twice than a problem without output.
            ensure!(
                !answer.is_empty(),
                "the output is empty; nothing added (--out takes an empty file)"
            );
            vec![text::normalize(&input), answer]
        }
    };
    for content in &mut sides {
        if content.last().is_some_and(|&last| last != b'\n') {
            content.push(b'\n');
        }
    }
    store::add_sample(
        workspace,
        folder,
        &sides[0],
        sides.get(1).map(Vec::as_slice),
    )?;
    Ok(Outcome::Success)
}
