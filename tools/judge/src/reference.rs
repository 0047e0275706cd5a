//! A program that gives the right answer for any input.

use std::path::Path;

use anyhow::{bail, Result};

use crate::compilers::Compilers;
use crate::helper::{has_overflowed, Build, Helper};
use crate::judging::Judge;
use crate::languages::{self, REFERENCES};
use crate::samples::{self, Case, Sample};
use crate::settings::Settings;
use crate::verdict::Code;

/// A reference that has passed the samples.
pub struct Reference {
    helper: Helper,
}

impl Reference {
    /// The reference in the problem's folder, if one of `samples` lacks its answer.
    pub fn if_needed(
        samples: &[Sample],
        judge: &Judge,
        compilers: &Compilers<'_>,
    ) -> Result<Option<Reference>> {
        let settings = &judge.settings;
        if !samples.iter().any(|sample| sample.lacks_answer(settings)) {
            return Ok(None);
        }
        let references = languages::programs_in(&settings.folders, REFERENCES)?;
        let Some(file) = references.buildable.first() else {
            return Ok(None);
        };
        let helper = compilers.helper_from("reference", file, &Build::Plain)?;
        let samples = samples::list_all(&settings.folders)?;
        ensure_passes(&helper, judge, &samples, |_| true)?;
        Ok(Some(Reference { helper }))
    }
}

#[derive(PartialEq)]
pub enum Exam {
    Passed,
    /// The helper has stopped at an overflow on a sample, which says nothing about its answer.
    Overflowed,
}

/// Fails unless the helper passes the samples. It may run out of time on some, and fail those that
/// are not legal, as long as it passes one.
pub fn ensure_passes(
    helper: &Helper,
    judge: &Judge,
    samples: &[Sample],
    is_legal: impl Fn(&[u8]) -> bool,
) -> Result<Exam> {
    let mut has_passed = false;
    let mut exam = Exam::Passed;
    let mut excused: Option<anyhow::Error> = None;
    for sample in samples {
        if !sample.input_path.exists() || !sample.answer_path.exists() {
            continue;
        }
        let mut case = sample.read()?;
        case.ignores_padding = true;
        let occasion = format!("the sample {}", sample.name);
        let run = helper.run(&[], &case.input, &occasion)?;
        if has_overflowed(&run) {
            exam = Exam::Overflowed;
            continue;
        }
        let verdict = judge.verdict(&run, &case)?;
        if verdict.is_accepted() {
            has_passed = true;
            continue;
        }
        let reason = format!("{}\n{}", verdict.code, verdict.details);
        let error = helper.blame(&occasion, &reason, &case.input, &run);
        if verdict.code != Code::Tle && is_legal(&case.input) {
            return Err(error);
        }
        excused = Some(error);
    }
    match excused {
        Some(error) if !has_passed => bail!("{error}It passes no sample, and so is untried"),
        _ => Ok(exam),
    }
}

/// Reads a sample, and has the reference answer it if its own answer is missing.
pub fn load_case(
    sample: &Sample,
    settings: &Settings,
    reference: Option<&Reference>,
) -> Result<Case> {
    if let Some(trouble) = missing_half(sample, settings, reference) {
        bail!("{trouble}");
    }
    let mut case = sample.read()?;
    if let (None, Some(reference)) = (&case.answer, reference) {
        let occasion = format!("the sample {}", sample.name);
        case.answer = Some(reference.helper.output(&[], &case.input, &occasion)?);
        case.ignores_padding = true;
    }
    Ok(case)
}

/// Why a sample cannot be judged, if one of its files is missing.
pub fn missing_half(
    sample: &Sample,
    settings: &Settings,
    reference: Option<&Reference>,
) -> Option<String> {
    if !sample.input_path.exists() {
        return Some(lacks(&sample.answer_path, &sample.input_path));
    }
    if !sample.lacks_answer(settings) || reference.is_some() {
        return None;
    }
    let mut trouble = lacks(&sample.input_path, &sample.answer_path);
    let references = languages::programs_in(&settings.folders, REFERENCES).unwrap_or_default();
    if let Some(file) = references.in_other_languages.first() {
        trouble += &format!(", and we do not build {}", file.name);
    }
    Some(trouble)
}

fn lacks(present: &Path, missing: &Path) -> String {
    let missing = missing.file_name().unwrap_or_default();
    format!(
        "{} has no {} beside it",
        present.display(),
        missing.display()
    )
}
