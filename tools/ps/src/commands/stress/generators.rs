//! Runs the generators. One that fails is blamed, and its input is left out.

use std::collections::HashSet;

use anyhow::anyhow;
use judge::{cache, text};

use super::args::Round;
use super::candidate::{Candidate, Origin};
use super::input::{Input, Kind};

/// Generators are given up once they have failed so much more often than not.
const MOST_FAILURES: u32 = 50;
/// Generators that print one input in so many runs ignore the seed.
const RUNS_TO_VARY: u32 = 10;

pub fn large_input<'a>(single: &'a Candidate<'a>) -> Option<Input<'a>> {
    let name = &single.file.name;
    let text = generate(single, &[], "its only run")?;
    let mut input = Input::new(Kind::Large, name.clone(), text);
    input.maker = Some(single);
    Some(input.with_answer_in(
        single.file.folder.join(format!("{name}.out")),
        single.origin,
    ))
}

/// The generators of one origin, which take turns by the seed.
pub struct Team<'a> {
    generators: &'a [Candidate<'a>],
    /// The hash of each input so far.
    seen: HashSet<u64>,
    pub successes: u32,
    failures: u32,
}

impl<'a> Team<'a> {
    pub fn new(generators: &'a [Candidate<'a>]) -> Team<'a> {
        Team {
            generators,
            seen: HashSet::new(),
            successes: 0,
            failures: 0,
        }
    }

    pub fn origin(&self) -> Origin {
        self.generators[0].origin
    }

    pub fn inputs<'b>(
        &'b mut self,
        rounds: impl Iterator<Item = Round> + 'b,
    ) -> impl Iterator<Item = Input<'a>> + 'b {
        rounds.filter_map(|round| self.new_input(round))
    }

    /// An input that has been made before is left out.
    fn new_input(&mut self, round: Round) -> Option<Input<'a>> {
        if self.failures >= self.successes + MOST_FAILURES {
            return None;
        }
        let Some(input) = self.input(round) else {
            self.failures += 1;
            return None;
        };
        self.successes += 1;
        self.seen.insert(cache::hash(&input.text)).then_some(input)
    }

    fn input(&self, round: Round) -> Option<Input<'a>> {
        let generators = self.generators.iter();
        let usable = Vec::from_iter(generators.filter(|generator| generator.built().is_some()));
        let turn = (round.seed.wrapping_sub(1) as usize).checked_rem(usable.len())?;
        let generator = usable[turn];
        let mut occasion = format!("seed {}", round.seed);
        let mut arguments = vec![round.seed];
        // Some of the collection's generators take a second argument for something else.
        if generator.origin == Origin::Solver {
            occasion += &format!(", size {}", round.size);
            arguments.push(round.size);
        }
        let text = generate(generator, &arguments, &occasion)?;
        let title = format!("{}, {occasion}", generator.file.name);
        let mut input = Input::new(Kind::Random, title, text);
        input.maker = Some(generator);
        Some(input)
    }

    pub fn blame_if_monotonous(&self) {
        let first = &self.generators[0];
        if first.origin == Origin::Solver && self.seen.len() == 1 && self.successes >= RUNS_TO_VARY
        {
            first.blame(&anyhow!(
                "{} printed the same input for every seed. The seed and the size are its last two arguments",
                first.name()
            ));
        }
    }
}

fn generate(generator: &Candidate<'_>, arguments: &[u64], occasion: &str) -> Option<Vec<u8>> {
    let run = generator.run(arguments, b"", occasion)?;
    if let Some(error) = generator.failure_in(&run, b"", occasion) {
        generator.blame(&error);
        return None;
    }
    if run.stdout.is_empty() {
        let name = generator.name();
        generator.blame(&anyhow!("{name} failed on {occasion}: it printed nothing"));
        return None;
    }
    Some(text::normalize(&run.stdout))
}
