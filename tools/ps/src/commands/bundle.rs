//! `cargo ps bundle`

use std::fs;
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{ensure, Result};
use bundler::{Bundle, MARKER};
use judge::{cache, text};

use super::{write_to_stdout, Outcome, Which};
use crate::build::Builder;
use crate::paths::shown;
use crate::problem::{Finder, Problem};
use crate::store;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// Where to write it; - for stdout [default: submit/PROBLEM.rs in the build folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    let builder = Builder::new(&problem)?;
    let path = args
        .output
        .unwrap_or_else(|| default_path(&builder.workspace, &problem));
    let program = builder.solution(problem.source(), false)?;
    if path == Path::new("-") {
        write_to_stdout(program.judges.bundle.text.code.as_bytes())?;
        eprintln!("in KiB: {}", program.judges.bundle.sizes());
    } else {
        save(&builder.workspace, &path, &program.judges.bundle)?;
    }
    Ok(Outcome::Success)
}

pub fn default_path(workspace: &Workspace, problem: &Problem) -> PathBuf {
    workspace
        .target_folder
        .join("submit")
        .join(format!("{}.rs", problem.name))
}

/// Replaces only a bundle that this command wrote there and that nobody has edited since. In our
/// own folder, one of an earlier release counts too.
pub fn save(workspace: &Workspace, path: &Path, bundle: &Bundle) -> Result<()> {
    let (name, code, path) = (shown(path), &bundle.text.code, std::path::absolute(path)?);
    let receipt = workspace.home_of(&path).join("written");
    if path.exists() {
        let old = text::read(&path).unwrap_or_default();
        let is_ours = match fs::read(&receipt) {
            Ok(hash) => hash == cache::hash(&old).to_le_bytes(),
            Err(_) => {
                path.starts_with(workspace.target_folder.join("submit"))
                    && old.trim_ascii_end().ends_with(MARKER.as_bytes())
            }
        };
        ensure!(
            is_ours || old == code.as_bytes(),
            "{name} exists and is not a bundle as this command wrote it, so it stays as it is"
        );
    }
    store::replace(&path, code.as_bytes())?;
    store::replace(
        &receipt,
        &cache::hash(text::normalize(code.as_bytes())).to_le_bytes(),
    )?;
    eprintln!(
        "wrote {name} ({:.1} KiB): {}",
        code.len() as f64 / 1024.0,
        bundle.sizes()
    );
    Ok(())
}
