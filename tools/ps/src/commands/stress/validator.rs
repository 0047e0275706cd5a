//! The collection's validator, which is built only once there is an input to question.

use std::sync::OnceLock;

use anyhow::{bail, Result};
use judge::compilers::Compilers;
use judge::diff::excerpt;
use judge::helper::Helper;
use judge::judging::Judge;
use judge::reference;
use judge::samples::Sample;
use judge::text;

use super::choice::Chosen;

pub struct Validator<'a> {
    /// `None` if the problem has no validator, and so every input counts as legal.
    chosen: Option<&'a Chosen>,
    compilers: &'a Compilers<'a>,
    built: OnceLock<Result<Helper>>,
}

impl<'a> Validator<'a> {
    pub fn new(chosen: Option<&'a Chosen>, compilers: &'a Compilers<'a>) -> Validator<'a> {
        Validator {
            chosen,
            compilers,
            built: OnceLock::new(),
        }
    }

    pub fn build(&self) -> Result<Option<&Helper>> {
        let Some(chosen) = self.chosen else {
            return Ok(None);
        };
        match self.built.get_or_init(|| chosen.build(self.compilers)) {
            Ok(helper) => Ok(Some(helper)),
            Err(error) => bail!("{error:#}"),
        }
    }

    /// What the validator says if it rejects the input.
    pub fn objection_to(&self, input: &[u8], title: &str) -> Result<Option<String>> {
        let Some(validator) = self.build()? else {
            return Ok(None);
        };
        let run = validator.run(&[], input, title)?;
        if run.failure.is_none() {
            return Ok(None);
        }
        Ok(Some(format!(
            "{} rejects the input of {title}\n{}{}",
            validator.name,
            excerpt("input", input),
            excerpt("validator", &run.stderr)
        )))
    }

    /// A sample that the solver has made up may break the statement's limits, and a stranger's
    /// reference need not pass such a one.
    pub fn ensure_passes_legal_samples(
        &self,
        stranger: &Helper,
        judge: &Judge,
        samples: &[Sample],
    ) -> Result<()> {
        if reference::ensure_passes(stranger, judge, samples).is_ok() {
            return Ok(());
        }
        let mut legal: Vec<Sample> = Vec::new();
        for sample in samples.iter().filter(|sample| sample.input_path.exists()) {
            // A validator is strict about white space, and a pasted sample is not.
            let mut input = text::trimmed(&text::read(&sample.input_path)?);
            input.push(b'\n');
            if self.objection_to(&input, &sample.name)?.is_none() {
                legal.push(sample.clone());
            }
        }
        reference::ensure_passes(stranger, judge, &legal)
    }
}
