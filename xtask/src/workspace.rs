//! The workspace as Cargo sees it, and the problems in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package};

pub struct Workspace {
    pub root: PathBuf,
    pub target_folder: PathBuf,
    /// The package at the root: the library and the solutions.
    pub package: Package,
}

pub struct Problem {
    /// The binary's name, as in `p9328`.
    pub name: String,
    pub source: PathBuf,
    pub samples_folder: PathBuf,
}

/// `9328` for both `9328` and `p9328`.
pub fn problem_number(name: &str) -> Option<&str> {
    let digits = name.strip_prefix('p').unwrap_or(name);
    let is_number = digits
        .parse::<u32>()
        .is_ok_and(|n| n > 0 && n.to_string() == digits);
    is_number.then_some(digits)
}

impl Workspace {
    /// The one around the current folder.
    pub fn find() -> Result<Workspace> {
        let metadata = cargo_in(
            Path::new("."),
            &["metadata", "--format-version=1", "--no-deps"],
        )?;
        let metadata = MetadataCommand::parse(metadata)?;
        let manifest = metadata.workspace_root.join("Cargo.toml");
        let mut packages = metadata.packages.into_iter();
        let package = packages.find(|package| package.manifest_path == manifest);
        Ok(Workspace {
            package: package.with_context(|| format!("{manifest} has no [package]"))?,
            root: metadata.workspace_root.into(),
            target_folder: metadata.target_directory.into(),
        })
    }

    pub fn full_metadata(&self, platform: &str) -> Result<Metadata> {
        let arguments = [
            "metadata",
            "--format-version=1",
            "--filter-platform",
            platform,
        ];
        Ok(MetadataCommand::parse(self.cargo(&arguments)?)?)
    }

    /// What the command printed.
    pub fn cargo(&self, arguments: &[&str]) -> Result<String> {
        cargo_in(&self.root, arguments)
    }

    /// In the order of their numbers.
    pub fn problems(&self) -> Vec<Problem> {
        let binaries = self.package.targets.iter().filter(|target| target.is_bin());
        let mut problems: Vec<Problem> = binaries
            .map(|target| Problem {
                name: target.name.clone(),
                source: target.src_path.clone().into(),
                samples_folder: self.samples_folder(&target.name),
            })
            .collect();
        problems.sort_by_key(|problem| (problem.name.len(), problem.name.clone()));
        problems
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        let mut problems = self.problems().into_iter();
        let found =
            problems.find(|problem| problem.name == name || problem.name == format!("p{name}"));
        found.with_context(|| {
            let names: Vec<String> = self
                .problems()
                .into_iter()
                .map(|problem| problem.name)
                .collect();
            format!("no problem {name:?}; there are: {}", names.join(", "))
        })
    }

    pub fn samples_folder(&self, name: &str) -> PathBuf {
        self.root.join("samples").join(name)
    }

    /// Where compiled programs and scratch files go.
    pub fn tool_folder(&self) -> PathBuf {
        self.target_folder.join("judge")
    }
}

/// A path for messages: relative to the current folder if it lies there.
pub fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .unwrap_or(path)
        .display()
        .to_string()
}

fn cargo_in(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args(arguments)
        .arg("--color=never")
        .current_dir(folder);
    let output = cargo.output().context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cargo {} failed:\n{}",
        arguments[0],
        complaint.trim_end()
    );
    Ok(String::from_utf8(output.stdout)?)
}
