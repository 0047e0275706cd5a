//! Joins what the solver has with what testcase-ac adds, and builds what the first run needs.

use std::thread;

use anstream::println;
use anyhow::Result;
use judge::compilers::Compilers;
use judge::helper::Helper;
use judge::judging::Judge;
use judge::samples::Sample;
use judge::settings::Settings;
use judge::sources::Sources;

use super::args::Args;
use super::choice::Choice;
use super::inputs::Generators;
use super::side_by_side::{self, finished, start_building};
use crate::build::{Builder, Program};
use crate::collection::{self, Entry};
use crate::problem::Problem;

/// Everything that has to be built before the first run.
pub struct Built {
    pub program: Program,
    pub judge: Judge,
    pub generators: Generators,
    pub first_reference: Option<Result<Helper>>,
}

pub struct Plan {
    pub problem: Problem,
    pub entry: Option<Entry>,
    pub settings: Settings,
    pub choice: Choice,
    /// The samples that a reference has to pass.
    pub samples: Vec<Sample>,
    /// Whether several answers are right, and nothing can judge them.
    pub lacks_checker: bool,
}

impl Plan {
    pub fn new(problem: Problem, args: &Args, sources: &Sources) -> Result<Plan> {
        let own_settings = problem.settings(sources)?;
        let mut settings = own_settings.clone();
        let mut samples = problem.samples(&[])?;
        let mut lacks_checker = false;
        let entry = match problem.number {
            Some(number) => collection::entry(number)?,
            None => None,
        };
        if let Some(entry) = &entry {
            settings.fill_from(entry.folder())?;
            samples.extend(entry.samples()?);
            lacks_checker =
                entry.metadata()?.is_special_judge && !settings.allows_several_answers();
        }
        let choice = Choice::new(args, &problem, entry.as_ref(), &settings)?;
        println!("{}", choice.line(&own_settings, &settings));
        Ok(Plan {
            problem,
            entry,
            settings,
            choice,
            samples,
            lacks_checker,
        })
    }

    pub fn build(
        &self,
        args: &Args,
        builder: &Builder,
        compilers: &Compilers<'_>,
    ) -> Result<Built> {
        let choice = &self.choice;
        thread::scope(|scope| {
            let generators = start_building(scope, &choice.generators, compilers);
            let reference = start_building(scope, choice.references.first(), compilers);
            let judge = side_by_side::start(scope, || Judge::new(self.settings.clone(), compilers));
            let program = builder.solution(self.problem.source(), args.checks.are_wanted())?;
            let judge = judge.join().expect("no panic")?;
            let generators = Generators::new(&choice.generators, finished(generators), args)?;
            Ok(Built {
                program,
                judge,
                generators,
                first_reference: finished(reference).pop(),
            })
        })
    }
}
