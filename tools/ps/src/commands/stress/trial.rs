//! Tries the solution on one legal input, and gathers the facts for the [`rules`].

use std::path::Path;

use anyhow::Result;
use inputs::Sizes;
use judge::diff::excerpt;
use judge::judging::Judge;
use judge::samples::Case;
use judge::verdict::Code;

use super::input::{Input, Kind};
use super::references::{References, Statement};
use super::rules::{self, Deed, Excuse, Facts, Ruling, Vote};
use super::symptoms::{self, Symptoms};
use crate::both_builds::{BothBuilds, Report};

pub enum Outcome {
    Tried(Ruling, Box<Tried>),
    /// The text may show the input, and what is the matter with it.
    Skipped(Excuse, String),
}

/// A case, and what came of it.
pub struct Tried {
    pub kind: Kind,
    pub title: String,
    pub sizes: Option<Sizes>,
    /// If a reference differs from the solution, the answer is that reference's.
    pub case: Case,
    pub report: Report,
    pub votes: Vec<(Statement, Vote)>,
}

pub struct Trials<'a> {
    pub builds: BothBuilds<'a>,
    pub judge: &'a Judge,
    pub references: References<'a>,
    pub dismissed: Symptoms,
    /// Whether several answers are right, and nothing can judge them.
    pub lacks_checker: bool,
    /// The solution's files lie below this folder.
    pub root: &'a Path,
}

impl Trials<'_> {
    /// In a hurry the checked build does not run, and a slow reference is asked only about a failure.
    pub fn set_hurry(&mut self, is_in_hurry: bool) {
        self.builds.skips_checks = is_in_hurry;
        self.references.skips_slow_ones = is_in_hurry;
    }

    pub fn on(&mut self, input: &Input<'_>) -> Result<Outcome> {
        let first_statements = self.references.ask_first(input)?;
        let tried = self.gather(input, first_statements);
        judge::machine::ensure_no_fault()?;
        let mut tried = match tried {
            Ok(tried) => tried,
            // A checker or an interactor that fails on a sample would fail on every input.
            Err(error) if input.kind == Kind::Sample => return Err(error),
            Err(error) => return Ok(unjudged(input, &format!("{error:#}"))),
        };
        let deed = deed_in(&tried.report);
        let is_wrong = matches!(tried.report.code(), Code::Wa | Code::Pe);
        if tried.report.is_doubtful() {
            return Ok(unjudged(input, &tried.report.details()));
        }
        if self.lacks_checker && !input.is_certain() {
            if is_wrong && deed != Deed::Breaks {
                let reason = "this is a special judge, so another output may be right too.\n\
                              Set `tolerance` or `checker` in problem.toml\n";
                return Ok(unjudged(input, &(tried.report.details() + reason)));
            }
            tried.case.answer = None;
        }
        let votes = tried.votes.iter();
        let facts = Facts {
            deed,
            votes: votes.map(|(said, vote)| (said.origin, *vote)).collect(),
            has_guessed_size: input.sizes.as_ref().is_some_and(Sizes::has_guess),
            is_dismissed: input.kind != Kind::Sample && self.is_dismissed(&tried),
            is_outdated: input.is_outdated,
        };
        Ok(Outcome::Tried(rules::decide(&facts), Box::new(tried)))
    }

    /// An error means that the checker or the interactor has failed.
    fn gather(&mut self, input: &Input<'_>, mut statements: Vec<Statement>) -> Result<Tried> {
        let mut case = Case {
            input: input.text.clone(),
            answer: statements.iter().find_map(|said| said.answer.clone()),
            ignores_padding: !input.is_certain(),
        };
        let mut report = self.builds.run(&case)?;
        let mut votes = self.votes_of(&statements, &report, &case);
        let is_amiss = deed_in(&report) != Deed::Answers || votes.contains(&Vote::Other);
        if is_amiss && !input.is_certain() {
            self.references.ask_the_rest(input, &mut statements);
            votes = self.votes_of(&statements, &report, &case);
        }
        let accuser = votes.iter().position(|&vote| vote == Vote::Other);
        if let Some(accuser) = accuser.filter(|&index| statements[index].answer != case.answer) {
            case.answer = statements[accuser].answer.clone();
            report = self.builds.run(&case)?;
        }
        Ok(Tried {
            kind: input.kind,
            title: input.title.clone(),
            sizes: input.sizes.clone(),
            votes: statements.into_iter().zip(votes).collect(),
            case,
            report,
        })
    }

    fn votes_of(&self, statements: &[Statement], report: &Report, case: &Case) -> Vec<Vote> {
        let votes = statements.iter();
        votes.map(|said| self.vote_of(said, report, case)).collect()
    }

    fn vote_of(&self, said: &Statement, report: &Report, case: &Case) -> Vote {
        if said.has_overflowed {
            return Vote::Overflow;
        }
        if deed_in(report) == Deed::Exceeds && said.exceeded.contains(&report.code()) {
            return Vote::Same;
        }
        if said.answer.is_none() {
            return Vote::Silent;
        }
        let mut code = Ok(report.code_of_judges_build());
        if said.answer != case.answer {
            let case = Case {
                answer: said.answer.clone(),
                input: case.input.clone(),
                ignores_padding: true,
            };
            code = self
                .judge
                .verdict(&report.run, &case)
                .map(|verdict| verdict.code);
        }
        match code {
            Ok(Code::Ac) => Vote::Same,
            Ok(Code::Wa | Code::Pe) if self.lacks_checker && said.reference.is_some() => {
                Vote::Silent
            }
            Ok(_) => Vote::Other,
            // A checker gives up on an output that is better than the answer.
            Err(_) => Vote::Silent,
        }
    }

    fn is_dismissed(&self, tried: &Tried) -> bool {
        if tried.report.is_accepted() {
            return false;
        }
        symptoms::of(&tried.report, &tried.case, self.root).is_subset(&self.dismissed)
    }
}

fn deed_in(report: &Report) -> Deed {
    let is_interactive = report.run.talk.is_some();
    match report.code_of_judges_build() {
        Code::Tle | Code::Mle | Code::Ole => Deed::Exceeds,
        Code::Re | Code::Ce => Deed::Breaks,
        _ if report.has_failed_checks() => Deed::Breaks,
        Code::Wa | Code::Pe if is_interactive => Deed::Breaks,
        _ if report.has_overflowed && !is_interactive => Deed::Overflows,
        _ => Deed::Answers,
    }
}

fn unjudged(input: &Input<'_>, reason: &str) -> Outcome {
    let shown = excerpt(&format!("cannot judge {}", input.title), &input.text);
    Outcome::Skipped(Excuse::Unjudged, shown + reason)
}
