//! A program that gives the right answer for any input.

use anyhow::Result;

use crate::helper::{self, Compilers, Helper};
use crate::judging::Judge;
use crate::samples;
use crate::verdict::Code;

/// How its name starts, the likeliest first.
pub const NAMES: [&str; 4] = ["ref", "slow", "correct", "brute"];

/// One that has been tried on the samples.
pub struct Reference(pub Helper);

impl Reference {
    /// The one in the problem's folder, if some input there lacks its answer.
    pub fn if_needed(judge: &Judge, compilers: &Compilers<'_>) -> Result<Option<Reference>> {
        let (settings, folder) = (&judge.settings, &judge.settings.folder);
        let is_needed = samples::list(folder)?
            .iter()
            .any(|sample| sample.lacks_answer(settings));
        let found = helper::named(folder, &NAMES)?
            .0
            .into_iter()
            .find(|_| is_needed);
        let prepare =
            |name: String| Reference::tried(compilers.helper("reference", &name, folder)?, judge);
        found.map(prepare).transpose()
    }

    /// It must pass the samples. Being slow is its right, so it may run out of time on some, as
    /// long as it passes one.
    pub fn tried(helper: Helper, judge: &Judge) -> Result<Reference> {
        let (mut has_passed, mut timed_out) = (false, None);
        let mut samples = samples::list(&judge.settings.folder)?;
        samples.retain(|sample| sample.input_path.exists() && sample.answer_path.exists());
        for sample in samples {
            let (case, occasion) = (
                sample.load(&judge.settings, None)?,
                format!("the sample {}", sample.name),
            );
            let run = helper.run(&[], &case.input, &occasion)?;
            let verdict = judge.verdict(&run, &case)?;
            let blame = || {
                helper.blame(
                    &occasion,
                    &format!("{}\n{}", verdict.code, verdict.details),
                    &case.input,
                    &run,
                )
            };
            match verdict.code {
                Code::Ac => has_passed = true,
                Code::Tle => timed_out = Some(blame()),
                _ => return Err(blame()),
            }
        }
        timed_out
            .filter(|_| !has_passed)
            .map_or(Ok(Reference(helper)), Err)
    }
}
