//! The collection's validator and its other references. A stranger's input or answer counts against
//! a solution only if they confirm it, and they are built only once there is something to confirm.

use std::thread;

use anyhow::Result;
use judge::compilers::Compilers;
use judge::diff::{self, excerpt};
use judge::helper::Helper;
use judge::judging::Judge;
use judge::reference::Reference;
use judge::samples::{Case, Sample};
use judge::verdict::Code;

use super::answers::note_that_it_is_left_out;
use super::choice::Chosen;
use super::inputs::Input;
use super::side_by_side::{finished, start_building};

pub struct Witnesses<'a> {
    pub chosen_validator: Option<&'a Chosen>,
    pub chosen_references: &'a [Chosen],
    pub compilers: &'a Compilers<'a>,
    pub judge: &'a Judge,
    /// A reference has a say only if it passes these.
    pub samples: &'a [Sample],
    pub built: Option<Built>,
}

pub struct Built {
    validator: Option<Helper>,
    references: Vec<Helper>,
}

impl Witnesses<'_> {
    /// What the validator says if it rejects the input. The solver's own inputs are not questioned.
    pub fn objection_to_input(&mut self, input: &Input) -> Result<Option<String>> {
        if !input.is_strangers {
            return Ok(None);
        }
        let Some(validator) = &self.built()?.validator else {
            return Ok(None);
        };
        let run = validator.run(&[], &input.text, &input.title)?;
        if run.failure.is_none() {
            return Ok(None);
        }
        Ok(Some(format!(
            "{} rejects the input of {}\n{}{}",
            validator.name,
            input.title,
            excerpt("input", &input.text),
            excerpt("validator", &run.stderr)
        )))
    }

    /// What another reference does if it disagrees with the answer in `case`, which is `author`'s.
    pub fn objection_to_answer(
        &mut self,
        case: &Case,
        title: &str,
        author: &str,
    ) -> Result<Option<String>> {
        let judge = self.judge;
        for other in &self.built()?.references {
            let run = other.run(&[], &case.input, title)?;
            let details = match judge.verdict(&run, case) {
                // One that is too slow has no opinion.
                Ok(verdict) if matches!(verdict.code, Code::Ac | Code::Tle) => continue,
                Ok(verdict) => verdict.details,
                // A checker gives up on an output that is better than the answer.
                Err(_) => diff::between(case.answer.as_deref().unwrap_or_default(), &run.stdout),
            };
            let input = excerpt("input", &case.input);
            return Ok(Some(format!(
                "on {title}, {} (+) disagrees with {author} (-)\n{input}{details}",
                other.name
            )));
        }
        Ok(None)
    }

    fn built(&mut self) -> Result<&Built> {
        let built = match self.built.take() {
            Some(built) => built,
            None => self.build()?,
        };
        Ok(self.built.insert(built))
    }

    fn build(&self) -> Result<Built> {
        thread::scope(|scope| {
            let validator = start_building(scope, self.chosen_validator, self.compilers);
            let others = start_building(scope, self.chosen_references, self.compilers);
            let mut references: Vec<Helper> = Vec::new();
            for other in finished(others) {
                match other.and_then(|helper| Reference::tried(helper, self.judge, self.samples)) {
                    Ok(reference) => references.push(reference.helper),
                    Err(error) => note_that_it_is_left_out(&error),
                }
            }
            let validator = finished(validator).pop().transpose()?;
            Ok(Built {
                validator,
                references,
            })
        })
    }
}
