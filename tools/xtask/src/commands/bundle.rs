//! `cargo ps bundle`

use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{ensure, Result};

use super::{write_to_stdout, Outcome};
use crate::build::Builder;
use crate::bundle::{Bundle, MARKER};
use crate::store;
use crate::workspace::{shown, Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// As in 9328 or p9328, or a .rs file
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
    let program = Builder::new(workspace)?.build(&problem.source, false)?;
    if path == Path::new("-") {
        write_to_stdout(program.bundle().text.code.as_bytes())?;
        eprintln!("in KiB: {}", program.bundle().sizes());
    } else {
        save(&path, program.bundle())?;
    }
    Ok(Outcome::Success)
}

pub fn default_path(workspace: &Workspace, problem: &Problem) -> PathBuf {
    workspace
        .target_folder
        .join("submit")
        .join(format!("{}.rs", problem.name))
}

pub fn save(path: &Path, bundle: &Bundle) -> Result<()> {
    let (name, code) = (shown(path), &bundle.text.code);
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
    store::replace(path, code.as_bytes())?;
    eprintln!(
        "wrote {name} ({:.1} KiB): {}",
        code.len() as f64 / 1024.0,
        bundle.sizes()
    );
    Ok(())
}
