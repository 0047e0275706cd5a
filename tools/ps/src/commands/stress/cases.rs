//! Makes cases with the generators and the reference, once those have been tried.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt};

use anstream::println;
use anyhow::{bail, ensure, Result};
use judge::compilers::Compilers;
use judge::helper::Helper;
use judge::judging::Judge;
use judge::languages::{self, ProgramFile, GENERATORS, REFERENCES, SINGLE_GENERATORS};
use judge::reference::Reference;
use judge::runner::Failure;
use judge::samples::Case;
use judge::text;

use super::Args;
use crate::paths::shown;

const HELPER_TIME: Duration = Duration::from_secs(10);
/// A generator that prints one input in so many rounds ignores its seed.
const ROUNDS_TO_VARY: u64 = 50;

/// What a generator is given for one run.
#[derive(Clone, Copy)]
pub struct Round {
    pub seed: u64,
    pub size: u64,
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

/// A generator without arguments, which prints one large input.
pub struct Single {
    pub file: ProgramFile,
    helper: Helper,
}

pub struct Cases {
    pub singles: Vec<Single>,
    generators: Vec<Helper>,
    pub reference: Option<Reference>,
}

impl Cases {
    /// A helper that no flag names is looked for in the problem's folder.
    pub fn new(compilers: &Compilers<'_>, judge: &Judge, args: &Args) -> Result<Cases> {
        let folder = &judge.settings.folders;
        let singles = singles_in(folder, compilers)?;
        let mut generators: Vec<Helper> = Vec::new();
        if let Some(line) = &args.generator {
            generators.push(prepare(compilers, "generator", line, &env::current_dir()?)?);
        } else {
            for file in buildable_in(folder, GENERATORS, "--gen")? {
                generators.push(prepare(compilers, "generator", &file.name, &file.folder)?);
            }
        }
        ensure!(
            !generators.is_empty() || !singles.is_empty(),
            "no generator. In {}, create gen.py, gen.cpp, gen.c or gen.rs, which prints an input for \
             a seed and a size, and beside it a slow but sure ref.py, ref.cpp, ref.c or ref.rs. Or use --gen and --ref",
            shown(&folder[0])
        );
        if !generators.is_empty() {
            ensure_variety(&generators, args)?;
        }
        Ok(Cases {
            singles,
            generators,
            reference: find_reference(compilers, judge, args)?,
        })
    }

    pub fn has_generators(&self) -> bool {
        !self.generators.is_empty()
    }

    /// The generators take turns, by the seed.
    pub fn input(&self, round: Round) -> Result<Vec<u8>> {
        let turn = round.seed.wrapping_sub(1) as usize % self.generators.len();
        generate_round(&self.generators[turn], round)
    }

    /// Adds the reference's answer, if there is a reference.
    pub fn answered(&self, input: Vec<u8>, round: Round) -> Result<Case> {
        let mut answer = None;
        if let Some(reference) = &self.reference {
            answer = Some(reference.helper.output(&[], &input, &round.to_string())?);
        }
        Ok(Case { input, answer })
    }

    /// The answer is in the generator's `.out` file, or else comes from the reference.
    pub fn single(&self, single: &Single) -> Result<Case> {
        let input = generate(&single.helper, &[], "its only run")?;
        let answer_file = single.file.folder.join(format!("{}.out", single.file.name));
        let answer = if answer_file.exists() {
            Some(text::read_as_saved(&answer_file)?)
        } else {
            self.answer_if_in_time(&input, &single.file.name)?
        };
        Ok(Case { input, answer })
    }

    /// A slow reference is not at fault if it cannot answer the largest input.
    fn answer_if_in_time(&self, input: &[u8], file: &str) -> Result<Option<Vec<u8>>> {
        let Some(Reference { helper }) = &self.reference else {
            return Ok(None);
        };
        let run = helper.run(&[], input, file)?;
        if matches!(
            run.failure,
            Some(Failure::Processor(_) | Failure::Waiting(_))
        ) {
            println!(
                "note: {} is too slow for {file}, so that output is not compared",
                helper.name
            );
            return Ok(None);
        }
        Ok(Some(helper.output_of(run, input, file)?))
    }
}

fn prepare(compilers: &Compilers<'_>, role: &str, line: &str, folder: &Path) -> Result<Helper> {
    let mut helper = compilers.helper(role, line, folder)?;
    helper.launch.limits.processor = HELPER_TIME;
    helper.launch.limits.clock = HELPER_TIME;
    println!("using {}", helper.name);
    Ok(helper)
}

fn singles_in(folder: &[PathBuf], compilers: &Compilers<'_>) -> Result<Vec<Single>> {
    let programs = languages::programs_in(folder, SINGLE_GENERATORS)?;
    for file in programs.in_other_languages {
        println!("note: we do not build {}, so it is not run", file.name);
    }
    let mut singles: Vec<Single> = Vec::new();
    for file in programs.buildable {
        let helper = prepare(compilers, "generator", &file.name, &file.folder)?;
        singles.push(Single { file, helper });
    }
    Ok(singles)
}

fn find_reference(
    compilers: &Compilers<'_>,
    judge: &Judge,
    args: &Args,
) -> Result<Option<Reference>> {
    let folder = &judge.settings.folders;
    if judge.settings.interactor.is_some() {
        return Ok(None);
    }
    let helper = if let Some(line) = &args.reference {
        prepare(compilers, "reference", line, &env::current_dir()?)?
    } else if let Some(file) = buildable_in(folder, REFERENCES, "--ref")?.first() {
        prepare(compilers, "reference", &file.name, &file.folder)?
    } else {
        return Ok(None);
    };
    Ok(Some(Reference::tried(helper, judge)?))
}

/// A program in another language gets a note on `flag`, or an error if there is no other.
fn buildable_in(folder: &[PathBuf], starts: &[&str], flag: &str) -> Result<Vec<ProgramFile>> {
    let programs = languages::programs_in(folder, starts)?;
    let mut advice: Vec<String> = Vec::new();
    for file in &programs.in_other_languages {
        let path = shown(&file.path());
        let file = &file.name;
        let command = languages::command_for_other(path.as_ref()).unwrap_or_default();
        advice.push(format!(
            "we do not build {file}; give a command for it, such as {flag} \"{command}\""
        ));
    }
    if programs.buildable.is_empty() && !advice.is_empty() {
        bail!("{}", advice.join("\n"));
    }
    for line in advice {
        println!("note: {line}");
    }
    Ok(programs.buildable)
}

fn generate_round(generator: &Helper, round: Round) -> Result<Vec<u8>> {
    generate(generator, &[round.seed, round.size], &round.to_string())
}

fn generate(generator: &Helper, arguments: &[u64], occasion: &str) -> Result<Vec<u8>> {
    let input = generator.output(arguments, b"", occasion)?;
    ensure!(
        !input.is_empty(),
        "{} failed on {occasion}: it printed nothing",
        generator.name
    );
    Ok(text::normalize(&input))
}

fn ensure_variety(generators: &[Helper], args: &Args) -> Result<()> {
    let round = |run: u64| Round {
        seed: u64::from(args.seed) + run,
        size: u64::from(args.max_size).min(1 + run),
    };
    let mut first_inputs: Vec<Vec<u8>> = Vec::new();
    for generator in generators {
        first_inputs.push(generate_round(generator, round(0))?);
    }
    for run in 1..ROUNDS_TO_VARY {
        for (generator, first_input) in generators.iter().zip(&first_inputs) {
            if generate_round(generator, round(run))? != *first_input {
                return Ok(());
            }
        }
    }
    let names = Vec::from_iter(generators.iter().map(|generator| generator.name.as_str()));
    bail!(
        "{} printed the same input for every seed. The seed and the size are its last two arguments",
        names.join(" and ")
    )
}
