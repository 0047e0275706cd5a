//! The folder that holds a solution's samples: rules 10 to 14 of `mod.rs`.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use judge::folder::visible_entries;
use judge::number;

use super::solution::Solution;
use crate::numbered;
use crate::paths::{file_stem, git_root, shown};
use crate::programs::{self, SAMPLES};

pub struct Found {
    pub folder: PathBuf,
    /// A variant's own folders beside that one.
    pub more_folders: Vec<PathBuf>,
    /// Folders that have the file's name and do not fit.
    pub passed_over: Vec<PathBuf>,
}

/// `number` is the solution's own, or the one from `--problem`.
pub fn find(solution: &Solution, number: Option<u32>) -> Result<Found> {
    let search = Search {
        solution,
        number,
        // With another problem's number, the file's names say nothing about the samples.
        uses_own_names: number == solution.own_number(),
    };
    let holders = search.holders();
    let mut fitting: Vec<PathBuf> = Vec::new();
    let mut more_folders: Vec<PathBuf> = Vec::new();
    for holder in &holders {
        let of_problem = search.fitting_in(holder);
        let mut of_variant = search.of_variant_in(holder).into_iter();
        if of_problem.is_empty() {
            fitting.extend(of_variant.next());
        }
        fitting.extend(of_problem);
        more_folders.extend(of_variant);
    }

    // Rule 13.
    let number_has_folder = number.is_some() && !fitting.is_empty();
    let mut passed_over: Vec<PathBuf> = Vec::new();
    for holder in &holders {
        let Some(folder) = search.named_as_the_file(holder) else {
            continue;
        };
        if fitting.contains(&folder) || more_folders.contains(&folder) {
            continue;
        }
        if number_has_folder || search.has_namesake_in(holder) {
            passed_over.push(folder);
        } else {
            fitting.push(folder);
        }
    }

    // Rule 14.
    if fitting.len() > 1 {
        let folders = Vec::from_iter(fitting.iter().map(|folder| shown(folder)));
        bail!(
            "each of these folders holds samples of {}. Move their files into one, and remove the rest:\n{}",
            shown(&solution.source),
            folders.join("\n")
        );
    }
    let folder = fitting.pop().unwrap_or_else(|| search.new_folder(&holders));
    Ok(Found {
        folder,
        more_folders,
        passed_over,
    })
}

/// A "holder" is a folder that has, or may get, a `samples` folder.
struct Search<'a> {
    solution: &'a Solution,
    number: Option<u32>,
    uses_own_names: bool,
}

impl Search<'_> {
    /// The folders from the file upwards, the nearest first.
    fn holders(&self) -> Vec<PathBuf> {
        if let Some(examples) = self.examples_with_samples() {
            return vec![examples];
        }
        let mut holders: Vec<PathBuf> = Vec::new();
        let top = git_root(&self.solution.workspace.root);
        for folder in self.solution.source.ancestors().skip(1) {
            holders.push(folder.to_owned());
            // `cargo new p1000` makes a repository of one problem, whose samples may be above it.
            if Some(folder) == top && numbered::of_folder(folder).is_none() {
                break;
            }
        }
        holders
    }

    /// An example keeps its samples apart from those of a solution with the same name.
    fn examples_with_samples(&self) -> Option<PathBuf> {
        let examples = self.solution.workspace.package_folder()?.join("examples");
        if self.solution.target.as_ref()?.is_example && examples.join(SAMPLES).is_dir() {
            return Some(examples);
        }
        None
    }

    /// Rules 10 to 12: the folders that exist, other than a variant's.
    fn fitting_in(&self, holder: &Path) -> Vec<PathBuf> {
        let mut names: Vec<String> = Vec::new();
        if let Some(number) = self.number {
            names.extend(number::usual_names(number));
        }
        if self.names_of_variant().is_empty() {
            names.extend(self.own_name_in(holder));
        }
        names.sort();
        names.dedup();
        existing_in(holder, &names)
    }

    fn of_variant_in(&self, holder: &Path) -> Vec<PathBuf> {
        existing_in(holder, &self.names_of_variant())
    }

    fn names_of_variant(&self) -> Vec<String> {
        let stem = file_stem(&self.solution.source);
        let name = self.solution.target_name().unwrap_or(&stem);
        if number::in_program_name(name) != self.number {
            return Vec::new();
        }
        number::names_of_variant(name)
    }

    /// Rules 11 and 12.
    fn own_name_in(&self, holder: &Path) -> Option<String> {
        if !self.uses_own_names {
            return None;
        }
        let package = self.solution.workspace.package_folder();
        let is_in_package = package.is_some_and(|package| holder.starts_with(package));
        match (self.solution.target_name(), self.number) {
            (Some(name), _) if is_in_package => Some(name.to_owned()),
            (_, None) => Some(self.name_from_path(holder)),
            (_, Some(_)) => None,
        }
    }

    /// Rule 12.
    fn name_from_path(&self, holder: &Path) -> String {
        let name = dotted_path(&self.solution.source, holder);
        // Beside `src/bin/a.rs`, a loose `a.rs` needs another name.
        if self.solution.workspace.binary_named(&name).is_some() {
            return format!("{name}.rs");
        }
        name
    }

    /// The folder of rule 13, if it exists.
    fn named_as_the_file(&self, holder: &Path) -> Option<PathBuf> {
        let stem = file_stem(&self.solution.source);
        // Every package has a `main.rs`, so that name says less than a number or a binary's name.
        let has_better_name =
            self.number.is_some() || self.solution.name_in_root_package().is_some();
        let says_nothing = stem == "main" && has_better_name;
        if !self.uses_own_names || says_nothing {
            return None;
        }
        let folder = holder.join(SAMPLES).join(stem);
        folder.is_dir().then_some(folder)
    }

    /// Whether the folder with the file's bare name may be another program's.
    fn has_namesake_in(&self, holder: &Path) -> bool {
        let source = &self.solution.source;
        let stem = file_stem(source);
        let binary = self.solution.workspace.binary_named(&stem);
        if binary.is_some_and(|binary| binary.src_path != *source) {
            return true;
        }
        programs::rust_files(holder, &[]).any(|file| {
            let has_name = file_stem(&file) == stem || dotted_path(&file, holder) == stem;
            has_name && file != *source && programs::has_main(&file)
        })
    }

    fn new_folder(&self, holders: &[PathBuf]) -> PathBuf {
        let holder = self.holder_of_new_folder(holders);
        // `cargo test` finds a binary's samples by the binary's name, or by the number in it.
        let goes_by_name = self.uses_own_names && self.names_of_variant().is_empty();
        let name = match (self.solution.name_in_root_package(), self.number) {
            (Some(name), _) if goes_by_name => name.to_owned(),
            (_, Some(number)) => format!("p{number}"),
            (_, None) => self.name_from_path(&holder),
        };
        holder.join(SAMPLES).join(name)
    }

    fn holder_of_new_folder(&self, holders: &[PathBuf]) -> PathBuf {
        if let Some(examples) = self.examples_with_samples() {
            return examples;
        }
        let workspace = &self.solution.workspace;
        let root = &workspace.root;
        if workspace.package.is_some() || git_root(root).is_some() {
            return root.clone();
        }
        // Without git or Cargo, only other problems' samples show where the solver's folder starts.
        let in_use = holders.iter().find(|holder| has_problems(holder));
        in_use.unwrap_or(root).clone()
    }
}

fn existing_in(holder: &Path, names: &[String]) -> Vec<PathBuf> {
    let folders = names.iter().map(|name| holder.join(SAMPLES).join(name));
    folders.filter(|folder| folder.is_dir()).collect()
}

/// `abc300.a` for `abc300/a.rs`. Other dots are escaped, so that two paths never get one name.
fn dotted_path(file: &Path, holder: &Path) -> String {
    let path = file.strip_prefix(holder).unwrap_or(file);
    let mut parts: Vec<String> = Vec::new();
    for part in path.with_extension("").iter() {
        let part = part.to_string_lossy();
        parts.push(part.replace('%', "%25").replace('.', "%2E"));
    }
    parts.join(".")
}

fn has_problems(holder: &Path) -> bool {
    let names = visible_entries(&holder.join(SAMPLES)).unwrap_or_default();
    let is_a_problems = |name: &String| name.strip_prefix('p').and_then(number::parse).is_some();
    names.iter().any(is_a_problems)
}
