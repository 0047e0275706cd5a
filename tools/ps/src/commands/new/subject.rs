//! Decides which problem `new` is about, before anything is written.

use anyhow::{ensure, Context, Result};

use crate::names;
use crate::paths::is_existing_rust_file;
use crate::problem::{Finder, Problem, Solution, Target};

pub enum Subject {
    /// A solution that has to be created.
    New(Problem),
    /// A solution that exists, and only gains samples and settings.
    Existing(Problem),
}

/// What the command line and the page say about the problem.
pub struct Request<'a> {
    pub typed: Option<&'a str>,
    /// The number from `--problem`.
    pub given: Option<u32>,
    pub on_page: Option<u32>,
}

impl Subject {
    pub fn of(request: &Request<'_>, finder: &Finder) -> Result<Subject> {
        let subject = match request.typed {
            Some(typed) if is_existing_rust_file(typed.as_ref()) => {
                of_file(typed, request, finder)?
            }
            Some(typed) => of_name(&names::for_new(typed)?, request.given, finder)?,
            None => of_number(request, finder)?,
        };
        if let (Some(own), Some(on_page)) = (subject.problem().number, request.on_page) {
            ensure!(
                own == on_page,
                "this is the page of {on_page}, not of {own}; nothing changed"
            );
        }
        Ok(subject)
    }

    pub fn problem(&self) -> &Problem {
        match self {
            Subject::New(problem) => problem,
            Subject::Existing(problem) => problem,
        }
    }
}

/// A file without a number takes the page's, as if `--problem` had given it.
fn of_file(path: &str, request: &Request<'_>, finder: &Finder) -> Result<Subject> {
    let solution = finder.one(path)?;
    let mut given = request.given;
    if solution.own_number().is_none() {
        given = given.or(request.on_page);
    }
    Ok(Subject::Existing(finder.problem(&solution, given)?))
}

/// `--problem` alone means the only program, unless that has a number of its own.
fn of_number(request: &Request<'_>, finder: &Finder) -> Result<Subject> {
    if request.given.is_some() {
        match finder.only_program()? {
            Some(only) if only.own_number().is_none() => {
                return Ok(Subject::Existing(finder.problem(&only, request.given)?));
            }
            _ => {}
        }
    }
    let number = request.given.or(request.on_page).with_context(|| {
        let command = names::command();
        format!("the page shows no number; give it, as in `{command} new 2178 --paste`")
    })?;
    of_name(&format!("p{number}"), None, finder)
}

fn of_name(name: &str, given: Option<u32>, finder: &Finder) -> Result<Subject> {
    // Some file systems ignore letter case, so `P1000` would be the file of `p1000`.
    let mut binaries = finder.here.binaries();
    let namesake = binaries.find(|binary| binary.name.eq_ignore_ascii_case(name));
    let name = namesake.map_or(name, |binary| &binary.name);
    if !finder.fitting(name)?.is_empty() {
        return Ok(Subject::Existing(finder.one_folder(name, given)?));
    }

    let mut problem = finder.problem(&planned_solution(name, finder)?, given)?;
    if given.is_none() {
        problem.arguments = name.to_owned();
    }
    Ok(Subject::New(problem))
}

/// The solution as it will be once its file exists.
fn planned_solution(name: &str, finder: &Finder) -> Result<Solution> {
    let here = &finder.here;
    let file = format!("{name}.rs");
    if here.package_folder() != Some(&here.root) {
        return finder.solution_at(&here.root.join(file));
    }
    Ok(Solution {
        source: here.root.join("src").join("bin").join(file),
        workspace: here.clone(),
        target: Some(Target {
            name: name.to_owned(),
            is_example: false,
        }),
    })
}
