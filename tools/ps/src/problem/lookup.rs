//! From what the solver typed to files: rules 1 to 4 of `mod.rs`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use judge::number;

use super::choice::Problem;
use super::samples_folder;
use super::solution::{Solution, Target};
use crate::manifests::Manifests;
use crate::paths::{self, file_stem, git_root, is_existing_rust_file, shown};
use crate::workspace::Workspace;
use crate::{names, numbered, programs};

/// Finds solutions from the current folder. It asks Cargo about each manifest only once, so it
/// serves one command.
pub struct Finder {
    /// The workspace round the current folder.
    pub here: Workspace,
    manifests: Manifests,
}

impl Finder {
    pub fn new() -> Result<Finder> {
        let manifests = Manifests::default();
        let here = Workspace::around(&paths::real(&env::current_dir()?)?, &manifests)?;
        Ok(Finder { here, manifests })
    }

    /// The folder in which names and numbers are looked for.
    pub fn top(&self) -> &Path {
        git_root(&self.here.root).unwrap_or(&self.here.root)
    }

    /// The only solution that `typed` may mean.
    pub fn one(&self, typed: &str) -> Result<Solution> {
        let mut fitting = self.at_least_one(typed)?;
        if fitting.len() > 1 {
            bail!("{}", which_of(typed, &fitting));
        }
        Ok(fitting.remove(0))
    }

    /// Like [`one`](Self::one), but several solutions may fit if they share their samples.
    pub fn one_folder(&self, typed: &str, given: Option<u32>) -> Result<Problem> {
        let fitting = self.at_least_one(typed)?;
        let first = self.problem(&fitting[0], given)?;
        for other in &fitting[1..] {
            if self.problem(other, given)?.samples_folder != first.samples_folder {
                bail!("{}", which_of(typed, &fitting));
            }
        }
        Ok(first)
    }

    fn at_least_one(&self, typed: &str) -> Result<Vec<Solution>> {
        let fitting = self.fitting(typed)?;
        if !fitting.is_empty() {
            return Ok(fitting);
        }
        let known = self.all()?.iter().map(|other| name(other, None)).collect();
        let nothing_near = format!(
            "no file in {} has a problem's number in its path. Name the file, and give its number with --problem",
            self.top().display()
        );
        let advice = names::nearest(typed, known).unwrap_or(nothing_near);
        bail!("no problem {typed:?}; {advice}")
    }

    /// Rules 1 to 4.
    pub fn fitting(&self, typed: &str) -> Result<Vec<Solution>> {
        if let Some(file) = self.by_path(typed)? {
            return Ok(vec![self.solution_at(&file)?]);
        }
        if let Some(file) = self.by_binary_name(typed) {
            return Ok(vec![self.solution_at(&file)?]);
        }
        let files = self.files();
        match names::typed_number(typed) {
            None => self.by_file_name(typed, files),
            Some(number) => self.by_number(number, files),
        }
    }

    fn by_path(&self, typed: &str) -> Result<Option<PathBuf>> {
        let path = Path::new(typed);
        if !is_existing_rust_file(path) {
            return Ok(None);
        }
        let file = paths::in_real_folder(path)?;
        // Cargo's spelling of the path wins, since a link may lead out of the package.
        if let Some(program) = self.here.program_at(&file) {
            return Ok(Some(program.src_path.clone().into()));
        }
        Ok(Some(file))
    }

    fn by_binary_name(&self, typed: &str) -> Option<PathBuf> {
        let named = |name: &str| self.here.binary_named(name);
        let usual = names::usual(typed);
        let spellings = [typed, &usual, &format!("p{typed}")];
        let mut binary = spellings.into_iter().find_map(named);
        if let Some(number) = names::typed_number(typed) {
            binary = binary.or(named(&number.to_string()));
        }
        Some(binary?.src_path.clone().into())
    }

    fn by_file_name(&self, name: &str, mut files: Vec<PathBuf>) -> Result<Vec<Solution>> {
        files.retain(|file| file_stem(file) == name);
        self.solutions_at(files)
    }

    fn by_number(&self, number: u32, mut files: Vec<PathBuf>) -> Result<Vec<Solution>> {
        // Asking Cargo about every file would be slow, so the path is looked at first.
        files.retain(|file| numbered::in_path(file) == Some(number));
        for binary in self.here.binaries() {
            if number::in_binary_name(&binary.name) == Some(number) {
                files.push(binary.src_path.clone().into());
            }
        }
        let mut solutions = self.solutions_at(files)?;
        solutions.retain(|solution| solution.own_number() == Some(number));
        Ok(solutions)
    }

    /// What `test` alone means: the current package's binaries, or else all programs with a number.
    pub fn all(&self) -> Result<Vec<Solution>> {
        let mut files = self.binary_files();
        if files.is_empty() {
            files = self.files();
            files.retain(|file| numbered::in_path(file).is_some() && programs::has_main(file));
        }
        let mut solutions: Vec<Solution> = Vec::new();
        for file in files {
            solutions.push(self.solution_at(&file)?);
        }
        solutions.sort_by_cached_key(|solution| (solution.own_number(), solution.source.clone()));
        Ok(solutions)
    }

    /// What `--problem` alone means: the current package's only binary, or else the only program.
    pub fn only_program(&self) -> Result<Option<Solution>> {
        let mut files = self.binary_files();
        if files.is_empty() {
            files = self.files();
            files.retain(|file| programs::has_main(file));
        }
        match &files[..] {
            [only] => Ok(Some(self.solution_at(only)?)),
            _ => Ok(None),
        }
    }

    /// The solutions that a samples folder with this name may belong to.
    pub fn named_like_folder(&self, name: &str) -> Result<Vec<Solution>> {
        // The folder of `abc300/a.rs` is called `abc300.a`.
        let file_name = name.rsplit('.').next().unwrap_or(name);
        let by_name = self.fitting(file_name)?;
        match number::in_name(name) {
            Some(number) if by_name.is_empty() => self.by_number(number, self.files()),
            _ => Ok(by_name),
        }
    }

    /// Whether a Rust file is a solution, and not a module or part of something else.
    pub fn is_solution(&self, file: &Path) -> bool {
        if self.here.program_at(file).is_some() {
            return true;
        }
        let is_ignored = self
            .here
            .ignored
            .iter()
            .any(|folder| file.starts_with(folder));
        !is_ignored && programs::has_main(file)
    }

    pub fn binary_files(&self) -> Vec<PathBuf> {
        let binaries = self.here.binaries();
        binaries
            .map(|binary| binary.src_path.clone().into())
            .collect()
    }

    /// The folders in which no solution is looked for.
    pub fn skipped_folders(&self) -> Vec<PathBuf> {
        let mut skipped = self.here.ignored.clone();
        skipped.push(self.here.target_folder.clone());
        skipped
    }

    fn files(&self) -> Vec<PathBuf> {
        programs::rust_files(self.top(), &self.skipped_folders()).collect()
    }

    /// Beside a program, the files without a `main` are its modules, and are left out.
    fn solutions_at(&self, mut files: Vec<PathBuf>) -> Result<Vec<Solution>> {
        files.sort();
        files.dedup();
        if files.iter().any(|file| programs::has_main(file)) {
            files.retain(|file| programs::has_main(file));
        }
        files.iter().map(|file| self.solution_at(file)).collect()
    }

    pub fn solution_at(&self, source: &Path) -> Result<Solution> {
        let mut workspace = Workspace::of_file(source, &self.manifests)?;
        // A file from elsewhere may use the crates of the package that the solver is in.
        if workspace.package.is_none() && !source.starts_with(self.top()) {
            workspace.package.clone_from(&self.here.package);
            workspace.target_folder.clone_from(&self.here.target_folder);
        }
        let target = workspace.program_at(source).map(|program| Target {
            name: program.name.clone(),
            is_example: program.is_example(),
        });
        Ok(Solution {
            source: source.to_owned(),
            workspace,
            target,
        })
    }

    /// `given` is the number from `--problem`.
    pub fn problem(&self, solution: &Solution, given: Option<u32>) -> Result<Problem> {
        let number = given.or(solution.own_number());
        let found = samples_folder::find(solution, number)?;
        let mut arguments = self.typed_as(solution);
        if let Some(given) = given {
            arguments += &format!(" --problem {given}");
        }
        Ok(Problem {
            solution: solution.clone(),
            name: name(solution, given),
            number,
            samples_folder: found.folder,
            more_folders: found.more_folders,
            arguments,
            passed_over: found.passed_over,
        })
    }

    /// The shortest word that means this solution and no other.
    pub fn typed_as(&self, solution: &Solution) -> String {
        let is_in_current_package =
            solution.workspace.package_folder() == self.here.package_folder();
        match &solution.target {
            Some(target) if is_in_current_package && !target.is_example => target.name.clone(),
            _ => judge::command::quoted(&shown(&solution.source)),
        }
    }
}

fn name(solution: &Solution, given: Option<u32>) -> String {
    if let Some(number) = given {
        return format!("p{number}");
    }
    if let Some(name) = solution.name_in_root_package() {
        return name.to_owned();
    }
    match solution.own_number() {
        Some(number) => format!("p{number}"),
        None => file_stem(&solution.source),
    }
}

fn which_of(typed: &str, solutions: &[Solution]) -> String {
    let files = Vec::from_iter(solutions.iter().map(|solution| shown(&solution.source)));
    format!(
        "{typed} may be any of these; name one by its path:\n{}",
        files.join("\n")
    )
}
