//! `cargo ps bundle`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{ensure, Context, Result};

use super::Outcome;
use crate::bundle::MARKER;
use crate::program::Builder;
use crate::workspace::{shown, Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328
    problem: String,
    /// Where to write it; - for stdout [default: target/submit/PROBLEM.rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    let path = args
        .output
        .unwrap_or_else(|| default_path(workspace, &problem));
    let program = match Builder::new(workspace)?.build(&problem.name, &problem.source) {
        Ok(program) => program,
        Err(error) => return Ok(Outcome::Failed.because(&error)),
    };
    if path == Path::new("-") {
        // Not through anstream, which would strip escape codes from string literals.
        match io::stdout().write_all(program.source.code.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            written => written?,
        }
    } else {
        save(&path, &program.source.code)?;
    }
    Ok(Outcome::Success)
}

pub fn default_path(workspace: &Workspace, problem: &Problem) -> PathBuf {
    workspace
        .target_folder
        .join("submit")
        .join(format!("{}.rs", problem.name))
}

pub fn save(path: &Path, code: &str) -> Result<()> {
    let name = shown(path);
    if path.exists() {
        let is_bundle = path.is_file()
            && judge::text::read(path)?
                .trim_ascii_end()
                .ends_with(MARKER.as_bytes());
        ensure!(
            is_bundle,
            "{name} exists and is not a bundle, so it stays as it is"
        );
    }
    let folder = path.parent().unwrap_or(path);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, code));
    written.with_context(|| format!("cannot write {name}"))?;
    eprintln!("wrote {name} ({:.1} KiB)", code.len() as f64 / 1024.0);
    Ok(())
}
