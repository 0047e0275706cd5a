//! Takes from testcase-ac what a page would have told.

use anyhow::Result;
use judge::metadata::Metadata;
use judge::settings::Settings;
use judge::text;

use super::settings::Draft;
use super::solution::one_line;
use crate::collection::{self, Entry, NAME};
use crate::problem::Problem;
use crate::stdout::println;
use crate::store;

pub struct Collected {
    entry: Entry,
    metadata: Metadata,
}

impl Collected {
    /// Returns `None` if the problem has samples already, or if no fetched copy has it.
    pub fn of(problem: &Problem) -> Result<Option<Collected>> {
        let Some(number) = problem.number else {
            return Ok(None);
        };
        if !problem.is_without_samples() {
            return Ok(None);
        }
        let Some(entry) = collection::entry(Some(number))?.filter(Entry::has_problem) else {
            return Ok(None);
        };
        let metadata = entry.metadata()?;
        Ok(Some(Collected { entry, metadata }))
    }

    /// What the solver has set stays.
    pub fn fill(&self, draft: &mut Draft) {
        let metadata = &self.metadata;
        draft.set_if_missing("title", metadata.title.as_ref());
        draft.set_if_missing("time_limit_seconds", metadata.seconds());
        draft.set_if_missing("memory_limit_mb", metadata.megabytes().map(i64::from));
    }

    pub fn describe(&self) -> Result<()> {
        let metadata = &self.metadata;
        let title = one_line(metadata.title.as_deref().unwrap_or("the problem"));
        let count = self.entry.samples()?.len();
        let contents = super::found::contents(metadata.seconds(), metadata.megabytes(), count);
        println!("found {title} in {NAME}: {contents}");
        Ok(())
    }

    /// Saves the samples, and the checker of a special judge.
    pub fn save(&self, problem: &Problem) -> Result<()> {
        for sample in self.entry.samples()? {
            let case = sample.read()?;
            let answer = case.answer.as_deref().map(text::decode);
            store::add_sample(problem, &case.input, answer.as_deref())?;
        }
        let mut settings = Settings::load_all(&problem.folders())?;
        settings.fill_from(self.entry.folder())?;
        self.entry.copy_judging(&settings, problem)?;
        if self.metadata.is_special_judge && !settings.allows_several_answers() {
            println!("{}", super::found::NOTE_ON_SPECIAL_JUDGE);
        }
        Ok(())
    }
}
