//! The flags of `stress`, and the seeds and sizes that they call for.

use std::time::{Duration, Instant};

use clap::value_parser;

use super::candidate::Origin;
use crate::commands::{Checks, Which};

const MOST_RUNS_PER_SIZE: u128 = 10;
const USUAL_MAX_SIZE: u32 = 100;
const USUAL_RUNS: u32 = 1000;
/// So many random inputs come before the large ones, since a short counterexample says more.
const EARLY_RUNS: u32 = 50;
/// Some generators of the collection print megabytes, and some solutions fill a table on every run.
const TIME_OF_LATER_RUNS: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub which: Which,
    /// Prints an input, given a seed and a size as its last two arguments: a command, or a .rs, .cpp, .c or .py file [default: gen* in the samples folder, and testcase-ac's]
    #[arg(long = "gen", value_name = "CMD")]
    pub generator: Option<String>,
    /// Prints the right answer for an input: a command or a file [default: ref*, slow*, correct* or brute* in the samples folder, and testcase-ac's]
    #[arg(long = "ref", value_name = "CMD")]
    pub reference: Option<String>,
    /// How many random inputs each origin's generators make. It also scales the hunt for hard inputs: 10000 takes minutes [default: 1000; of testcase-ac's, as many as take 2 s]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// The largest size, for your generators and for the inputs made from the validator [default: 100, and the validator's limits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub max_size: Option<u32>,
    /// The first seed; each run takes the next. It also starts the inputs made from the validator
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u32,
    /// Set aside the finding that still fails, and pass over what fails in the same way
    #[arg(long)]
    pub dismiss: bool,
    #[command(flatten)]
    pub checks: Checks,
}

impl Args {
    /// The flags that the next run needs to judge as this one has, each with a space before it.
    pub fn lasting_flags(&self) -> String {
        let max_size = self.max_size.map(|size| size.to_string());
        let mut flags = String::new();
        for (flag, value) in [
            ("--gen", &self.generator),
            ("--ref", &self.reference),
            ("--max-size", &max_size),
        ] {
            if let Some(value) = value {
                flags += &format!(" {flag} {}", judge::command::quoted(value));
            }
        }
        if !self.checks.are_wanted() {
            flags += " --no-checks";
        }
        flags
    }

    pub fn early_rounds(&self) -> impl Iterator<Item = Round> + '_ {
        (0..self.runs().min(EARLY_RUNS)).map(|run| self.round(run))
    }

    /// The solver's generators get all their rounds, since only the last have the largest size.
    pub fn later_rounds(&self, origin: Origin) -> impl Iterator<Item = Round> + '_ {
        let started = Instant::now();
        let is_timed = origin == Origin::Collection && self.runs.is_none();
        let rounds = (EARLY_RUNS..self.runs()).map(|run| self.round(run));
        rounds.take_while(move |_| !is_timed || started.elapsed() < TIME_OF_LATER_RUNS)
    }

    /// The share of a time that `--runs` asks for.
    pub fn scaled(&self, usual: Duration) -> Duration {
        usual * self.runs() / USUAL_RUNS
    }

    fn runs(&self) -> u32 {
        self.runs.unwrap_or(USUAL_RUNS)
    }

    /// The size grows with the square of the run, so that most inputs are small and the last one
    /// has the largest size. It also grows at least once every few runs.
    fn round(&self, run: u32) -> Round {
        let seed = u64::from(self.seed) + u64::from(run);
        let run = u128::from(run);
        let last_run = u128::from(self.runs() - 1);
        let most_growth = u128::from(self.max_size.unwrap_or(USUAL_MAX_SIZE) - 1);
        let mut growth = most_growth;
        if last_run > 0 {
            growth = most_growth * run * run / (last_run * last_run);
        }
        growth = growth.max(run / MOST_RUNS_PER_SIZE).min(most_growth);
        Round {
            seed,
            size: 1 + growth as u64,
        }
    }
}

/// What a generator is given for one run.
#[derive(Clone, Copy)]
pub struct Round {
    pub seed: u64,
    pub size: u64,
}
