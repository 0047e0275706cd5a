//! Says whether an input is legal. The first validator that has a vote decides, and an input that none
//! rejects is legal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::OnceLock;

use anyhow::{anyhow, bail, Result};
use judge::diff::excerpt;
use judge::runner::{Failure, Run};
use judge::text;

use super::candidate::{Candidate, Origin};
use super::input::{Input, Kind};

pub struct Validators<'a> {
    all: &'a [Candidate<'a>],
    has_accepted: AtomicBool,
    first_rejection: OnceLock<String>,
}

impl<'a> Validators<'a> {
    pub fn new(all: &'a [Candidate<'a>]) -> Validators<'a> {
        Validators {
            all,
            has_accepted: AtomicBool::new(false),
            first_rejection: OnceLock::new(),
        }
    }

    fn own(&self) -> Option<&Candidate<'a>> {
        self.all
            .first()
            .filter(|first| first.origin == Origin::Solver)
    }

    /// Without a sample, only this shows that the solver's validator is at fault.
    pub fn ensure_own_accepts_anything(&self) -> Result<()> {
        if self.own().is_none() || self.has_accepted.load(Ordering::Relaxed) {
            return Ok(());
        }
        match self.first_rejection.get() {
            Some(reason) => bail!("{reason}It has accepted no input at all"),
            None => Ok(()),
        }
    }

    /// Fails if a validator of the solver's does not build, or rejects one of the solver's samples.
    /// Nothing that it says of other inputs could then be believed.
    pub fn examine(&self, inputs: &[Input<'_>]) -> Result<()> {
        let Some(own) = self.own() else {
            return Ok(());
        };
        if own.built().is_none() {
            bail!("{}", own.record().fault.take().unwrap_or_default());
        }
        for sample in inputs.iter().filter(|input| input.kind == Kind::Sample) {
            if let Some(reason) = self.objection_to(&mut sample.text.clone(), &sample.title) {
                bail!("{reason}");
            }
        }
        Ok(())
    }

    /// The solver's samples are not questioned. The maker of an illegal input is blamed.
    pub fn accept(&self, input: &mut Input<'_>) -> bool {
        if input.kind == Kind::Sample {
            return true;
        }
        let Some(reason) = self.objection_to(&mut input.text, &input.title) else {
            return true;
        };
        if let Some(maker) = input.maker {
            maker.blame(&anyhow!("{reason}"));
        }
        self.first_rejection.get_or_init(|| reason);
        false
    }

    /// A validator is strict about the ends of lines, so the text is mended if it is rejected as it is.
    pub fn objection_to(&self, text: &mut Vec<u8>, title: &str) -> Option<String> {
        let reason = self.rejection_of(text, title)?;
        let mended = text::trimmed_with_line_end(text);
        if mended == *text {
            return Some(reason);
        }
        *text = mended;
        self.rejection_of(text, title)
    }

    fn rejection_of(&self, text: &[u8], title: &str) -> Option<String> {
        for validator in self.all {
            let Some(run) = validator.run(&[], text, title) else {
                continue;
            };
            let Some(error) = validator.failure_in(&run, text, title) else {
                self.has_accepted.store(true, Ordering::Relaxed);
                return None;
            };
            if is_rejection(&run) {
                let details = excerpt("input", text) + &excerpt("validator", &run.stderr);
                return Some(format!("{} rejects {title}\n{details}", validator.name()));
            }
            validator.blame(&error);
        }
        None
    }
}

/// A validator rejects by its exit code, or by an assertion that says why. Any other end is a crash.
fn is_rejection(run: &Run) -> bool {
    let has_ended_itself = matches!(run.failure, Some(Failure::Crash(_)));
    has_ended_itself && (run.exit_code.is_some() || !run.stderr.is_empty())
}
