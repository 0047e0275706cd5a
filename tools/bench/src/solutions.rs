//! Whole processes: each bundle, compiled as on the judge, and the programs set beside it.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{ensure, Context, Result};
use judge::facts::{EDITION, PROGRAM};
use judge::rustc::Rustc;

use crate::stopwatch::{Contender, Stopwatch};
use crate::{inputs, Options};

pub fn time(options: &Options, folder: &Path, stopwatch: &mut Stopwatch) -> Result<()> {
    let rivals: Vec<(&str, &str)> = options
        .against
        .iter()
        .map(|text| rival(text))
        .collect::<Result<_>>()?;
    for (problem, source, generate) in inputs::PROBLEMS {
        let mut inputs = generate(
            &mut fastrand::Rng::with_seed(options.seed),
            options.scale.into(),
        );
        inputs.retain(|(shape, _)| format!("{problem}-{shape}").contains(&options.filter));
        if inputs.is_empty() {
            continue;
        }
        let folder = folder.join(problem);
        let mut programs = vec![("ours", vec![compile(source, &folder)?])];
        for &(_, line) in rivals.iter().filter(|rival| problem.starts_with(rival.0)) {
            programs.push((line, judge::command::split(line, &env::current_dir()?)?));
        }
        for (shape, text) in inputs {
            let path = &folder.join(format!("{shape}.in"));
            fs::write(path, text)?;
            race(&format!("{problem}-{shape}"), &programs, path, stopwatch)?;
        }
    }
    Ok(())
}

/// `programs` are pairs of a name and a command.
pub fn race(
    row: &str,
    programs: &[(&str, Vec<String>)],
    input: &Path,
    stopwatch: &mut Stopwatch,
) -> Result<()> {
    let mut contenders: Vec<Contender<'_>> = Vec::new();
    for (name, words) in programs {
        let job = move || output_of(command(words).stdin(File::open(input)?));
        contenders.push(Contender {
            name: name.to_string(),
            job: Box::new(job),
        });
    }
    stopwatch.race(row, &contenders)
}

/// The problem and the command of one `--against`.
fn rival(text: &str) -> Result<(&'static str, &str)> {
    let problems = inputs::PROBLEMS.map(|(problem, ..)| problem);
    let parsed = text.split_once('=').and_then(|(name, line)| {
        let is_named = |problem: &&str| *problem == name || problem[1..] == *name;
        Some((problems.into_iter().find(is_named)?, line))
    });
    parsed.with_context(|| format!("expected PROBLEM=CMD for one of {problems:?}, found {text:?}"))
}

pub fn compile(problem: &str, folder: &Path) -> Result<String> {
    let code = output_of(Command::new(env!("CARGO")).args(["ps", "bundle", problem, "-o", "-"]))?;
    let rustc = Rustc::judges(Path::new("."))?;
    println!("{problem}: {}", rustc.version());
    fs::create_dir_all(folder)?;
    rustc.as_the_judge(&code, EDITION, folder, &[])?;
    Ok(folder.join(PROGRAM).to_string_lossy().into_owned())
}

fn command(words: &[String]) -> Command {
    let mut command = judge::command::from_words(words);
    // Cargo's library path would slow every process's start.
    command.env_remove("LD_LIBRARY_PATH");
    command
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{command:?}: {}\n{stderr}",
        output.status
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
