//! Gets the answer for an input, from the reference or from a file.

use anstream::println;
use anyhow::Result;
use judge::compilers::Compilers;
use judge::helper::Helper;
use judge::judging::Judge;
use judge::reference;
use judge::samples::Sample;
use judge::text;
use judge::verdict::Code;

use super::choice::Chosen;
use super::inputs::Input;
use super::validator::Validator;
use crate::collection::NAME;
use crate::paths::file_name;

pub enum Reply {
    Answer(Answer),
    /// There is no reference.
    Unknown,
    /// The reference has run out of time, which is no fault of a slow but sure one.
    TooSlow,
}

pub struct Answer {
    pub text: Vec<u8>,
    /// As in "the reference `ref.py`".
    pub author: String,
    pub is_strangers: bool,
}

/// What a reference has to go through before it is believed.
#[derive(Clone, Copy)]
pub struct Exam<'a> {
    pub compilers: &'a Compilers<'a>,
    pub judge: &'a Judge,
    pub samples: &'a [Sample],
    pub validator: &'a Validator<'a>,
}

impl Exam<'_> {
    /// `built` is what came of building `reference`.
    pub fn passed_by(&self, reference: &Chosen, built: Result<Helper>) -> Result<Helper> {
        let helper = built?;
        if reference.is_strangers {
            self.validator
                .ensure_passes_legal_samples(&helper, self.judge, self.samples)?;
        } else {
            reference::ensure_passes(&helper, self.judge, self.samples)?;
        }
        Ok(helper)
    }
}

#[derive(Default)]
pub struct Answers {
    pub reference: Option<Helper>,
    is_strangers: bool,
    /// The collection's other references, which have not been built.
    pub others: Vec<Chosen>,
}

impl Answers {
    /// Takes the first of `chosen` that passes the samples. `first` is what came of building the
    /// first, if there is one.
    pub fn new(
        chosen: &[Chosen],
        mut first: Option<Result<Helper>>,
        exam: &Exam<'_>,
    ) -> Result<Answers> {
        for (index, reference) in chosen.iter().enumerate() {
            let others = chosen[index + 1..].to_vec();
            let built = first
                .take()
                .unwrap_or_else(|| reference.build(exam.compilers));
            match exam.passed_by(reference, built) {
                Ok(helper) => {
                    return Ok(Answers {
                        reference: Some(helper),
                        is_strangers: reference.is_strangers,
                        others,
                    })
                }
                Err(error) if others.is_empty() => return Err(error),
                Err(error) => note_that_it_is_left_out(&error),
            }
        }
        Ok(Answers::default())
    }

    /// The solver's answer file comes before the reference, and the collection's after it.
    pub fn reply_to(&self, input: &Input) -> Result<Reply> {
        if !input.is_strangers || self.reference.is_none() {
            if let Some(answer) = stored_answer(input)? {
                return Ok(Reply::Answer(answer));
            }
        }
        let Some(reference) = &self.reference else {
            return Ok(Reply::Unknown);
        };
        let run = reference.run(&[], &input.text, &input.title)?;
        if run
            .failure
            .as_ref()
            .is_some_and(|failure| failure.code() == Code::Tle)
        {
            return Ok(Reply::TooSlow);
        }
        Ok(Reply::Answer(Answer {
            text: reference.output_of(run, &input.text, &input.title)?,
            author: reference.name.clone(),
            is_strangers: self.is_strangers,
        }))
    }
}

fn stored_answer(input: &Input) -> Result<Option<Answer>> {
    let Some(file) = input.answer_file.as_ref().filter(|file| file.exists()) else {
        return Ok(None);
    };
    let name = file_name(file);
    let author = if input.is_strangers {
        format!("the {NAME} file `{name}`")
    } else {
        format!("the file `{name}`")
    };
    Ok(Some(Answer {
        text: text::read_as_saved(file)?,
        author,
        is_strangers: input.is_strangers,
    }))
}

/// The first line of the error names the reference and the cause.
pub fn note_that_it_is_left_out(error: &anyhow::Error) {
    let text = format!("{error:#}");
    let reason = text.lines().next().unwrap_or_default();
    println!("note: {}; it is left out", reason.trim_end_matches(':'));
}
