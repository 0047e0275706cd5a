//! The checked build: Cargo's own, from the real crates, with debug assertions and overflow checks.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{bail, Context, Result};
use cargo_metadata::Message;

use super::CompileError;
use crate::workspace::Workspace;

/// A profile of its own, so that no setting of the user's switches the checks off, and no other
/// Cargo command has to wait. Line tables let a panic be traced to the solution.
const PROFILE: [&str; 9] = [
    "inherits='dev'",
    "debug-assertions=true",
    "overflow-checks=true",
    "opt-level=1",
    "lto='off'",
    "package.'*'.opt-level=0",
    "debug='line-tables-only'",
    "strip=false",
    "incremental=false",
];

/// `target` is as in `--bin=p9328`.
pub fn command(
    workspace: &Workspace,
    target: &str,
    link_arguments: &[String],
    hidden_variables: &[String],
) -> Command {
    let mut cargo = workspace.cargo_command();
    cargo.args(["rustc", "--quiet", "--profile=checked", target]);
    cargo.args(["--color=never", "--message-format=json-render-diagnostics"]);
    cargo.args(PROFILE.map(|setting| format!("--config=profile.checked.{setting}")));
    cargo.arg("--").args(link_arguments);
    for name in hidden_variables {
        cargo.env_remove(name);
    }
    cargo
}

pub fn build(mut cargo: Command) -> Result<PathBuf> {
    let output = cargo.output().context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    if complaint.contains("could not compile") {
        bail!(CompileError(format!(
            "the bundle compiles, but Cargo's checked build does not (--no-checks skips it):\n{complaint}"
        )));
    }
    let executable = |message: Message| match message {
        Message::CompilerArtifact(artifact) => artifact.executable,
        _ => None,
    };
    let built = Message::parse_stream(&output.stdout[..])
        .flatten()
        .filter_map(executable)
        .last();
    let built =
        built.with_context(|| format!("Cargo cannot make the checked build:\n{complaint}"))?;
    Ok(built.into())
}
