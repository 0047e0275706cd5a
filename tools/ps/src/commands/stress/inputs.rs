//! Makes each kind of input. A generator that fails is blamed, and its input is left out.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{anyhow, Result};
use judge::metadata::Metadata;
use judge::samples::{self, Sample};
use judge::{cache, text};

use super::args::{Args, Round};
use super::backwards::{Made, Maker, Sizes};
use super::candidate::{Candidate, Origin};
use super::helpers::Helpers;
use crate::problem::Problem;

/// The validator learns from at most so many legal inputs, of at most so many bytes.
const MOST_EXAMPLES: usize = 30;
const MOST_BYTES_OF_EXAMPLE: usize = 4000;
/// The sizes of the random inputs that a validator makes go round from 2 up to this.
const LARGEST_RANDOM_CAP: u64 = 12;
/// Generators are given up once they have failed so much more often than not.
const MOST_FAILURES: u32 = 50;
/// Generators that print one input in so many runs ignore the seed.
const RUNS_TO_VARY: u32 = 10;

/// The ledger has a row for each, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Sample,
    /// The last counterexample that did not become a sample.
    Kept,
    /// The only input of a problem that has none.
    Empty,
    /// A file of the collection.
    Stored,
    Random,
    /// What a `singlegen*` prints.
    Large,
    /// These two come from the validator, run backwards.
    Growing,
    Limits,
}

impl Kind {
    pub fn may_be_large(self) -> bool {
        !matches!(self, Kind::Sample | Kind::Empty | Kind::Random)
    }
}

pub struct Input<'a> {
    pub kind: Kind,
    /// As in "gen.py, seed 3, size 1".
    pub title: String,
    pub text: Vec<u8>,
    pub maker: Option<&'a Candidate<'a>>,
    /// These are known if the input comes from the validator.
    pub sizes: Option<Sizes>,
    /// The file with its answer, and whose that is.
    pub answer_file: Option<(PathBuf, Origin)>,
}

impl Input<'_> {
    fn new(kind: Kind, title: String, text: Vec<u8>) -> Self {
        Input {
            kind,
            title,
            text,
            maker: None,
            sizes: None,
            answer_file: None,
        }
    }

    fn made(made: Made) -> Self {
        let mut kind = Kind::Growing;
        if made.sizes.has_largest_cases() {
            kind = Kind::Limits;
        }
        let mut title = "a made input".to_owned();
        if !made.sizes.0.is_empty() {
            title += &format!(" ({})", made.sizes);
        }
        let mut input = Input::new(kind, title, made.text);
        input.sizes = Some(made.sizes);
        input
    }

    fn with_answer_in(mut self, file: PathBuf, origin: Origin) -> Self {
        self.answer_file = file.exists().then_some((file, origin));
        self
    }
}

/// Where a counterexample that is no sample is kept.
pub fn kept_file(problem: &Problem) -> PathBuf {
    let folder = problem.solution.workspace.tool_folder();
    folder.join(format!("{}-stress.in", problem.name))
}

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
            let is_short = input.kind != Kind::Kept && input.text.len() <= MOST_BYTES_OF_EXAMPLE;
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
    pub fn files(&self) -> Result<Vec<Input<'a>>> {
        let problem = self.helpers.problem;
        let of_collection = self.helpers.folders_of_collection();
        let mut inputs = read_all(problem.samples(&[])?, Kind::Sample, Origin::Solver)?;
        if let Ok(kept) = text::read_as_saved(&kept_file(problem)) {
            inputs.push(Input::new(Kind::Kept, "the last failure".to_owned(), kept));
        }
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

fn large_input<'a>(single: &'a Candidate<'a>) -> Option<Input<'a>> {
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
struct Team<'a> {
    generators: &'a [Candidate<'a>],
    /// The hash of each input so far.
    seen: HashSet<u64>,
    successes: u32,
    failures: u32,
}

impl<'a> Team<'a> {
    fn new(generators: &'a [Candidate<'a>]) -> Team<'a> {
        Team {
            generators,
            seen: HashSet::new(),
            successes: 0,
            failures: 0,
        }
    }

    fn origin(&self) -> Origin {
        self.generators[0].origin
    }

    fn offer(
        &mut self,
        rounds: impl Iterator<Item = Round>,
        offer: impl FnMut(Input<'a>) -> Option<()>,
    ) -> Option<()> {
        rounds
            .filter_map(|round| self.new_input(round))
            .try_for_each(offer)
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

    fn blame_if_monotonous(&self) {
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
