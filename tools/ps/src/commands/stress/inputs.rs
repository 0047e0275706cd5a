//! Offers all inputs, in the order in which they are tried.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use judge::metadata::Metadata;
use judge::samples::{self, Sample};
use judge::text;

use super::args::{Args, Round};
use super::backwards::Maker;
use super::candidate::Origin;
use super::generators::{large_input, Team};
use super::helpers::Helpers;
use super::input::{Input, Kind};

/// The validator learns from at most so many legal inputs, of at most so many bytes.
const MOST_EXAMPLES: usize = 30;
const MOST_BYTES_OF_EXAMPLE: usize = 4000;
/// The sizes of the random inputs that a validator makes go round from 2 up to this.
const LARGEST_RANDOM_CAP: u64 = 12;

pub struct Inputs<'a> {
    helpers: &'a Helpers<'a>,
    args: &'a Args,
    wants_large: AtomicBool,
}

impl<'a> Inputs<'a> {
    pub fn new(helpers: &'a Helpers<'a>, args: &'a Args) -> Inputs<'a> {
        Inputs {
            helpers,
            args,
            wants_large: AtomicBool::new(true),
        }
    }

    /// After a failure only shorter inputs are of use.
    pub fn leave_out_large_ones(&self) {
        self.wants_large.store(false, Ordering::Relaxed);
    }

    /// Gives each input to `offer`, until that returns `None`.
    pub fn offer_all(
        &self,
        files: Vec<Input<'a>>,
        offer: impl Fn(Input<'a>) -> Option<()>,
    ) -> Option<()> {
        let mut examples: Vec<Vec<u8>> = Vec::new();
        let mut offer_example = |input: Input<'a>| {
            let is_short = input.kind != Kind::Found && input.text.len() <= MOST_BYTES_OF_EXAMPLE;
            if is_short && examples.len() < MOST_EXAMPLES {
                examples.push([&text::trimmed(&input.text), &b"\n"[..]].concat());
            }
            offer(input)
        };
        files.into_iter().try_for_each(&mut offer_example)?;

        // Each origin gets all the runs, so that a generator of the solver's takes none from the others.
        let generators = &self.helpers.generators;
        let by_origin = generators.chunk_by(|one, other| one.origin == other.origin);
        let mut teams = Vec::from_iter(by_origin.map(Team::new));
        for team in &mut teams {
            team.offer(self.args.early_rounds(), &mut offer_example)?;
        }

        let mut maker = self.maker(&examples);
        self.offer_large(&mut maker, &offer);
        for team in &mut teams {
            team.offer(self.args.later_rounds(team.origin()), &offer)?;
            team.blame_if_monotonous();
        }
        if teams.iter().all(|team| team.successes == 0) {
            offer_made_at_random(
                &mut maker?,
                self.args.later_rounds(Origin::Collection),
                &offer,
            )?;
        }
        Some(())
    }

    fn maker(&self, examples: &[Vec<u8>]) -> Option<Maker<'a>> {
        self.if_large_is_wanted()?;
        let backwards = self.helpers.backwards.as_ref()?;
        Maker::new(backwards, examples, self.args.seed, self.args.max_size)
    }

    /// The sizes grow, so that the first failure is a short one.
    fn offer_large(
        &self,
        maker: &mut Option<Maker<'a>>,
        offer: impl Fn(Input<'a>) -> Option<()>,
    ) -> Option<()> {
        let offer = |input: Input<'a>| offer(input).and(self.if_large_is_wanted());
        self.if_large_is_wanted()?;
        if let Some(maker) = maker {
            offer_made_at_random(maker, self.args.early_rounds(), offer)?;
            maker.grow(|made| offer(Input::made(made)))?;
        }
        self.helpers
            .singles
            .iter()
            .filter_map(large_input)
            .try_for_each(offer)?;
        maker
            .as_mut()?
            .reach_limits(|made| offer(Input::made(made)))
    }

    fn if_large_is_wanted(&self) -> Option<()> {
        self.wants_large.load(Ordering::Relaxed).then_some(())
    }

    /// The inputs that no program makes.
    pub fn files(&self, findings: Vec<Input<'a>>) -> Result<Vec<Input<'a>>> {
        let problem = self.helpers.problem;
        let of_collection = self.helpers.folders_of_collection();
        let mut inputs = read_all(problem.samples(&[])?, Kind::Sample, Origin::Solver)?;
        inputs.extend(findings);
        for folder in problem.folders().iter().chain(&of_collection) {
            if Metadata::load(folder)?.output_only {
                let title = "the empty input".to_owned();
                inputs.push(Input::new(Kind::Empty, title, Vec::new()));
                break;
            }
        }
        let stored = samples::list_all(&of_collection)?;
        inputs.extend(read_all(stored, Kind::Stored, Origin::Collection)?);
        Ok(inputs)
    }
}

fn offer_made_at_random<'a>(
    maker: &mut Maker<'_>,
    rounds: impl Iterator<Item = Round>,
    offer: impl Fn(Input<'a>) -> Option<()>,
) -> Option<()> {
    let caps = rounds.map(|round| 2 + round.seed % (LARGEST_RANDOM_CAP - 1));
    let mut made = caps.filter_map(|cap| maker.random(cap as i64));
    made.try_for_each(|made| offer(Input::made(made)))
}

fn read_all<'a>(samples: Vec<Sample>, kind: Kind, origin: Origin) -> Result<Vec<Input<'a>>> {
    let mut inputs: Vec<Input<'a>> = Vec::new();
    for sample in samples {
        if sample.input_path.exists() {
            let title = format!("{} {}", origin.title_of("sample"), sample.name);
            let input = Input::new(kind, title, text::read(&sample.input_path)?);
            inputs.push(input.with_answer_in(sample.answer_path, origin));
        }
    }
    Ok(inputs)
}
