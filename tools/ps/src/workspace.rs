//! The workspace as Cargo sees it, and the problems in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use judge::cache;
use judge::samples::{self, Sample};

use crate::names;

#[derive(Clone)]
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

impl Problem {
    /// Those with these names, or all if none is given.
    pub fn samples(&self, names: &[String]) -> Result<Vec<Sample>> {
        let mut samples = samples::list(&self.samples_folder)?;
        let is_called = |sample: &Sample, name: &String| {
            sample.name == *name || sample.input_path.ends_with(name)
        };
        if let Some(name) = names
            .iter()
            .find(|name| !samples.iter().any(|sample| is_called(sample, name)))
        {
            let nearest = names::nearest(
                name,
                samples.into_iter().map(|sample| sample.name).collect(),
            );
            bail!(
                "{} has no sample {name:?}; the nearest are: {}",
                self.name,
                nearest.join(", ")
            );
        }
        samples
            .retain(|sample| names.is_empty() || names.iter().any(|name| is_called(sample, name)));
        Ok(samples)
    }
}

impl Workspace {
    /// The one around the current folder.
    pub fn find() -> Result<Workspace> {
        let metadata = output_of(
            &mut cargo(),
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
        output_of(cargo().current_dir(&self.root), arguments)
    }

    /// In the order of their numbers.
    pub fn problems(&self) -> Vec<Problem> {
        let binaries = self.package.targets.iter().filter(|target| target.is_bin());
        let mut problems: Vec<Problem> = binaries.map(|target| self.problem_of(target)).collect();
        problems.sort_by_key(|problem| (problem.name.len(), problem.name.clone()));
        problems
    }

    /// By its binary's name, its number, its address or its `.rs` file.
    pub fn problem(&self, typed: &str) -> Result<Problem> {
        if typed.ends_with(".rs") && Path::new(typed).is_file() {
            return Ok(self.program_at(Path::new(typed)));
        }
        let mut problems = self.problems();
        let exact = problems.iter().position(|problem| problem.name == typed);
        let wanted = names::usual(typed);
        let is_meant = |problem: &Problem| {
            names::usual(&problem.name) == wanted || problem.name == format!("p{typed}")
        };
        if let Some(index) = exact.or(problems.iter().position(is_meant)) {
            return Ok(problems.swap_remove(index));
        }
        let all = problems.into_iter().map(|problem| problem.name).collect();
        bail!(
            "no problem {typed:?}; the nearest are: {}",
            names::nearest(typed, all).join(", ")
        )
    }

    pub fn program_at(&self, path: &Path) -> Problem {
        let source = std::path::absolute(path).unwrap_or(path.to_owned());
        let real = source.canonicalize().unwrap_or_default();
        let is_it = |target: &&Target| {
            (target.is_bin() || target.is_example())
                && target
                    .src_path
                    .canonicalize()
                    .is_ok_and(|path| path == real)
        };
        if let Some(target) = self.package.targets.iter().find(is_it) {
            return self.problem_of(target);
        }
        let name = source
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Problem {
            samples_folder: self.samples_folder(&name),
            name,
            source,
        }
    }

    fn problem_of(&self, target: &Target) -> Problem {
        let name = &target.name;
        let samples_folder = match target.is_example() {
            true => self.root.join("examples").join("samples").join(name),
            false => self.samples_folder(name),
        };
        Problem {
            name: name.clone(),
            source: target.src_path.clone().into(),
            samples_folder,
        }
    }

    pub fn samples_folder(&self, name: &str) -> PathBuf {
        self.root.join("samples").join(name)
    }

    /// Where what is built from this file is kept.
    pub fn home_of(&self, source: &Path) -> PathBuf {
        let name = source.file_stem().unwrap_or_default().to_string_lossy();
        self.tool_folder()
            .join(format!("{name}-{:08x}", cache::hash(source) as u32))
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

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn output_of(cargo: &mut Command, arguments: &[&str]) -> Result<String> {
    cargo.arg("--color=never").args(arguments);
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
