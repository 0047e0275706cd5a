//! A solution's file, its number and its samples, and how the user's words find them.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use cargo_metadata::Target;
use judge::samples::{self, Sample};

use crate::workspace::{git_root, program_at, shown, Workspace};
use crate::{names, search};

pub struct Problem {
    /// As in `p9328`.
    pub name: String,
    pub number: Option<String>,
    pub source: PathBuf,
    pub samples_folder: PathBuf,
    /// The arguments that name it on the command line.
    pub arguments: String,
}

impl Workspace {
    /// The root package's binaries, or else all files with a number, in the order of their names.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::from_iter(
            self.binaries()
                .map(|target| self.problem_of(target.src_path.as_ref(), Some(target), None)),
        );
        if problems.is_empty() {
            let files = search::rust_files(self)
                .into_iter()
                .filter(|file| search::has_main(file));
            problems.extend(files.map(|file| self.problem_of(&file, None, None)));
            problems.retain(|problem| problem.number.is_some());
        }
        problems.sort_by_key(|problem| (problem.name.len(), problem.name.clone()));
        problems
    }

    /// The only one that `typed` may mean. `number` replaces its own.
    pub fn problem(&self, typed: &str, number: Option<&str>) -> Result<Problem> {
        let mut fitting = self.fitting(typed, number);
        if fitting.len() > 1 {
            let files = Vec::from_iter(fitting.iter().map(|problem| shown(&problem.source)));
            bail!(
                "{typed} may be any of these; name one by its path:\n{}",
                files.join("\n")
            );
        }
        let Some(problem) = fitting.pop() else {
            let all = self
                .problems()
                .into_iter()
                .map(|problem| problem.name)
                .collect();
            bail!(
                "no problem {typed:?}; the nearest are: {}",
                names::nearest(typed, all).join(", ")
            );
        };
        Ok(problem)
    }

    /// By the first of these that finds any: a path, a binary's name, a file's name, a number.
    pub fn fitting(&self, typed: &str, number: Option<&str>) -> Vec<Problem> {
        if typed.ends_with(".rs") && Path::new(typed).is_file() {
            return vec![self.problem_at(Path::new(typed), number)];
        }
        let wanted = names::usual(typed);
        let is_meant = |target: &&Target| {
            names::usual(&target.name) == wanted || target.name == format!("p{typed}")
        };
        let exact = self.binaries().find(|target| target.name == typed);
        if let Some(target) = exact.or(self.binaries().find(is_meant)) {
            return vec![self.problem_of(target.src_path.as_ref(), Some(target), number)];
        }
        let files = search::rust_files(self);
        let is_named =
            |file: &&PathBuf| wanted == typed && file.file_stem().is_some_and(|stem| stem == typed);
        let mut found = Vec::from_iter(files.iter().filter(is_named));
        let asked = names::number(&wanted).filter(|asked| wanted == format!("p{asked}"));
        if let (Some(asked), true) = (asked, found.is_empty()) {
            let top = self.top();
            found.extend(
                files
                    .iter()
                    .filter(|file| search::numbers(file, top).iter().any(|own| own == asked)),
            );
        }
        // The others are modules.
        if found.iter().any(|file| search::has_main(file)) {
            found.retain(|file| search::has_main(file));
        }
        let problem = |file: &PathBuf| {
            let own = self.problem_at(file, number);
            // Its name may hold two numbers.
            match asked.filter(|&asked| number.is_none() && own.number.as_deref() != Some(asked)) {
                Some(asked) => self.problem_at(file, Some(asked)),
                None => own,
            }
        };
        found.into_iter().map(problem).collect()
    }

    pub fn problem_at(&self, path: &Path, number: Option<&str>) -> Problem {
        let target = self
            .package
            .as_ref()
            .and_then(|package| program_at(package, path));
        // Without `..`, so that its folders say where it is.
        let folder = std::path::absolute(path)
            .ok()
            .and_then(|path| path.parent()?.canonicalize().ok());
        let source = folder
            .unwrap_or_default()
            .join(path.file_name().unwrap_or_default());
        self.problem_of(
            target.map_or(&source, |target| target.src_path.as_ref()),
            target,
            number,
        )
    }

    fn problem_of(&self, source: &Path, target: Option<&Target>, given: Option<&str>) -> Problem {
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let own_name = target.map_or(&*stem, |target| &target.name);
        let in_path = || search::numbers(source, self.top()).into_iter().next();
        let in_name = target.and_then(|target| names::number(&target.name));
        let number = given.or(in_name).map(str::to_owned).or_else(in_path);
        let usual = number.as_ref().map(|number| format!("p{number}"));
        let goes_by_own_name = given.is_none() && target.is_some();
        let name = usual
            .clone()
            .filter(|_| !goes_by_own_name)
            .unwrap_or(own_name.to_owned());

        let mut samples = self.root.join("examples").join("samples");
        if !target.is_some_and(Target::is_example) || !samples.is_dir() {
            samples = self.samples();
        }
        // Every package has a `main.rs`, so that name tells no problem from another.
        let own_folder = (given.is_none() && own_name != "main").then(|| own_name.to_owned());
        let mut folders = [own_folder, usual, number.clone()].into_iter().flatten();
        let existing = folders.find(|folder| samples.join(folder).is_dir());

        let mut arguments = match target.is_some_and(Target::is_bin) {
            true => own_name.to_owned(),
            false => shell_words::quote(&shown(source)).into_owned(),
        };
        arguments.extend(given.map(|number| format!(" --problem {number}")));
        Problem {
            samples_folder: samples.join(existing.as_ref().unwrap_or(&name)),
            source: source.to_owned(),
            name,
            number,
            arguments,
        }
    }

    fn binaries(&self) -> impl Iterator<Item = &Target> {
        let targets = self.package.iter().flat_map(|package| &package.targets);
        targets.filter(|target| target.is_bin())
    }

    /// The folders above this one say nothing about a problem.
    fn top(&self) -> &Path {
        git_root(&self.root).unwrap_or(&self.root)
    }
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
