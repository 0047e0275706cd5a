//! One test for each `examples/samples/pNNNN/NAME.in`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use libtest_mimic::Arguments;

#[path = "common/judging.rs"]
mod judging;

fn main() -> Result<()> {
    let examples = judging::Programs {
        sources: "examples",
        samples: "examples/samples",
        executable,
    };
    libtest_mimic::run(&Arguments::from_args(), examples.trials(None)?).exit()
}

/// From Cargo, since `cargo test --test examples` builds no example by itself.
fn executable(name: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--profile=test",
        "--message-format=json-render-diagnostics",
        "--example",
        name,
    ]);
    cargo.args(cfg!(feature = "show").then_some("--features=show"));
    let output = cargo.current_dir(judging::ROOT).output()?;
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        Some(PathBuf::from(message["executable"].as_str()?))
    };
    let found = String::from_utf8_lossy(&output.stdout)
        .lines()
        .find_map(executable);
    found.with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
}
