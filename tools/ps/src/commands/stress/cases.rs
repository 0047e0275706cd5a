//! Makes cases with the generators and the reference, once those have been tried.

use std::path::Path;
use std::time::Duration;
use std::{env, fmt};

use anstream::println;
use anyhow::{bail, ensure, Result};
use judge::helper::{self, Compilers, Helper};
use judge::judging::Judge;
use judge::reference::{self, Reference};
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

pub struct Cases {
    generators: Vec<Helper>,
    pub reference: Option<Reference>,
}

impl Cases {
    /// What no flag names is looked for in the problem's folder.
    pub fn new(compilers: &Compilers<'_>, judge: &Judge, args: &Args) -> Result<Cases> {
        let (folder, here) = (&*judge.settings.folder, &*env::current_dir()?);
        let prepare = |role: &str,
                       flag: &Option<String>,
                       starts: &[&str],
                       most: usize|
         -> Result<Vec<Helper>> {
            let (lines, folder) = match flag {
                Some(line) => (vec![line.clone()], here),
                None => (found_in(folder, starts)?, folder),
            };
            let prepare_one = |line: &String| {
                let mut helper = compilers.helper(role, line, folder)?;
                (helper.launch.limits.processor, helper.launch.limits.clock) =
                    (HELPER_TIME, HELPER_TIME);
                println!("using {}", helper.name);
                Ok(helper)
            };
            lines.iter().take(most).map(prepare_one).collect()
        };
        let generators = prepare("generator", &args.generator, &["gen"], usize::MAX)?;
        ensure!(
            !generators.is_empty(),
            "no generator. In {}, create gen.py, gen.cpp, gen.c or gen.rs, which prints an input for \
             a seed and a size, and beside it a slow but sure ref.py, ref.cpp, ref.c or ref.rs. Or use --gen and --ref",
            shown(folder)
        );
        ensure_variety(&generators, args)?;
        let reference = match judge.settings.interactor {
            Some(_) => None,
            None => prepare("reference", &args.reference, &reference::NAMES, 1)?.pop(),
        };
        let reference = reference
            .map(|helper| Reference::tried(helper, judge))
            .transpose()?;
        Ok(Cases {
            generators,
            reference,
        })
    }

    /// The generators take turns, by the seed. `None` if the input has `longest` bytes or more.
    pub fn make(&self, round: Round, longest: usize) -> Result<Option<Case>> {
        let turn = round.seed.wrapping_sub(1) as usize % self.generators.len();
        let input = generate(&self.generators[turn], round)?;
        if input.len() >= longest {
            return Ok(None);
        }
        let answer = self
            .reference
            .as_ref()
            .map(|reference| reference.0.output(&[], &input, &round.to_string()));
        Ok(Some(Case {
            input,
            answer: answer.transpose()?,
        }))
    }
}

/// The programs that we build. Any other is named with its flag, which is the first of `starts`.
fn found_in(folder: &Path, starts: &[&str]) -> Result<Vec<String>> {
    let (ours, others) = helper::named(folder, starts)?;
    let advice = |name: &String| {
        let command =
            helper::command_for_other(shown(&folder.join(name)).as_ref()).unwrap_or_default();
        format!(
            "we do not build {name}; give a command for it, such as --{} \"{command}\"",
            starts[0]
        )
    };
    let advice = Vec::from_iter(others.iter().map(advice));
    ensure!(
        advice.is_empty() || !ours.is_empty(),
        "{}",
        advice.join("\n")
    );
    advice.iter().for_each(|line| println!("note: {line}"));
    Ok(ours)
}

fn generate(generator: &Helper, round: Round) -> Result<Vec<u8>> {
    let input = generator.output(&[round.seed, round.size], b"", &round.to_string())?;
    ensure!(
        !input.is_empty(),
        "{} failed on {round}: it printed nothing",
        generator.name
    );
    Ok(text::normalize(&input))
}

fn ensure_variety(generators: &[Helper], args: &Args) -> Result<()> {
    let round = |run: u64| Round {
        seed: u64::from(args.seed) + run,
        size: u64::from(args.max_size).min(1 + run),
    };
    let firsts = generators
        .iter()
        .map(|generator| generate(generator, round(0)));
    let firsts: Vec<Vec<u8>> = firsts.collect::<Result<_>>()?;
    for run in 1..ROUNDS_TO_VARY {
        for (generator, first) in generators.iter().zip(&firsts) {
            if generate(generator, round(run))? != *first {
                return Ok(());
            }
        }
    }
    let names = Vec::from_iter(generators.iter().map(|generator| generator.name.as_str()));
    bail!("{} printed the same input for every seed. The seed and the size are its last two arguments", names.join(" and "))
}
