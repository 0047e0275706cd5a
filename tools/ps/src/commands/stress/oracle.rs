//! What the helpers say of an input. The rules are the same whoever wrote them:
//!
//! 1. The first validator that has a vote says whether an input is legal. The solver's own samples
//!    are not questioned.
//! 2. The answer is the stored one, or else that of the first reference that has a vote.
//! 3. A reference has a vote only if it passes the samples.
//! 4. An answer counts against a solution only if no other reference of its origin gives another.
//!    A stranger's reference whose types are narrower here than on the judge confirms nothing.
//! 5. An output that equals the solver's answer is also held against the solver's other references,
//!    and against the first of the collection's. So a further reference hides no mistake.

use std::sync::OnceLock;

use anyhow::{anyhow, Result};
use judge::diff::{self, excerpt};
use judge::judging::Judge;
use judge::runner::{Failure, Limits, Run, MB};
use judge::samples::{Case, Sample};
use judge::verdict::Code;
use judge::{reference, text};

use super::candidate::{Candidate, Origin};
use super::helpers::Helpers;
use super::input::{Input, Kind};
use crate::paths::file_name;

#[derive(PartialEq)]
pub enum Legality {
    /// This is also said where there is no validator.
    Legal,
    /// The value is what the validator says.
    Illegal(String),
    /// No validator has a vote.
    Unknown,
}

/// Who has given an answer.
pub struct Author {
    /// As in "the reference `ref.py`".
    pub name: String,
    pub origin: Origin,
    /// The place among the references, unless the answer was stored.
    pub reference: Option<usize>,
}

/// What other references say of an answer.
pub enum Opinion {
    /// None of them has a vote.
    Silent,
    Agrees,
    /// The value shows how one differs.
    Differs(String),
}

/// How the references do on an input, beside the problem's limits.
#[derive(Default)]
pub struct Pace {
    /// A line on the time and the memory of one, if there is any.
    pub text: String,
    /// The origin of the last compiled reference, if none of them keeps to the limits.
    pub over_limit: Option<Origin>,
}

pub struct Oracle<'a> {
    helpers: &'a Helpers<'a>,
    judge: &'a Judge,
    /// The samples that a reference has to pass.
    samples: Vec<Sample>,
    /// Whether each reference passes them, once that has been asked.
    exams: Vec<OnceLock<bool>>,
    /// Whether several answers are right, and nothing can judge them.
    pub lacks_checker: bool,
}

impl<'a> Oracle<'a> {
    pub fn new(helpers: &'a Helpers<'a>, judge: &'a Judge) -> Result<Oracle<'a>> {
        let mut samples = helpers.problem.samples(&[])?;
        let mut is_special_judge = false;
        if let Some(entry) = helpers.entry {
            samples.extend(entry.samples()?);
            is_special_judge = entry.metadata()?.is_special_judge;
        }
        Ok(Oracle {
            helpers,
            judge,
            samples,
            exams: vec![OnceLock::new(); helpers.references.len()],
            lacks_checker: is_special_judge && !judge.settings.allows_several_answers(),
        })
    }

    /// Rule 1. The maker of an illegal input is blamed.
    pub fn legality_of(&self, input: &mut Input<'_>) -> Legality {
        if input.kind == Kind::Sample {
            return Legality::Legal;
        }
        let legality = self.validate_and_mend(&mut input.text, &input.title);
        if let (Legality::Illegal(said), Some(maker)) = (&legality, input.maker) {
            maker.blame(&anyhow!("{said}"));
        }
        legality
    }

    /// A validator is strict about the ends of lines, so the text is mended if that makes it legal.
    fn validate_and_mend(&self, text: &mut Vec<u8>, title: &str) -> Legality {
        let as_it_is = self.validate(text, title);
        if !matches!(as_it_is, Legality::Illegal(_)) {
            return as_it_is;
        }
        let mut mended = text::trimmed(text);
        mended.push(b'\n');
        if mended == *text {
            return as_it_is;
        }
        *text = mended;
        self.validate(text, title)
    }

    fn validate(&self, text: &[u8], title: &str) -> Legality {
        if self.helpers.validators.is_empty() {
            return Legality::Legal;
        }
        for validator in &self.helpers.validators {
            let Some(run) = validator.run(&[], text, title) else {
                continue;
            };
            let Some(error) = validator.failure_in(&run, text, title) else {
                return Legality::Legal;
            };
            if is_rejection(&run) {
                let details = excerpt("input", text) + &excerpt("validator", &run.stderr);
                let name = validator.name();
                return Legality::Illegal(format!("{name} rejects {title}\n{details}"));
            }
            validator.blame(&error);
        }
        Legality::Unknown
    }

    /// Rule 2.
    pub fn answer_to(&self, input: &Input<'_>) -> Result<Option<(Vec<u8>, Author)>> {
        if let Some((file, origin)) = &input.answer_file {
            let author = Author {
                name: format!("the {} `{}`", origin.title_of("file"), file_name(file)),
                origin: *origin,
                reference: None,
            };
            return Ok(Some((text::read_as_saved(file)?, author)));
        }
        for (index, reference) in self.helpers.references.iter().enumerate() {
            if let Some(run) = self.vote_of(index, input) {
                let author = Author {
                    name: reference.name(),
                    origin: reference.origin,
                    reference: Some(index),
                };
                return Ok(Some((run.stdout, author)));
            }
        }
        Ok(None)
    }

    /// Rule 4.
    pub fn on_failure(&self, input: &Input<'_>, case: &Case, author: &Author) -> Opinion {
        let witnesses = self.later_references(author, author.origin);
        self.opinion_of(witnesses, input, case, author)
    }

    /// Rule 5.
    pub fn on_pass(&self, input: &Input<'_>, case: &Case, author: &Author) -> Opinion {
        if author.origin == Origin::Collection || author.reference.is_none() || self.lacks_checker {
            return Opinion::Silent;
        }
        let mut witnesses = self.later_references(author, Origin::Solver);
        let mut of_collection = self
            .later_references(author, Origin::Collection)
            .into_iter();
        witnesses.extend(of_collection.find(|&index| self.passes_samples(index)));
        self.opinion_of(witnesses, input, case, author)
    }

    pub fn pace_on(&self, input: &Input<'_>) -> Pace {
        let limits = Limits::of(&self.judge.settings);
        let mut pace = Pace::default();
        for (index, reference) in self.helpers.references.iter().enumerate() {
            let is_compiled = reference
                .built()
                .is_some_and(|helper| helper.built.is_some());
            if !self.passes_samples(index) || !is_compiled && !pace.text.is_empty() {
                continue;
            }
            let run = reference.run(&[], &input.text, &input.title);
            let (deed, is_over) = match run {
                Some(Run {
                    failure: Some(Failure::Crash(_)),
                    ..
                }) => ("crashes on it".to_owned(), None),
                Some(run) if run.failure.is_none() => {
                    let deed = format!(
                        "takes {} ms and {} MB",
                        run.time.as_millis(),
                        run.peak_bytes.div_ceil(MB)
                    );
                    let is_over =
                        run.time > limits.processor || run.peak_bytes > limits.memory_bytes;
                    (deed, Some(is_over))
                }
                _ => ("is far over the limits".to_owned(), Some(true)),
            };
            pace.text = format!("    {} {deed}\n", reference.name());
            match is_over {
                Some(false) if is_compiled => {
                    return Pace {
                        over_limit: None,
                        ..pace
                    }
                }
                Some(true) if is_compiled => pace.over_limit = Some(reference.origin),
                _ => {}
            }
        }
        pace
    }

    /// The solver has written a reference for this machine, and a stranger for the judge.
    pub fn narrow_type_of(&self, index: usize) -> Option<&str> {
        let reference = &self.helpers.references[index];
        if reference.origin == Origin::Solver {
            return None;
        }
        reference.built()?.built.as_ref()?.narrow_type()
    }

    /// The references before the author have had no vote on this input.
    fn later_references(&self, author: &Author, origin: Origin) -> Vec<usize> {
        let references = &self.helpers.references;
        let first = author.reference.map_or(0, |index| index + 1);
        let later = first..references.len();
        later
            .filter(|&index| references[index].origin == origin)
            .collect()
    }

    fn opinion_of(
        &self,
        witnesses: Vec<usize>,
        input: &Input<'_>,
        case: &Case,
        author: &Author,
    ) -> Opinion {
        let mut opinion = Opinion::Silent;
        for index in witnesses {
            if self.narrow_type_of(index).is_some() {
                continue;
            }
            let Some(run) = self.vote_of(index, input) else {
                continue;
            };
            // A checker gives up on an output that is better than the answer.
            let verdict = self.judge.verdict(&run, case);
            if !verdict.is_ok_and(|verdict| verdict.is_accepted()) {
                let name = self.helpers.references[index].name();
                let answer = case.answer.as_deref().unwrap_or_default();
                let diff = diff::between(answer, &run.stdout);
                return Opinion::Differs(format!(
                    "{name} (+) disagrees with {} (-)\n{diff}",
                    author.name
                ));
            }
            opinion = Opinion::Agrees;
        }
        opinion
    }

    /// The reference's run, if that has ended well.
    fn vote_of(&self, index: usize, input: &Input<'_>) -> Option<Run> {
        let reference = &self.helpers.references[index];
        if !self.passes_samples(index) {
            return None;
        }
        let run = reference.run(&[], &input.text, &input.title)?;
        let Some(error) = reference.failure_in(&run, &input.text, &input.title) else {
            return Some(run);
        };
        // A brute force may be slow, and need not be made for large inputs.
        let is_slow = run.failure.as_ref().map(Failure::code) == Some(Code::Tle);
        if is_slow || input.kind.may_be_large() {
            reference.excuse(&error);
        } else {
            reference.blame(&error);
        }
        None
    }

    /// Rule 3.
    fn passes_samples(&self, index: usize) -> bool {
        *self.exams[index].get_or_init(|| self.examine(&self.helpers.references[index]))
    }

    fn examine(&self, reference: &Candidate<'_>) -> bool {
        let Some(helper) = reference.built() else {
            return false;
        };
        let is_legal = |input: &[u8]| {
            let legality = self.validate_and_mend(&mut input.to_vec(), "a sample");
            !matches!(legality, Legality::Illegal(_))
        };
        let exam = reference::ensure_passes(helper, self.judge, &self.samples, is_legal);
        exam.map_err(|error| reference.blame(&error)).is_ok()
    }
}

/// A validator rejects by its exit code, or by an assertion that says why. Any other end is a crash.
fn is_rejection(run: &Run) -> bool {
    let has_ended_itself = matches!(run.failure, Some(Failure::Crash(_)));
    has_ended_itself && (run.exit_code.is_some() || !run.stderr.is_empty())
}
