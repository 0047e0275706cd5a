//! `cargo ps bundle`

use std::fs;
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{ensure, Result};
use bundler::Bundle;
use judge::sources::Sources;
use judge::{cache, text};

use super::{write_to_stdout, Outcome, Which};
use crate::build::Builder;
use crate::paths::shown;
use crate::problem::{Finder, Problem};
use crate::store;
use crate::workspace::Workspace;

const RECEIPT: &str = "written";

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
    let builder = Builder::new(&problem, &Sources::default())?;
    let program = builder.solution(problem.source(), false)?;
    builder.ensure_results_hold()?;
    let bundle = &program.judges.bundle;
    let path = args.output.unwrap_or_else(|| default_path(&problem));
    if path == Path::new("-") {
        write_to_stdout(bundle.text.code.as_bytes())?;
        eprintln!("in KiB: {}", bundle.sizes());
    } else {
        save(&builder.workspace, &path, bundle)?;
    }
    Ok(Outcome::Success)
}

pub fn default_path(problem: &Problem) -> PathBuf {
    let folder = problem.solution.workspace.target_folder.join("submit");
    folder.join(format!("{}.rs", problem.name))
}

/// Replaces only a bundle that this command wrote under that name, and that nobody has edited since. A
/// receipt with the hash of each bundle tells which those are.
pub fn save(workspace: &Workspace, path: &Path, bundle: &Bundle) -> Result<()> {
    let name = shown(path);
    let path = std::path::absolute(path)?;
    let code = bundle.text.code.as_bytes();
    let receipt = workspace.home_of(&path).join(RECEIPT);
    if path.exists() {
        let old = text::read(&path).unwrap_or_default();
        let is_ours = has_receipt(workspace, &path, &receipt_for(&old))?;
        ensure!(
            is_ours || old == code,
            "{name} exists and is not a bundle as this command wrote it, so it stays as it is. Move it away, or delete it"
        );
    }
    store::replace(&path, code)?;
    store::replace(&receipt, &receipt_for(code))?;
    let kib = code.len() as f64 / 1024.0;
    eprintln!("wrote {name} ({kib:.1} KiB): {}", bundle.sizes());
    Ok(())
}

fn has_receipt(workspace: &Workspace, path: &Path, hash: &[u8]) -> Result<bool> {
    let homes = workspace.homes_of_namesakes(path)?;
    let mut receipts = homes
        .iter()
        .filter_map(|home| fs::read(home.join(RECEIPT)).ok());
    Ok(receipts.any(|receipt| receipt == hash))
}

fn receipt_for(code: &[u8]) -> [u8; 8] {
    cache::hash(text::normalize(code)).to_le_bytes()
}
