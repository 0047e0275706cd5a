//! `cargo ps stress`. Each file uses only those below it.
//!
//! | file | job |
//! |---|---|
//! | `report`, `last_line` | say what came of the search |
//! | `stages`, `hunting`, `shrinking` | try each kind of input in turn, look for the hardest, and shrink a finding |
//! | `search`, `progress` | the loop that fills the ledger, and the line that shows how it goes |
//! | `ledger`, `evidence` | count the outcomes for each kind of input, and show one input |
//! | `findings` | keeps findings and dismissals |
//! | `trial` | runs the programs on one input |
//! | `rules`, `symptoms` | decide what that shows, and whether two failures are alike |
//! | `references`, `validators` | ask for an input's answer, and whether it is legal |
//! | `files`, `generators`, `input` | read the stored inputs, run the generators, and hold one input |
//! | `helpers` | finds the programs that take part |
//! | `backwards` | runs a validator backwards, for the `inputs` crate |
//! | `args` | the flags, seeds and sizes |
//! | `candidate` | one helper: builds it, runs it, and remembers what was wrong with it |

mod args;
mod backwards;
mod candidate;
mod evidence;
mod files;
mod findings;
mod generators;
mod helpers;
mod hunting;
mod input;
mod last_line;
mod ledger;
mod progress;
mod references;
mod report;
mod rules;
mod search;
mod shrinking;
mod stages;
mod symptoms;
mod trial;
mod validators;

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
use findings::Findings;
use helpers::Helpers;
use references::References;
use report::Ending;
use search::Search;
use trial::Trials;
use validators::Validators;

pub fn run(finder: &Finder, args: Args) -> Result<Outcome> {
    let problem = args.which.problem(finder)?;
    problem.show_choice();
    let sources = Sources::default();
    // Another `stress` may save the collection's limits meanwhile, so only `problem.toml` has to stay as it is.
    sources.note(&problem.samples_folder.join(judge::settings::FILE_NAME));
    let mut settings = problem.settings(&Sources::default())?;
    let mut builder = Builder::new(&problem, &sources)?;
    let entry = collection::entry(problem.number)?;
    let mut is_special_judge = false;
    if let Some(entry) = &entry {
        settings.fill_from(entry.folder())?;
        is_special_judge = entry.metadata()?.is_special_judge;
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

    let mut builds = BothBuilds::new(&builder, &program, &judge)?;
    let mut findings = Findings::new(&helpers, args.max_size);
    if args.dismiss {
        findings.dismiss(&mut builds)?;
    }
    let files = files::all(&helpers, findings.inputs()?)?;
    let validators = Validators::new(&helpers.validators);
    validators.examine(&files)?;
    let trials = Trials {
        builds,
        judge: &judge,
        references: References::new(&helpers, &validators, &judge)?,
        dismissed: findings.dismissed()?,
        lacks_checker: is_special_judge && !judge.settings.allows_several_answers(),
        root: &problem.solution.workspace.root,
    };
    let mut search = Search::new(trials, &validators);
    stages::run(&mut search, files, &helpers, &args)?;
    let ledger = search.finish();
    builder.ensure_results_hold()?;
    validators.ensure_own_accepts_anything()?;

    let ending = Ending {
        ledger: &ledger,
        helpers: &helpers,
        judge: &judge,
        args: &args,
    };
    ending.show(&mut findings)
}
