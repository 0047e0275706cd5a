//! Finds the programs that take part: those beside the samples, and then those of testcase-ac.
//! A flag takes the place of all others in its role.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{ensure, Result};
use judge::compilers::Compilers;
use judge::helper::Build;
use judge::languages::{self, Language, ProgramFile};
use judge::languages::{GENERATORS, REFERENCES, SINGLE_GENERATORS, VALIDATORS};
use judge::settings::Settings;
use judge::{cache, command};

use super::args::Args;
use super::backwards;
use super::candidate::{Candidate, Origin};
use crate::collection::Entry;
use crate::paths::shown;
use crate::problem::Problem;

/// What a program is for, and how it is found.
pub struct Role {
    pub name: &'static str,
    pub starts: &'static [&'static str],
    /// The flag that names such a program, if there is one.
    flag: Option<&'static str>,
    build: Build,
}

pub const GENERATOR: Role = Role {
    name: "generator",
    starts: GENERATORS,
    flag: Some("--gen"),
    build: Build::Plain,
};
const SINGLE: Role = Role {
    name: "generator",
    starts: SINGLE_GENERATORS,
    flag: None,
    build: Build::Plain,
};
pub const REFERENCE: Role = Role {
    name: "reference",
    starts: REFERENCES,
    flag: Some("--ref"),
    build: Build::StopsAtOverflow,
};
const VALIDATOR: Role = Role {
    name: "validator",
    starts: VALIDATORS,
    flag: None,
    build: Build::Plain,
};

/// In each list the solver's come first.
pub struct Helpers<'a> {
    pub problem: &'a Problem,
    /// `None` before a fetch.
    pub entry: Option<&'a Entry>,
    compilers: &'a Compilers<'a>,
    pub generators: Vec<Candidate<'a>>,
    /// Each of these prints one large input.
    pub singles: Vec<Candidate<'a>>,
    pub references: Vec<Candidate<'a>>,
    pub validators: Vec<Candidate<'a>>,
    /// The first validator on testlib, made to print inputs.
    pub backwards: Option<Candidate<'a>>,
    /// What to do about each program of the solver's in a language that we do not build.
    pub not_built: Vec<String>,
}

impl<'a> Helpers<'a> {
    pub fn find(
        args: &Args,
        problem: &'a Problem,
        entry: Option<&'a Entry>,
        settings: &Settings,
        compilers: &'a Compilers<'a>,
    ) -> Result<Helpers<'a>> {
        let mut helpers = Helpers {
            problem,
            entry,
            compilers,
            generators: Vec::new(),
            singles: Vec::new(),
            references: Vec::new(),
            validators: Vec::new(),
            backwards: None,
            not_built: Vec::new(),
        };
        helpers.generators = helpers.in_role(&GENERATOR, args.generator.as_deref())?;
        helpers.singles = helpers.in_role(&SINGLE, None)?;
        helpers.validators = helpers.in_role(&VALIDATOR, None)?;
        helpers.backwards = backwards::first_of(&helpers.validators, compilers)?;
        if settings.interactor.is_none() {
            helpers.references = helpers.in_role(&REFERENCE, args.reference.as_deref())?;
        }
        Ok(helpers)
    }

    /// The list is empty if there is no entry.
    pub fn folders_of_collection(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.entry.map(|entry| entry.folder().to_owned()))
    }

    pub fn all(&self) -> impl Iterator<Item = &Candidate<'a>> {
        let makers = self.generators.iter().chain(&self.singles);
        makers.chain(&self.references).chain(&self.validators)
    }

    /// This changes with the name or the content of any helper.
    pub fn fingerprint(&self) -> u64 {
        let mut contents: Vec<(String, Vec<u8>)> = Vec::new();
        for ProgramFile { folder, name } in self.all().map(|helper| &helper.file) {
            for word in command::split(name, folder).unwrap_or_default() {
                let content = fs::read(folder.join(&word)).unwrap_or_default();
                contents.push((word, content));
            }
        }
        cache::hash(contents)
    }

    /// The others are built once an input needs them.
    pub fn needed_first(&self) -> impl Iterator<Item = &Candidate<'a>> {
        let generators = self.generators.iter();
        generators
            .chain(
                self.references
                    .iter()
                    .find(|one| one.origin == Origin::Collection),
            )
            .chain(self.references.first())
            .chain(self.validators.first())
            .chain(&self.backwards)
    }

    fn in_role(&mut self, role: &Role, from_flag: Option<&str>) -> Result<Vec<Candidate<'a>>> {
        let compilers = self.compilers;
        let candidate = |origin: Origin, file: ProgramFile| {
            Candidate::new(role.name, origin, file, role.build.clone(), compilers)
        };
        if let Some(line) = from_flag {
            let file = ProgramFile {
                folder: env::current_dir()?,
                name: line.to_owned(),
            };
            return Ok(vec![candidate(Origin::Solver, file)]);
        }
        let own = languages::programs_in(&self.problem.folders(), role.starts)?;
        let mut others =
            languages::programs_in(&self.folders_of_collection(), role.starts)?.buildable;
        // The first reference runs on every input, and Python is slow to start.
        others.sort_by_key(|file| Language::of(file.name.as_ref()) == Some(Language::Python));

        let mut candidates: Vec<Candidate<'a>> = Vec::new();
        for file in own.buildable {
            candidates.push(candidate(Origin::Solver, file));
        }
        for file in others {
            candidates.push(candidate(Origin::Collection, file));
        }
        for file in &own.in_other_languages {
            let advice = on_other_language(role, file);
            ensure!(!candidates.is_empty() || role.flag.is_none(), "{advice}");
            self.not_built.push(advice);
        }
        Ok(candidates)
    }
}

fn on_other_language(role: &Role, file: &ProgramFile) -> String {
    let name = &file.name;
    let Some(flag) = role.flag else {
        return format!("we do not build {name}, so it is not run");
    };
    let command = languages::command_for_other(Path::new(&shown(&file.path()))).unwrap_or_default();
    let command = command::quoted(&command);
    format!("we do not build {name}; give a command for it, such as {flag} {command}")
}
