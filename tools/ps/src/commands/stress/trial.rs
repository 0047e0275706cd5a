//! Tries the solution on one input, and decides what that shows. The first rule that fits decides:
//!
//! 1. The input is illegal, and is not run.
//! 2. The checker or the interactor fails, so the output is in doubt.
//! 3. The solution passes. On an input made from the validator, that counts only if the real one has
//!    accepted it. If a further reference has another answer, the output is in doubt.
//! 4. It fails on one of the solver's samples, which needs no confirming.
//! 5. It fails, and no validator can say whether the input is legal. That is a doubt too.
//! 6. Its output differs from an answer that does not count, which is a doubt again.
//! 7. It takes too much time or memory on an input made from the validator, and so does each compiled
//!    reference. The validator may allow more than the statement, so that proves nothing. A reference of
//!    the solver's may be slow on purpose, which leaves a doubt.
//! 8. It fails. A panic, a time-out or too much memory needs no answer.

use anyhow::Result;
use judge::diff::excerpt;
use judge::samples::Case;
use judge::verdict::Code;

use super::backwards::Sizes;
use super::candidate::Origin;
use super::input::{Input, Kind};
use super::oracle::{Author, Legality, Opinion, Oracle};
use crate::both_builds::{BothBuilds, Report};

pub enum Outcome {
    Passed(Box<Tried>),
    Failed(Box<Tried>),
    /// The solution may be wrong. The value shows why that could not be confirmed.
    Unconfirmed(String),
    Illegal,
    /// The value is the sizes at which the references are over a limit too.
    TooHard(Sizes),
}

/// A case, and what came of it.
pub struct Tried {
    pub kind: Kind,
    pub title: String,
    pub sizes: Option<Sizes>,
    pub case: Case,
    /// Whose answer the case holds, if it has one.
    pub author: Option<Author>,
    pub report: Report,
    /// How the references did on a made input that has failed.
    pub of_references: String,
}

impl Tried {
    pub fn text(&self) -> String {
        self.report.text(&self.title, &self.case.input) + &self.of_references
    }

    fn unconfirmed(&self, reason: &str) -> Outcome {
        Outcome::Unconfirmed(format!("{}{reason}", self.text()))
    }
}

pub struct Trials<'a> {
    pub builds: BothBuilds<'a>,
    pub oracle: &'a Oracle<'a>,
}

impl Trials<'_> {
    pub fn on(&mut self, input: &Input<'_>, legality: &Legality) -> Result<Outcome> {
        if let Legality::Illegal(_) = legality {
            return Ok(Outcome::Illegal);
        }
        let (answer, author) = self.oracle.answer_to(input)?.unzip();
        let case = Case {
            input: input.text.clone(),
            answer,
            ignores_padding: input.kind != Kind::Sample || input.answer_file.is_none(),
        };
        let report = match self.builds.run(&case) {
            Ok(report) => report,
            Err(error) => return Ok(doubt_on(input, &format!("{error:#}"))),
        };
        let tried = Box::new(Tried {
            kind: input.kind,
            title: input.title.clone(),
            sizes: input.sizes.clone(),
            of_references: String::new(),
            case,
            author,
            report,
        });
        if tried.report.is_doubtful() {
            return Ok(tried.unconfirmed("the checker may be at fault"));
        }
        if tried.report.is_accepted() && input.sizes.is_some() && *legality == Legality::Unknown {
            return Ok(Outcome::Illegal);
        }
        if tried.report.is_accepted() {
            return Ok(self.confirm_pass(input, tried));
        }
        if input.kind == Kind::Sample {
            return Ok(Outcome::Failed(tried));
        }
        if *legality == Legality::Unknown {
            return Ok(tried.unconfirmed("the validator could not say whether this input is legal"));
        }
        Ok(self.confirm_failure(input, tried))
    }

    fn confirm_pass(&self, input: &Input<'_>, tried: Box<Tried>) -> Outcome {
        let Some(author) = &tried.author else {
            return Outcome::Passed(tried);
        };
        match self.oracle.on_pass(input, &tried.case, author) {
            Opinion::Differs(how) => {
                doubt_on(input, &format!("{how}`--ref` names the one to trust"))
            }
            Opinion::Agrees | Opinion::Silent => Outcome::Passed(tried),
        }
    }

    fn confirm_failure(&self, input: &Input<'_>, mut tried: Box<Tried>) -> Outcome {
        if let Some(sizes) = &input.sizes {
            let pace = self.oracle.pace_on(input);
            tried.of_references = pace.text;
            let is_over_limit = matches!(tried.report.code(), Code::Tle | Code::Mle | Code::Ole);
            match pace.over_limit {
                Some(Origin::Collection) if is_over_limit => {
                    return Outcome::TooHard(sizes.clone())
                }
                Some(Origin::Solver) if is_over_limit => {
                    return tried.unconfirmed(
                        "your reference is over the limit too, so the validator may allow too much",
                    )
                }
                _ => {}
            }
        }
        let Some(objection) = self.objection_to_answer(input, &tried) else {
            return Outcome::Failed(tried);
        };
        if matches!(tried.report.code(), Code::Wa | Code::Pe) {
            return tried.unconfirmed(&objection);
        }
        tried.case.answer = None;
        tried.author = None;
        Outcome::Failed(tried)
    }

    /// Why the case's answer does not count, if it does not.
    fn objection_to_answer(&self, input: &Input<'_>, tried: &Tried) -> Option<String> {
        let author = tried.author.as_ref()?;
        if self.oracle.lacks_checker {
            let reason = "this is a special judge, so another output may be right too.\n\
                          Set `tolerance` or `checker` in problem.toml";
            return Some(reason.to_owned());
        }
        let is_blank = tried.case.answer.as_ref()?.trim_ascii().is_empty();
        let narrow_type = author
            .reference
            .and_then(|index| self.oracle.narrow_type_of(index));
        match self.oracle.on_failure(input, &tried.case, author) {
            Opinion::Differs(how) => Some(how),
            Opinion::Silent if narrow_type.is_some() => Some(format!(
                "{} uses `{}`, which is narrower here than on the judge",
                author.name, narrow_type?
            )),
            // An empty answer may be right, but from a lone reference a mistake is likelier.
            Opinion::Silent if is_blank && author.reference.is_some() => Some(format!(
                "{} printed nothing, and no other reference confirms that",
                author.name
            )),
            Opinion::Agrees | Opinion::Silent => None,
        }
    }
}

fn doubt_on(input: &Input<'_>, reason: &str) -> Outcome {
    let shown = excerpt(&format!("input of {}", input.title), &input.text);
    Outcome::Unconfirmed(shown + reason)
}
