//! Runs a solution on a case, and judges it in the way that the problem asks for: by comparison,
//! by a checker or by an interactor.

use std::fs;

use anyhow::{bail, ensure, Result};

use crate::diff::{self, excerpt};
use crate::helper::{Helper, Workshop};
use crate::runner::{Failure, Launch, Run, Runner, Talk};
use crate::samples::Case;
use crate::settings::{Protocol, Settings};
use crate::text;
use crate::verdict::{self, Judgement, Verdict};

pub struct Referee {
    pub settings: Settings,
    checker: Option<Helper>,
    interactor: Option<Helper>,
}

impl Referee {
    pub fn new(settings: Settings, workshop: &Workshop<'_>) -> Result<Referee> {
        let helper = |role: &str, line: Option<&str>| {
            line.map(|line| workshop.helper(role, line, &settings.folder))
                .transpose()
        };
        Ok(Referee {
            checker: helper("checker", settings.checker.as_deref())?,
            interactor: helper("interactor", settings.interactor.as_deref())?,
            settings,
        })
    }

    /// An error means that the checker or the interactor failed.
    pub fn try_case(
        &self,
        runner: &mut Runner,
        solution: &Launch,
        case: &Case,
    ) -> Result<(Run, Judgement)> {
        let run = self.run(runner, solution, case)?;
        let judgement = self.judge(runner, &run, case)?;
        Ok((run, judgement))
    }

    /// The first half of [`try_case`](Self::try_case), for a run that may need no verdict.
    pub fn run(&self, runner: &mut Runner, solution: &Launch, case: &Case) -> Result<Run> {
        let Some(interactor) = &self.interactor else {
            return runner.run(solution, &case.input);
        };
        let mut launch = interactor.launch.clone();
        launch
            .words
            .push(runner.write("input", &case.input)?.into());
        let written = runner.write("written", b"")?;
        if self.settings.interactor_protocol.is_some() {
            launch.words.push(written.clone().into());
            if let Some(answer) = &case.answer {
                launch.words.push(runner.write("answer", answer)?.into());
            }
        }
        let mut run = runner.run_with(solution, launch)?;
        run.stdout = fs::read(written)?;
        Ok(run)
    }

    /// The second half. Where no answer is known and nothing else judges, every output passes.
    pub fn judge(&self, runner: &mut Runner, run: &Run, case: &Case) -> Result<Judgement> {
        let ending = match (
            self.interactor.as_ref().zip(run.talk.as_deref()),
            &run.failure,
        ) {
            (Some((interactor, talk)), _) => self.judge_talk(interactor, run, talk)?,
            (None, Some(failure)) => failed(failure, None),
            (None, None) => Judgement::new(Verdict::Accepted, String::new()),
        };
        match (&self.checker, &case.answer, &run.talk) {
            _ if ending.verdict != Verdict::Accepted => Ok(ending),
            (Some(checker), Some(_), _) | (Some(checker), _, Some(_)) => {
                self.check(checker, runner, case, &run.stdout)
            }
            (None, Some(answer), None) => Ok(verdict::by_comparison(
                answer,
                &run.stdout,
                self.settings.tolerance,
            )),
            _ => Ok(ending),
        }
    }

    /// A broken checker looks like one that rejects, so a rejection is tried on the answer too.
    fn check(
        &self,
        checker: &Helper,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
    ) -> Result<Judgement> {
        let mut judgement = self.ask(checker, runner, case, output)?;
        let Some(answer) = case
            .answer
            .as_ref()
            .filter(|_| judgement.verdict != Verdict::Accepted)
        else {
            return Ok(judgement);
        };
        let of_answer = self.ask(checker, runner, case, answer)?;
        judgement.details += &diff::between(answer, output);
        if of_answer.verdict != Verdict::Accepted {
            let (name, said) = (&checker.name, of_answer.details);
            ensure!(
                !text::same_lines(answer, output),
                "{name} failed: it rejects the expected answer itself\n{said}"
            );
            judgement.is_doubtful = true;
            judgement.details +=
                &format!("{name} rejects the expected answer too, so it may be broken\n");
        }
        Ok(judgement)
    }

    fn ask(
        &self,
        checker: &Helper,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
    ) -> Result<Judgement> {
        let (protocol, mut launch) = (self.settings.checker_protocol, checker.launch.clone());
        let answer = case.answer.as_deref().unwrap_or_default();
        let mut files = [
            ("input", &case.input[..]),
            ("output", output),
            ("answer", answer),
        ];
        if protocol == Some(Protocol::Boj) {
            files.swap(1, 2);
        }
        for (name, content) in files {
            launch.words.push(runner.write(name, content)?.into());
        }
        let run = runner.run(&launch, b"");
        let run = run.map_err(|error| error.context(format!("{} failed", checker.name)))?;
        let said = text::normalize(&[&run.stdout[..], &run.stderr].concat());
        ruling(checker, protocol, &run, excerpt("checker", &said))
    }

    fn judge_talk(&self, interactor: &Helper, run: &Run, talk: &Talk) -> Result<Judgement> {
        let said = excerpt("the end of the conversation", talk.last_lines.as_bytes())
            + &excerpt("interactor", &talk.interactor.stderr);
        // Once one side has failed, the other's failure only follows from that.
        let blames_solution = talk.interactor.failure.is_none() || !talk.interactor_ended_first;
        match run.failure.as_ref().filter(|_| blames_solution) {
            Some(failure) => Ok(failed(failure, Some(&said))),
            None => ruling(
                interactor,
                self.settings.interactor_protocol,
                &talk.interactor,
                said,
            ),
        }
    }
}

/// What the way in which a checker or an interactor ended means.
fn ruling(
    helper: &Helper,
    protocol: Option<Protocol>,
    run: &Run,
    said: String,
) -> Result<Judgement> {
    let name = &helper.name;
    let verdict = match (&run.failure, protocol, run.usage.exit_code) {
        (None, ..) => Verdict::Accepted,
        // A failed `assert` aborts in C++, and exits with 1 or 101 in other languages.
        (Some(Failure::Crash(_)), Some(Protocol::Boj), _) | (_, _, Some(1)) => Verdict::WrongAnswer,
        // testlib's 4 is text after the answer, and its 8 an early end.
        (_, Some(Protocol::Testlib), Some(2 | 4 | 8)) => Verdict::PresentationError,
        (Some(failure), None, _) => {
            bail!("{name} failed: it {failure}, where 0 accepts and 1 rejects\n{said}")
        }
        (Some(failure), ..) => bail!("{name} failed: it {failure}\n{said}"),
    };
    Ok(Judgement::new(verdict, said))
}

fn failed(failure: &Failure, conversation: Option<&str>) -> Judgement {
    let hint = match failure {
        Failure::Stack(_) => {
            "hint: look for endless recursion. For deep recursion on any system, start with \
             `boj::run_deep(solve)`\n"
        }
        Failure::Waiting(_) if conversation.is_some() => {
            "hint: both sides may be waiting. End each question with a line end and flush it; \
             `Io` flushes by itself before it reads\n"
        }
        _ => "",
    };
    let conversation = conversation.unwrap_or_default();
    Judgement::new(
        failure.verdict(),
        format!("{failure}\n{conversation}{hint}"),
    )
}
