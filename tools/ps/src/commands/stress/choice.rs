//! Which programs take part. For each role a flag comes first, then the problem's folder, and then
//! testcase-ac.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::println;
use anyhow::{bail, Result};
use judge::compilers::Compilers;
use judge::helper::Helper;
use judge::languages::{self, Language, ProgramFile, Programs};
use judge::languages::{GENERATORS, REFERENCES, SINGLE_GENERATORS, VALIDATORS};
use judge::metadata::Metadata;
use judge::samples::{self, Sample};
use judge::settings::Settings;

use super::args::Args;
use crate::collection::{Entry, NAME};
use crate::names;
use crate::paths::shown;
use crate::problem::Problem;

const HELPER_TIME: Duration = Duration::from_secs(10);

/// What a program is for, and how it is found.
#[derive(Clone, Copy)]
struct Role {
    name: &'static str,
    starts: &'static [&'static str],
    /// The flag that names such a program, if there is one.
    flag: Option<&'static str>,
}

const GENERATOR: Role = Role {
    name: "generator",
    starts: GENERATORS,
    flag: Some("--gen"),
};
const SINGLE: Role = Role {
    name: "generator",
    starts: SINGLE_GENERATORS,
    flag: None,
};
const REFERENCE: Role = Role {
    name: "reference",
    starts: REFERENCES,
    flag: Some("--ref"),
};
const VALIDATOR: Role = Role {
    name: "validator",
    starts: VALIDATORS,
    flag: None,
};

#[derive(Clone)]
pub struct Chosen {
    role: &'static str,
    /// Its name is the whole command, if a flag has given that.
    pub file: ProgramFile,
    /// Whether it is the collection's, and so not believed without a second opinion.
    pub is_strangers: bool,
}

impl Chosen {
    pub fn build(&self, compilers: &Compilers<'_>) -> Result<Helper> {
        let mut role = self.role.to_owned();
        if self.is_strangers {
            role = format!("{NAME} {role}");
        }
        let mut helper = compilers.helper_from(&role, &self.file)?;
        helper.launch.limits.processor = HELPER_TIME;
        helper.launch.limits.clock = HELPER_TIME;
        Ok(helper)
    }
}

pub struct Choice {
    pub generators: Vec<Chosen>,
    /// Each of these prints one large input.
    pub singles: Vec<Chosen>,
    /// The first that passes the samples gives the answers. Only the collection has several.
    pub references: Vec<Chosen>,
    pub validator: Option<Chosen>,
    /// The collection's inputs that no program makes.
    pub stored_inputs: Vec<Sample>,
    pub has_no_input: bool,
    /// What to do about a generator or a reference that is missing.
    pub advice: Vec<String>,
}

struct Chooser<'a> {
    problem: &'a Problem,
    entry: Option<&'a Entry>,
}

impl Choice {
    pub fn new(
        args: &Args,
        problem: &Problem,
        entry: Option<&Entry>,
        settings: &Settings,
    ) -> Result<Choice> {
        let chooser = Chooser { problem, entry };
        let mut choice = Choice {
            generators: chooser.programs(GENERATOR, args.generator.as_ref())?,
            singles: chooser.programs(SINGLE, None)?,
            references: Vec::new(),
            validator: chooser.of_collection(VALIDATOR)?.into_iter().next(),
            stored_inputs: Vec::new(),
            has_no_input: false,
            advice: Vec::new(),
        };
        if settings.interactor.is_none() {
            choice.references = chooser.programs(REFERENCE, args.reference.as_ref())?;
        }
        if choice
            .references
            .iter()
            .any(|reference| !reference.is_strangers)
        {
            choice.references.truncate(1);
        }
        if choice
            .generators
            .iter()
            .all(|generator| generator.is_strangers)
        {
            choice.has_no_input = chooser.has_no_input()?;
            choice.stored_inputs = chooser.stored_inputs()?;
        }
        if choice.has_no_input {
            choice.generators.clear();
            choice.singles.clear();
            choice.stored_inputs.clear();
        } else if choice.generators.is_empty() {
            let what =
                "gen.py, gen.cpp, gen.c or gen.rs, which prints an input for a seed and a size";
            choice.advice.push(chooser.advice_on(GENERATOR, what)?);
        }
        if choice.references.is_empty() && settings.interactor.is_none() {
            let what = "a slow but sure ref.py, ref.cpp, ref.c or ref.rs";
            choice.advice.push(chooser.advice_on(REFERENCE, what)?);
        }
        if !choice.has_inputs() {
            bail!("{}", choice.advice.join("\n"));
        }
        Ok(choice)
    }

    fn has_inputs(&self) -> bool {
        let has_programs = !self.generators.is_empty() || !self.singles.is_empty();
        has_programs || self.has_no_input || !self.stored_inputs.is_empty()
    }

    /// One line on which programs are used, and from where. `own` are the solver's settings, and
    /// `filled` those with the collection's added.
    pub fn line(&self, own: &Settings, filled: &Settings) -> String {
        let mut solvers: Vec<String> = Vec::new();
        let mut strangers: Vec<String> = Vec::new();
        let programs = self.generators.iter().chain(&self.singles);
        for chosen in programs.chain(self.references.first()) {
            let list = if chosen.is_strangers {
                &mut strangers
            } else {
                &mut solvers
            };
            list.push(format!("the {} `{}`", chosen.role, chosen.file.name));
        }
        if let Some(checker) = &filled.checker {
            let list = if own.checker.is_some() {
                &mut solvers
            } else {
                &mut strangers
            };
            list.push(format!("the checker `{checker}`"));
        }
        if !self.stored_inputs.is_empty() {
            strangers.push("the stored inputs".to_owned());
        }
        if own.guesses() != filled.guesses() {
            strangers.push("the limits".to_owned());
        }
        let mut parts: Vec<String> = Vec::new();
        if !solvers.is_empty() {
            parts.push(format!("of your own {}", solvers.join(", ")));
        }
        if !strangers.is_empty() {
            parts.push(format!("from {NAME} {}", strangers.join(", ")));
        }
        if parts.is_empty() {
            return "using no helper".to_owned();
        }
        format!("using {}", parts.join("; "))
    }
}

impl Chooser<'_> {
    /// A program of the solver's in another language gets a note, or an error if there is no other.
    fn programs(&self, role: Role, from_flag: Option<&String>) -> Result<Vec<Chosen>> {
        if let Some(line) = from_flag {
            let file = ProgramFile {
                folder: env::current_dir()?,
                name: line.clone(),
            };
            return Ok(chosen(role, vec![file], false));
        }
        let own = languages::programs_in(&self.problem.folders(), role.starts)?;
        let mut programs = chosen(role, own.buildable, false);
        if programs.is_empty() {
            programs = self.of_collection(role)?;
        }
        for file in &own.in_other_languages {
            let advice = on_other_language(role, file);
            if programs.is_empty() && role.flag.is_some() {
                bail!("{advice}");
            }
            println!("note: {advice}");
        }
        Ok(programs)
    }

    fn of_collection(&self, role: Role) -> Result<Vec<Chosen>> {
        let mut files = self.files_of_collection(role)?.buildable;
        // The first reference runs on every input, and Python is slow to start.
        files.sort_by_key(|file| Language::of(file.name.as_ref()) == Some(Language::Python));
        Ok(chosen(role, files, true))
    }

    fn files_of_collection(&self, role: Role) -> Result<Programs> {
        languages::programs_in(&self.folder_of_collection(), role.starts)
    }

    /// The list is empty before a fetch.
    fn folder_of_collection(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.entry.map(|entry| entry.folder().to_owned()))
    }

    fn has_no_input(&self) -> Result<bool> {
        for folder in [self.problem.folders(), self.folder_of_collection()].concat() {
            if Metadata::load(&folder)?.output_only {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn stored_inputs(&self) -> Result<Vec<Sample>> {
        let mut inputs = samples::list_all(&self.folder_of_collection())?;
        inputs.retain(|sample| sample.input_path.exists());
        Ok(inputs)
    }

    /// `what` is the file to write.
    fn advice_on(&self, role: Role, what: &str) -> Result<String> {
        let in_other_languages = self.files_of_collection(role)?.in_other_languages;
        let reason = match (self.problem.number, self.entry, in_other_languages.first()) {
            (None, ..) => String::new(),
            (_, None, _) => format!(
                " `{} fetch` gets one for most problems from {NAME}.",
                names::command()
            ),
            (Some(number), Some(entry), _) if !entry.has_problem() => {
                format!(" {NAME} does not have {number}.")
            }
            (_, _, Some(file)) => format!(
                " {NAME} has only {}, in a language that we cannot run.",
                file.name
            ),
            (_, _, None) => format!(" {NAME} has none for this problem."),
        };
        Ok(format!(
            "no {}.{reason} To write one, create in {} {what}, or use {}",
            role.name,
            shown(&self.problem.samples_folder),
            role.flag.unwrap_or_default()
        ))
    }
}

fn chosen(role: Role, files: Vec<ProgramFile>, is_strangers: bool) -> Vec<Chosen> {
    let chosen = |file: ProgramFile| Chosen {
        role: role.name,
        file,
        is_strangers,
    };
    files.into_iter().map(chosen).collect()
}

fn on_other_language(role: Role, file: &ProgramFile) -> String {
    let name = &file.name;
    let Some(flag) = role.flag else {
        return format!("we do not build {name}, so it is not run");
    };
    let command = languages::command_for_other(Path::new(&shown(&file.path()))).unwrap_or_default();
    format!("we do not build {name}; give a command for it, such as {flag} \"{command}\"")
}
