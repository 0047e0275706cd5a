//! Runs a solution on a case, and judges it in the way that the problem asks for: by comparison,
//! by a checker or by an interactor.

use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};

use crate::diff::{self, excerpt};
use crate::runner::{Launch, Limits, Run, Runner, Talk};
use crate::samples::Case;
use crate::settings::{Protocol, Settings};
use crate::verdict::{self, Judgement, Verdict};
use crate::{command, text};

/// Makes an executable of a `.rs` file.
pub type Build<'a> = &'a dyn Fn(&Path) -> Result<PathBuf>;

/// The words of a command that runs in `folder`, with a `.rs` file replaced by its executable.
pub fn helper(line: &str, folder: &Path, build: Option<Build<'_>>) -> Result<Launch> {
    let mut launch = Launch::new(command::split(line, folder)?, Limits::HELPER);
    let program = folder.join(&launch.words[0]);
    if let Some(build) = build.filter(|_| program.extension().is_some_and(|end| end == "rs")) {
        launch.words[0] = build(&program)?.into();
    }
    launch.folder = Some(folder.into());
    Ok(launch)
}

pub struct Referee {
    settings: Settings,
    runner: Runner,
    /// The checker or the interactor, and what to call it.
    helper: Option<(Launch, String)>,
}

impl Referee {
    pub fn new(settings: &Settings, runner: Runner, build: Option<Build<'_>>) -> Result<Referee> {
        let mut found = None;
        for (role, line) in [
            ("checker", &settings.checker),
            ("interactor", &settings.interactor),
        ] {
            let Some(line) = line else { continue };
            let name = format!("the {role} `{line}`");
            let launch = helper(line, &settings.folder, build);
            found = Some((
                launch.with_context(|| format!("{name} cannot be used"))?,
                name,
            ));
        }
        Ok(Referee {
            settings: settings.clone(),
            runner,
            helper: found,
        })
    }

    pub fn in_this_process(settings: &Settings, build: Option<Build<'_>>) -> Result<Referee> {
        Referee::new(settings, Runner::in_this_process()?, build)
    }

    /// One that judges in the same way, and can work at the same time.
    pub fn twin(&self, runner: Runner) -> Referee {
        Referee {
            settings: self.settings.clone(),
            runner,
            helper: self.helper.clone(),
        }
    }

    /// Returns at once; [`finish`](Self::finish) must follow.
    pub fn begin(&mut self, solution: Launch, input: &[u8]) -> Result<()> {
        let interactor = self
            .helper
            .clone()
            .filter(|_| self.settings.interactor.is_some());
        self.runner
            .begin(solution, input, interactor.map(|(launch, _)| launch))
    }

    pub fn finish(&mut self) -> Result<Run> {
        self.runner.finish()
    }

    /// Without a `case`, no answer is known, and every output passes. An error means that the
    /// checker or the interactor failed.
    pub fn judge(&mut self, run: &Run, case: Option<&Case>) -> Result<Judgement> {
        match (&run.talk, &run.failure, case) {
            (Some(talk), ..) => self.judge_talk(run, talk).with_context(|| self.failed()),
            (None, Some((verdict, reason)), _) => Ok(judgement(*verdict, format!("{reason}\n"))),
            (None, None, Some(case)) => self.judge_output(case, &run.stdout),
            (None, None, None) => Ok(judgement(Verdict::Accepted, String::new())),
        }
    }

    pub(crate) fn judge_output(&mut self, case: &Case, output: &[u8]) -> Result<Judgement> {
        match self
            .helper
            .clone()
            .filter(|_| self.settings.checker.is_some())
        {
            Some((checker, _)) => self
                .ask(checker, case, output)
                .with_context(|| self.failed()),
            None => Ok(verdict::by_comparison(
                &case.answer,
                output,
                self.settings.tolerance,
            )),
        }
    }

    fn failed(&self) -> String {
        format!(
            "{} failed",
            self.helper.as_ref().map_or("", |(_, name)| name)
        )
    }

    fn ask(&mut self, mut checker: Launch, case: &Case, output: &[u8]) -> Result<Judgement> {
        let protocol = self.settings.checker_protocol;
        let mut files = [
            ("input", &case.input[..]),
            ("output", output),
            ("answer", &case.answer),
        ];
        if protocol == Some(Protocol::Boj) {
            files.swap(1, 2);
        }
        for (name, content) in files {
            checker.words.push(self.runner.write(name, content)?.into());
        }
        self.runner.begin(checker, b"", None)?;
        let run = self.runner.finish()?;
        let said = excerpt(
            "checker",
            &text::normalize(&[run.stdout, run.stderr].concat()),
        );
        let verdict = match (run.failure, protocol, run.usage.exit_code) {
            (None, ..) => Verdict::Accepted,
            // A failed `assert` aborts in C++, and exits with 1 or 101 in other languages.
            (Some((Verdict::RuntimeError, _)), Some(Protocol::Boj), _) => Verdict::WrongAnswer,
            (_, _, Some(1)) => Verdict::WrongAnswer,
            // testlib's 4 is text after the answer, and its 8 an early end.
            (_, Some(Protocol::Testlib), Some(2 | 4 | 8)) => Verdict::PresentationError,
            (Some((_, reason)), None, _) => {
                bail!("it {reason}, where 0 accepts and 1 rejects\n{said}")
            }
            (Some((_, reason)), ..) => bail!("it {reason}\n{said}"),
        };
        Ok(judgement(
            verdict,
            said + &diff::between(&case.answer, output),
        ))
    }

    fn judge_talk(&self, run: &Run, talk: &Talk) -> Result<Judgement> {
        let said = excerpt("the end of the conversation", talk.last_lines.as_bytes())
            + &excerpt("interactor", &talk.interactor.stderr);
        // Once one side has failed, the other's failure only follows from that.
        let blames_solution = talk.interactor.failure.is_none() || !talk.interactor_ended_first;
        if let Some((verdict, reason)) = run.failure.as_ref().filter(|_| blames_solution) {
            let hint = match run.was_stopped_while_waiting() {
                true => {
                    "hint: both sides may be waiting. End each question with a line end and \
                    flush it; `Io` flushes by itself before it reads\n"
                }
                false => "",
            };
            return Ok(judgement(*verdict, format!("{reason}\n{said}{hint}")));
        }
        match (&talk.interactor.failure, talk.interactor.usage.exit_code) {
            (None, _) => Ok(judgement(Verdict::Accepted, said)),
            (_, Some(1)) => Ok(judgement(Verdict::WrongAnswer, said)),
            (Some((_, reason)), _) => bail!("it {reason}, where 0 accepts and 1 rejects\n{said}"),
        }
    }
}

fn judgement(verdict: Verdict, mut details: String) -> Judgement {
    if verdict == Verdict::Accepted {
        details.clear();
    }
    Judgement { verdict, details }
}
