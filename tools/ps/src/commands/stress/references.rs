//! Asks the references about an input. One that fails a sample is not asked.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{anyhow, Result};
use judge::helper::{has_overflowed, Build, Helper};
use judge::judging::Judge;
use judge::reference::{self, Exam};
use judge::runner::{Failure, Limits, Run, MB};
use judge::samples::Sample;
use judge::text;
use judge::verdict::Code;

use super::candidate::{Candidate, Origin};
use super::helpers::Helpers;
use super::input::Input;
use super::validators::Validators;
use crate::paths::file_name;

const SLOW: Duration = Duration::from_millis(50);

/// What a reference has done on an input, or what a file gives as its answer.
pub struct Statement {
    pub name: String,
    pub origin: Origin,
    /// The place among the references, unless the answer was stored.
    pub reference: Option<usize>,
    pub answer: Option<Vec<u8>>,
    pub has_overflowed: bool,
    /// The limits of the problem that it is over. The judge gives a script more, so this is empty for one.
    pub exceeded: Vec<Code>,
    /// Its time and memory, or why it has no answer.
    pub story: String,
}

pub struct References<'a> {
    all: &'a [Candidate<'a>],
    validators: &'a Validators<'a>,
    judge: &'a Judge,
    /// The samples that a reference has to pass.
    samples: Vec<Sample>,
    /// Whether each reference passes the samples. It is examined when it is first needed.
    exams: Vec<OnceLock<bool>>,
    /// Whether [`ask_first`](Self::ask_first) leaves out those that have been slow on inputs of that length.
    pub skips_slow_ones: bool,
}

impl<'a> References<'a> {
    pub fn new(
        helpers: &'a Helpers<'a>,
        validators: &'a Validators<'a>,
        judge: &'a Judge,
    ) -> Result<References<'a>> {
        let mut samples = helpers.problem.samples(&[])?;
        if let Some(entry) = helpers.entry {
            samples.extend(entry.samples()?);
        }
        Ok(References {
            all: &helpers.references,
            validators,
            judge,
            samples,
            skips_slow_ones: false,
            exams: vec![OnceLock::new(); helpers.references.len()],
        })
    }

    /// Enough to notice a difference: the stored answer, or else the collection's first answer and all
    /// of the solver's. So a reference of the solver's hides nothing that the collection would find.
    pub fn ask_first(&self, input: &Input<'_>) -> Result<Vec<Statement>> {
        if let Some((file, origin)) = &input.answer_file {
            return Ok(vec![Statement {
                name: file_name(file),
                origin: *origin,
                reference: None,
                answer: Some(text::read_as_saved(file)?),
                has_overflowed: false,
                exceeded: Vec::new(),
                story: "is stored".to_owned(),
            }]);
        }
        let mut statements: Vec<Statement> = Vec::new();
        for index in self.first_of(Origin::Collection, input) {
            statements.extend(self.ask(index, input));
            if statements
                .iter()
                .any(|statement| statement.answer.is_some())
            {
                break;
            }
        }
        for index in self.first_of(Origin::Solver, input) {
            statements.extend(self.ask(index, input));
        }
        Ok(statements)
    }

    pub fn ask_the_rest(&self, input: &Input<'_>, statements: &mut Vec<Statement>) {
        for index in 0..self.all.len() {
            if statements.iter().all(|old| old.reference != Some(index)) {
                statements.extend(self.ask(index, input));
            }
        }
    }

    fn first_of(&self, origin: Origin, input: &Input<'_>) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.all.len());
        places.retain(|&index| self.all[index].origin == origin);
        if self.skips_slow_ones {
            places.retain(|&index| !self.all[index].has_taken(SLOW, &input.text));
        }
        places
    }

    fn ask(&self, index: usize, input: &Input<'_>) -> Option<Statement> {
        let reference = &self.all[index];
        if !self.exams[index].get_or_init(|| self.examine(reference)) {
            return None;
        }
        let mut statement = Statement {
            name: reference.file.name.clone(),
            origin: reference.origin,
            reference: Some(index),
            answer: None,
            has_overflowed: false,
            exceeded: vec![Code::Tle],
            story: "is too slow for inputs of this size".to_owned(),
        };
        if let Some(run) = reference.run(&[], &input.text, &input.title) {
            statement.has_overflowed = has_overflowed(&run);
            statement.exceeded = exceeded_by(&run, Limits::of(&self.judge.settings));
            statement.story = story_of(&run);
            statement.answer = answer_in(run, reference, input);
        }
        if reference.built()?.built.is_none() {
            statement.exceeded.clear();
        }
        Some(statement)
    }

    fn examine(&self, reference: &Candidate<'_>) -> bool {
        let Some(helper) = reference.built() else {
            return false;
        };
        match self.exam_of(helper) {
            Ok(Exam::Passed) => {}
            // A reference that overflows on a sample and is right all the same means to wrap, as a hash does.
            Ok(Exam::Overflowed) => {
                let wrapping = reference.build(&Build::Plain).ok();
                if let Some(helper) = wrapping.filter(|helper| self.exam_of(helper).is_ok()) {
                    reference.replace_by(helper);
                }
            }
            Err(error) => {
                reference.blame(&error);
                return false;
            }
        }
        true
    }

    fn exam_of(&self, helper: &Helper) -> Result<Exam> {
        let is_legal = |input: &[u8]| {
            let objection = self
                .validators
                .objection_to(&mut input.to_vec(), "a sample");
            objection.is_none()
        };
        reference::ensure_passes(helper, self.judge, &self.samples, is_legal)
    }
}

/// A brute force may be slow, and need not be made for large inputs. A crash on a small one is its fault.
fn answer_in(run: Run, reference: &Candidate<'_>, input: &Input<'_>) -> Option<Vec<u8>> {
    let Some(error) = reference.failure_in(&run, &input.text, &input.title) else {
        return Some(run.stdout);
    };
    let is_slow = run.failure.as_ref().map(Failure::code) == Some(Code::Tle);
    if has_overflowed(&run) {
        reference.excuse(&anyhow!(
            "{} overflows on {}",
            reference.name(),
            input.title
        ));
    } else if is_slow || input.kind.may_be_large() {
        reference.excuse(&error);
    } else {
        reference.blame(&error);
    }
    None
}

fn exceeded_by(run: &Run, limits: Limits) -> Vec<Code> {
    let mut codes = Vec::from_iter(run.failure.as_ref().map(Failure::code));
    if run.time > limits.processor {
        codes.push(Code::Tle);
    }
    if run.peak_bytes > limits.memory_bytes {
        codes.push(Code::Mle);
    }
    codes
}

fn story_of(run: &Run) -> String {
    match &run.failure {
        Some(_) if has_overflowed(run) => "overflows, and so has no vote".to_owned(),
        Some(failure) => failure.to_string(),
        None => format!(
            "takes {} ms and {} MB",
            run.time.as_millis(),
            run.peak_bytes.div_ceil(MB)
        ),
    }
}
