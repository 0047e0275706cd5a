//! `cargo ps add`

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use judge::samples::Case;
use judge::settings::Settings;
use judge::text;

use super::{Outcome, Which};
use crate::problem::Finder;
use crate::{paste, store};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Take the input from this file instead of the prompt
    #[arg(long = "in", value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the expected output from this file; an interactive problem needs none
    #[arg(long = "out", value_name = "FILE", requires = "input")]
    output: Option<PathBuf>,
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = match &args.which.typed {
        Some(typed) => finder.one_folder(typed, args.which.given.number)?,
        None => args.which.problem(finder)?,
    };
    problem.show_passed_over();
    let settings = Settings::load_all(&problem.folders());
    let is_interactive = settings.is_ok_and(|settings| settings.interactor.is_some());
    let case = match &args.input {
        Some(input) => from_files(input, args.output.as_deref(), is_interactive)?,
        None => from_prompt(is_interactive)?,
    };
    let input = with_last_line_end(case.input);
    let answer = case.answer.map(with_last_line_end);
    store::add_sample(&problem, &input, answer.as_deref())?;
    Ok(Outcome::Success)
}

fn from_files(input: &Path, output: Option<&Path>, is_interactive: bool) -> Result<Case> {
    ensure!(output.is_some() || is_interactive, "--in needs --out FILE");
    let input = text::read(input)?;
    let answer = match output {
        Some(output) => Some(text::decode(&text::read_as_saved(output)?)),
        None => None,
    };
    Ok(Case {
        input,
        answer,
        ..Case::default()
    })
}

fn from_prompt(is_interactive: bool) -> Result<Case> {
    if is_interactive {
        let [input] = paste::ask(["interactor's input"])?;
        return Ok(Case {
            input: text::normalize(&input),
            ..Case::default()
        });
    }
    let [input, answer] = paste::ask(["input", "expected output"])?;
    // A key that was pressed twice is far likelier than a problem without output.
    ensure!(
        !answer.is_empty(),
        "the output is empty; nothing added (--out takes an empty file)"
    );
    Ok(Case {
        input: text::normalize(&input),
        answer: Some(answer),
        ..Case::default()
    })
}

fn with_last_line_end(mut text: Vec<u8>) -> Vec<u8> {
    if !text.is_empty() && !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    text
}
