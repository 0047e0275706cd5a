//! Lets an interactor talk with a solution, and works out which side is to blame for a failure.

use std::fs;

use anyhow::{bail, Result};

use crate::diff::excerpt;
use crate::helper::{Helper, WithFiles};
use crate::runner::{self, Failure, Launch, Run, Talk};
use crate::samples::Case;
use crate::settings::Protocol;
use crate::text;
use crate::verdict::Verdict;

/// The file in which a testlib interactor leaves something for the checker.
const WRITTEN: &str = "written";

pub struct Interactor {
    pub helper: Helper,
    /// `None` stands for our own rules.
    pub protocol: Option<Protocol>,
}

impl Interactor {
    /// The run's `stdout` is what the interactor wrote to its file.
    pub fn talk_with(&self, solution: &Launch, case: &Case) -> Result<Run> {
        let command = self.command_for(case)?;
        let mut run = runner::talk(solution, command.launch)?;
        run.stdout = fs::read(command.folder.path().join(WRITTEN)).unwrap_or_default();
        Ok(run)
    }

    /// An error means that the interactor is at fault.
    pub fn verdict(&self, run: &Run, talk: &Talk, case: &Case) -> Result<Verdict> {
        let has_failed = talk.interactor.failure.is_some();
        if has_failed && talk.interactor_was_silent {
            self.ensure_it_starts(case)?;
        }
        let conversation = excerpt("the end of the conversation", talk.last_lines.as_bytes());
        let said = conversation + &excerpt("interactor", &talk.interactor.stderr);
        // Once one side has failed, the other's failure only follows from that.
        let has_failed_first = has_failed && talk.interactor_ended_first;
        match &run.failure {
            Some(failure) if !has_failed_first => Ok(failure.verdict(Some(&said))),
            _ => self.helper.ruling(self.protocol, &talk.interactor, said),
        }
    }

    /// An interactor that cannot start ends just as one that rejects does. The difference is that
    /// it also does so without a solution.
    fn ensure_it_starts(&self, case: &Case) -> Result<()> {
        let command = self.command_for(case)?;
        let alone = runner::until_it_waits(command.launch)?;
        if let Some(failure @ Failure::Crash(_)) = alone.failure {
            let name = &self.helper.name;
            let said = excerpt("stderr", &alone.stderr);
            bail!("{name} failed: it {failure} before the solution had said anything\n{said}");
        }
        Ok(())
    }

    fn command_for(&self, case: &Case) -> Result<WithFiles> {
        let answer = case.answer.as_deref().map(text::normalize);
        let mut files: Vec<(&str, &[u8])> = vec![("input", &case.input)];
        if self.protocol == Some(Protocol::Testlib) {
            files.push((WRITTEN, b""));
            if let Some(answer) = &answer {
                files.push(("answer", answer));
            }
        }
        self.helper.with_files(&files)
    }
}
