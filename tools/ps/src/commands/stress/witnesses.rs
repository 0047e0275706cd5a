//! The collection's validator and its other references. A stranger's input or answer counts against
//! a solution only if they confirm it, and they are built only once there is something to confirm.

use std::thread;

use anyhow::Result;
use judge::diff::{self, excerpt};
use judge::helper::Helper;
use judge::samples::Case;
use judge::verdict::Code;

use super::answers::{note_that_it_is_left_out, Exam};
use super::choice::Chosen;
use super::inputs::Input;
use super::side_by_side::{self, finished, start_building};

pub struct Witnesses<'a> {
    exam: Exam<'a>,
    chosen_references: &'a [Chosen],
    /// Those of them that pass the samples, once they are built.
    references: Option<Vec<Helper>>,
}

impl<'a> Witnesses<'a> {
    pub fn new(exam: Exam<'a>, chosen_references: &'a [Chosen]) -> Witnesses<'a> {
        Witnesses {
            exam,
            chosen_references,
            references: None,
        }
    }

    /// What the validator says if it rejects the input. The solver's own inputs are not questioned.
    pub fn objection_to_input(&mut self, input: &Input) -> Result<Option<String>> {
        if !input.is_strangers {
            return Ok(None);
        }
        // The references are mostly needed next, so they are built beside the validator.
        let validator = self.exam.validator;
        if self.references.is_none() {
            thread::scope(|scope| {
                side_by_side::start(scope, || validator.build());
                self.references();
            });
        }
        validator.objection_to(&input.text, &input.title)
    }

    /// What another reference does if it disagrees with the answer in `case`, which is `author`'s.
    pub fn objection_to_answer(
        &mut self,
        case: &Case,
        title: &str,
        author: &str,
    ) -> Result<Option<String>> {
        let judge = self.exam.judge;
        for other in self.references() {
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

    fn references(&mut self) -> &[Helper] {
        let exam = self.exam;
        let chosen = self.chosen_references;
        self.references.get_or_insert_with(|| {
            let built =
                thread::scope(|scope| finished(start_building(scope, chosen, exam.compilers)));
            let mut references: Vec<Helper> = Vec::new();
            for (reference, built) in chosen.iter().zip(built) {
                match exam.passed_by(reference, built) {
                    Ok(helper) => references.push(helper),
                    Err(error) => note_that_it_is_left_out(&error),
                }
            }
            references
        })
    }
}
