//! Makes inputs with the generators.

use std::path::PathBuf;

use anstream::println;
use anyhow::{bail, ensure, Result};
use judge::helper::Helper;
use judge::samples::Sample;
use judge::text;

use super::args::{Args, Round};
use super::choice::Chosen;

/// A generator that prints one input in so many rounds ignores its seed.
const ROUNDS_TO_VARY: u64 = 50;

pub struct Input {
    /// As in "seed 3, size 1".
    pub title: String,
    pub text: Vec<u8>,
    /// Whether it is the collection's, and so may be illegal.
    pub is_strangers: bool,
    /// Where its answer may be.
    pub answer_file: Option<PathBuf>,
}

impl Input {
    /// The only input of a problem that has none.
    pub fn empty() -> Input {
        Input {
            title: "the empty input".to_owned(),
            text: Vec::new(),
            is_strangers: false,
            answer_file: None,
        }
    }

    pub fn stored(sample: &Sample) -> Result<Input> {
        Ok(Input {
            title: sample.name.clone(),
            text: text::read(&sample.input_path)?,
            is_strangers: true,
            answer_file: Some(sample.answer_path.clone()),
        })
    }

    /// `helper` is the built `single`.
    pub fn of_single(single: &Chosen, helper: &Helper) -> Result<Input> {
        let name = &single.file.name;
        Ok(Input {
            title: name.clone(),
            text: generate(helper, &[], "its only run")?,
            is_strangers: single.is_strangers,
            answer_file: Some(single.file.folder.join(format!("{name}.out"))),
        })
    }
}

pub struct Generators {
    helpers: Vec<Helper>,
    pub are_strangers: bool,
}

impl Generators {
    /// `built` has what came of building each of `chosen`. Of the collection's, one is enough.
    pub fn new(chosen: &[Chosen], built: Vec<Result<Helper>>, args: &Args) -> Result<Generators> {
        let are_strangers = chosen.iter().any(|generator| generator.is_strangers);
        let may_fail = are_strangers && built.iter().any(Result::is_ok);
        let mut helpers: Vec<Helper> = Vec::new();
        for helper in built {
            match helper {
                Ok(helper) => helpers.push(helper),
                Err(error) if may_fail => println!("note: {error}"),
                Err(error) => return Err(error),
            }
        }
        let generators = Generators {
            helpers,
            are_strangers,
        };
        if !are_strangers && !generators.is_empty() {
            generators.ensure_variety(args)?;
        }
        Ok(generators)
    }

    pub fn is_empty(&self) -> bool {
        self.helpers.is_empty()
    }

    /// The generators take turns, by the seed.
    pub fn input(&self, round: Round) -> Result<Input> {
        let turn = round.seed.wrapping_sub(1) as usize % self.helpers.len();
        self.input_from(&self.helpers[turn], round)
    }

    /// The collection's generators get no size, since some take a second argument for something else.
    fn input_from(&self, generator: &Helper, round: Round) -> Result<Input> {
        let mut title = format!("seed {}", round.seed);
        let mut arguments = vec![round.seed];
        if !self.are_strangers {
            title += &format!(", size {}", round.size);
            arguments.push(round.size);
        }
        Ok(Input {
            text: generate(generator, &arguments, &title)?,
            title,
            is_strangers: self.are_strangers,
            answer_file: None,
        })
    }

    fn ensure_variety(&self, args: &Args) -> Result<()> {
        let round = |run: u64| Round {
            seed: u64::from(args.seed) + run,
            size: u64::from(args.max_size).min(1 + run),
        };
        let mut first_inputs: Vec<Vec<u8>> = Vec::new();
        for generator in &self.helpers {
            first_inputs.push(self.input_from(generator, round(0))?.text);
        }
        for run in 1..ROUNDS_TO_VARY {
            for (generator, first_input) in self.helpers.iter().zip(&first_inputs) {
                if self.input_from(generator, round(run))?.text != *first_input {
                    return Ok(());
                }
            }
        }
        let names = Vec::from_iter(self.helpers.iter().map(|generator| generator.name.as_str()));
        bail!(
            "{} printed the same input for every seed. The seed and the size are its last two arguments",
            names.join(" and ")
        )
    }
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
