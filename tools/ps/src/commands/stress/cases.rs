//! Makes cases with the generators and the reference.

use std::path::Path;
use std::time::Duration;
use std::{env, fmt};

use anstream::println;
use anyhow::{bail, ensure, Context, Result};
use judge::diff::excerpt;
use judge::helper::{Compilers, Helper, Language};
use judge::runner;
use judge::samples::{visible_entries, Case};
use judge::settings::Settings;
use judge::text;

use crate::workspace::shown;

const HELPER_TIME: Duration = Duration::from_secs(10);
/// How a reference's name starts, the likeliest first.
const REFERENCES: [&str; 4] = ["ref", "slow", "correct", "brute"];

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
    reference: Option<Helper>,
}

impl Cases {
    /// Without a `generator`, it takes the programs in the problem's folder.
    pub fn new(
        compilers: &Compilers<'_>,
        settings: &Settings,
        generator: Option<&str>,
        reference: Option<&str>,
    ) -> Result<Self> {
        let (folder, here) = (&*settings.folder, &*env::current_dir()?);
        let programs = visible_entries(folder)?;
        let starting_with = |start: &'static str| {
            let is_it = move |name: &&String| {
                name.to_lowercase().starts_with(start) && Language::of(Path::new(name)).is_some()
            };
            programs
                .iter()
                .filter(is_it)
                .map(|name| (name.as_str(), folder))
        };
        let mut reference = reference.map(|line| (line, here));
        let mut generators = Vec::from_iter(generator.map(|line| (line, here)));
        if generator.is_none() {
            generators.extend(starting_with("gen"));
            reference = reference.or(REFERENCES.into_iter().flat_map(starting_with).next());
        }
        ensure!(
            !generators.is_empty(),
            "no generator. In {}, create gen.py, gen.cpp, gen.c or gen.rs, which prints an input for \
             a seed and a size, and beside it a slow but sure ref.py, ref.cpp, ref.c or ref.rs. Or use --gen and --ref",
            shown(folder)
        );
        let prepare = |role: &str, (line, folder): (&str, &Path)| -> Result<Helper> {
            let mut helper = compilers.helper(role, line, folder)?;
            (helper.launch.limits.processor, helper.launch.limits.clock) =
                (HELPER_TIME, HELPER_TIME);
            if generator.is_none() {
                println!("using {}", helper.name);
            }
            Ok(helper)
        };
        if generator.is_none() && reference.is_none() && settings.interactor.is_none() {
            println!("no reference such as ref.py, so only panics and time-outs are looked for");
        }
        let reference = reference.filter(|_| settings.interactor.is_none());
        Ok(Cases {
            generators: generators
                .into_iter()
                .map(|found| prepare("generator", found))
                .collect::<Result<_>>()?,
            reference: reference
                .map(|found| prepare("reference", found))
                .transpose()?,
        })
    }

    pub fn have_answers(&self) -> bool {
        self.reference.is_some()
    }

    /// The generators take turns, by the seed. `None` if the input has `longest` bytes or more.
    pub fn make(&self, round: Round, longest: usize) -> Result<Option<Case>> {
        let output_of = |helper: &Helper, arguments: &[u64], input: &[u8]| -> Result<Vec<u8>> {
            let (failed, mut launch) = (
                format!("{} failed on {round}", helper.name),
                helper.launch.clone(),
            );
            launch
                .words
                .extend(arguments.iter().map(|number| number.to_string().into()));
            let run = runner::run(&launch, input).context(failed.clone())?;
            let reason = match run.failure {
                Some(failure) => failure.to_string(),
                None if run.stdout.is_empty() && input.is_empty() => "printed nothing".to_owned(),
                None => return Ok(text::normalize(&run.stdout)),
            };
            let stderr = excerpt("stderr", &run.stderr);
            let stderr = helper
                .built
                .as_ref()
                .map_or(stderr.clone(), |built| built.explain(&stderr));
            bail!("{failed}: it {reason}\n{}{stderr}", excerpt("input", input))
        };
        let turn = round.seed.wrapping_sub(1) as usize % self.generators.len();
        let input = output_of(&self.generators[turn], &[round.seed, round.size], b"")?;
        if input.len() >= longest {
            return Ok(None);
        }
        let answer = self
            .reference
            .as_ref()
            .map(|reference| output_of(reference, &[], &input))
            .transpose()?;
        Ok(Some(Case { input, answer }))
    }
}
