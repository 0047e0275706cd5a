//! `cargo ps stress`, as one pipeline:
//!
//! ```text
//! helpers → inputs → oracle (is it legal?) → trial → ledger → report, save
//! ```
//!
//! Each file uses only those below it.
//!
//! | file | job |
//! |---|---|
//! | `report`, `save` | say what came of the search, and keep a counterexample |
//! | `search`, `progress` | the loop that fills the ledger, and the line that shows how it goes |
//! | `ledger` | counts the outcomes for each kind of input |
//! | `trial` | decides what one input shows |
//! | `oracle` | says whether an input is legal, and what its answer is |
//! | `inputs` | offers each kind of input, in the order in which they are tried |
//! | `generators`, `input` | run the generators; hold one input |
//! | `helpers` | finds the programs that take part |
//! | `backwards` | makes inputs from a validator |
//! | `args` | the flags, seeds and sizes |
//! | `candidate` | one helper: builds it, runs it, and remembers what was wrong with it |

mod args;
mod backwards;
mod candidate;
mod generators;
mod helpers;
mod input;
mod inputs;
mod ledger;
mod oracle;
mod progress;
mod report;
mod save;
mod search;
mod trial;

use std::thread;

use anyhow::Result;
use judge::judging::Judge;
use judge::sources::Sources;

use super::Outcome;
use crate::both_builds::BothBuilds;
use crate::build::{spawn_builder, Builder};
use crate::collection;
use crate::problem::Finder;
pub use args::Args;
use helpers::Helpers;
use inputs::Inputs;
use oracle::Oracle;
use report::Ending;
use trial::Trials;

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    let sources = Sources::default();
    // Another `stress` may save the collection's limits meanwhile, so only `problem.toml` has to stay as it is.
    sources.note(&problem.samples_folder.join(judge::settings::FILE_NAME));
    let mut settings = problem.settings(&Sources::default())?;
    let mut builder = Builder::new(&problem, &sources)?;
    let entry = match problem.number {
        Some(number) => collection::entry(number)?,
        None => None,
    };
    if let Some(entry) = &entry {
        settings.fill_from(entry.folder())?;
        builder.add_foreign_folder(entry.folder());
    }
    let compilers = builder.compilers();
    let helpers = Helpers::find(&args, &problem, entry.as_ref(), &settings, &compilers)?;
    report::show_helpers(&helpers);

    // Compiling is most of the wait, so all that the first inputs need is built side by side.
    let (program, judge) = thread::scope(|scope| {
        for helper in helpers.needed_first() {
            spawn_builder(scope, || helper.built());
        }
        let judge = spawn_builder(scope, || Judge::new(settings.clone(), &compilers));
        let program = builder.solution(problem.source(), args.checks.are_wanted());
        (program, judge.join().expect("no panic"))
    });
    let program = program?;
    let judge = judge?;

    let inputs = Inputs::new(&helpers, &args);
    let oracle = Oracle::new(&helpers, &judge)?;
    let mut trials = Trials {
        builds: BothBuilds::new(&builder, &program, &judge)?,
        oracle: &oracle,
    };
    let ledger = search::run(&inputs, &mut trials)?;
    builder.ensure_sources_are_as_saved()?;

    let ending = Ending {
        ledger: &ledger,
        helpers: &helpers,
        judge: &judge,
        args: &args,
    };
    ending.show()
}
