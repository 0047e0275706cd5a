//! Tries the solution on one input, and decides what that shows. The first rule that fits decides:
//!
//! 1. The solution passes.
//! 2. The input is the collection's, and its validator rejects it. It is dropped.
//! 3. The reference or the checker has failed. That ends the command.
//! 4. The answer is the collection's, and another of its references disagrees, or the problem has
//!    several right answers and nothing to judge them. Nobody can know who is right.
//! 5. Otherwise it is a counterexample.

use anyhow::{ensure, Result};
use judge::diff::excerpt;
use judge::samples::Case;
use judge::verdict::Code;

use super::answers::Reply;
use super::inputs::Input;
use super::witnesses::Witnesses;
use crate::both_builds::{BothBuilds, Report};

/// A case, and what came of it.
pub struct Tried {
    pub title: String,
    pub case: Case,
    pub report: Report,
    /// Whose answer the case holds, if it has one.
    pub author: Option<String>,
    has_strangers_answer: bool,
}

impl Tried {
    pub fn text(&self) -> String {
        self.report.text(&self.title, &self.case.input)
    }
}

/// A text says what was seen.
pub enum Shown {
    Pass(Tried),
    IllegalInput(String),
    Dispute(String),
    Failure(Tried),
}

pub struct Trials<'a> {
    pub builds: BothBuilds<'a>,
    pub witnesses: Witnesses<'a>,
    /// Whether the problem is a special judge, and has neither a checker nor a tolerance.
    pub lacks_checker: bool,
}

impl Trials<'_> {
    pub fn on(&mut self, input: &Input, reply: Result<Reply>) -> Result<Shown> {
        let tried = match reply.and_then(|reply| self.run(input, reply)) {
            Ok(tried) if tried.report.is_accepted() => return Ok(Shown::Pass(tried)),
            other => other,
        };
        if let Some(objection) = self.witnesses.objection_to_input(input)? {
            return Ok(Shown::IllegalInput(objection));
        }
        let tried = tried?;
        match self.objection_to_answer(&tried)? {
            Some(objection) => Ok(Shown::Dispute(objection)),
            None => Ok(Shown::Failure(tried)),
        }
    }

    fn run(&mut self, input: &Input, reply: Reply) -> Result<Tried> {
        let answer = match reply {
            Reply::Answer(answer) => Some(answer),
            Reply::Unknown | Reply::TooSlow => None,
        };
        let author = answer.as_ref().map(|answer| answer.author.clone());
        let has_strangers_answer = answer.as_ref().is_some_and(|answer| answer.is_strangers);
        let case = Case {
            input: input.text.clone(),
            answer: answer.map(|answer| answer.text),
        };
        let report = self.builds.run(&case)?;
        // An empty answer may be right. If the solution prints something, a broken reference is likelier.
        let is_blank = |text: &[u8]| text.trim_ascii().is_empty();
        ensure!(
            !case.answer.as_deref().is_some_and(is_blank) || is_blank(&report.run.stdout),
            "the reference printed nothing on {}, unlike the solution\n{}",
            input.title,
            excerpt("input", &case.input)
        );
        Ok(Tried {
            title: input.title.clone(),
            case,
            report,
            author,
            has_strangers_answer,
        })
    }

    fn objection_to_answer(&mut self, tried: &Tried) -> Result<Option<String>> {
        let Some(author) = &tried.author else {
            return Ok(None);
        };
        if !tried.has_strangers_answer {
            return Ok(None);
        }
        if self.lacks_checker && matches!(tried.report.code(), Code::Wa | Code::Pe) {
            return Ok(Some(format!(
                "this is a special judge, so another output may be right too. Set `tolerance` or `checker` in problem.toml\n{}",
                tried.text()
            )));
        }
        self.witnesses
            .objection_to_answer(&tried.case, &tried.title, author)
    }
}
