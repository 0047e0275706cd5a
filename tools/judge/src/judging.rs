//! Runs a solution on a case, and judges it in the way that the problem asks for: by comparison,
//! by a checker or by an interactor.

use std::ffi::OsString;
use std::fs;

use anyhow::{bail, ensure, Context, Result};
use tempfile::TempDir;

use crate::diff::{self, excerpt};
use crate::helper::{Compilers, Helper};
use crate::runner::{self, Failure, Launch, Run, Talk};
use crate::samples::Case;
use crate::settings::{Protocol, Settings};
use crate::text;
use crate::verdict::{self, Code, Verdict};

pub struct Judge {
    pub settings: Settings,
    checker: Option<Helper>,
    interactor: Option<Helper>,
}

impl Judge {
    pub fn new(settings: Settings, compilers: &Compilers<'_>) -> Result<Judge> {
        let helper = |role: &str, line: Option<&str>| {
            line.map(|line| compilers.helper(role, line, &settings.folder))
                .transpose()
        };
        Ok(Judge {
            checker: helper("checker", settings.checker.as_deref())?,
            interactor: helper("interactor", settings.interactor.as_deref())?,
            settings,
        })
    }

    pub fn run(&self, solution: &Launch, case: &Case) -> Result<Run> {
        let Some(interactor) = &self.interactor else {
            return runner::run(solution, &case.input);
        };
        let mut files = vec![("input", &case.input[..])];
        if self.settings.interactor_protocol.is_some() {
            files.push(("written", b""));
            files.extend(case.answer.as_deref().map(|answer| ("answer", answer)));
        }
        let (launch, folder) = with_files(interactor, &files)?;
        let mut run = runner::talk(solution, launch)?;
        run.stdout = fs::read(folder.path().join("written")).unwrap_or_default();
        Ok(run)
    }

    /// Where no answer is known and nothing else judges, every output passes. An error means that
    /// the checker or the interactor failed.
    pub fn verdict(&self, run: &Run, case: &Case) -> Result<Verdict> {
        let ending = match (
            self.interactor.as_ref().zip(run.talk.as_deref()),
            &run.failure,
        ) {
            (Some((interactor, talk)), _) => self.judge_talk(interactor, run, talk)?,
            (None, Some(failure)) => failed(failure, None),
            (None, None) => Verdict::ACCEPTED,
        };
        match (&self.checker, &case.answer, &run.talk) {
            _ if !ending.is_accepted() => Ok(ending),
            (Some(checker), Some(_), _) | (Some(checker), _, Some(_)) => {
                self.check(checker, case, &run.stdout)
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
    fn check(&self, checker: &Helper, case: &Case, output: &[u8]) -> Result<Verdict> {
        let mut verdict = self.ask(checker, case, output)?;
        let Some(answer) = case.answer.as_ref().filter(|_| !verdict.is_accepted()) else {
            return Ok(verdict);
        };
        let of_answer = self.ask(checker, case, answer)?;
        verdict.details += &diff::between(answer, output);
        if !of_answer.is_accepted() {
            let (name, said) = (&checker.name, of_answer.details);
            ensure!(
                !text::same_lines(answer, output),
                "{name} failed: it rejects the expected answer itself\n{said}"
            );
            verdict.is_doubtful = true;
            verdict.details +=
                &format!("{name} rejects the expected answer too, so it may be broken\n");
        }
        Ok(verdict)
    }

    fn ask(&self, checker: &Helper, case: &Case, output: &[u8]) -> Result<Verdict> {
        let (protocol, answer) = (
            self.settings.checker_protocol,
            case.answer.as_deref().unwrap_or_default(),
        );
        let mut files = [
            ("input", &case.input[..]),
            ("output", output),
            ("answer", answer),
        ];
        if protocol == Some(Protocol::Boj) {
            files.swap(1, 2);
        }
        let (launch, _folder) = with_files(checker, &files)?;
        let run = runner::run(&launch, b"").with_context(|| format!("{} failed", checker.name))?;
        let said = text::normalize(&[&run.stdout[..], &run.stderr].concat());
        ruling(checker, protocol, &run, excerpt("checker", &said))
    }

    fn judge_talk(&self, interactor: &Helper, run: &Run, talk: &Talk) -> Result<Verdict> {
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

/// With a file for each name and content as its last arguments. They last as long as the folder.
fn with_files(helper: &Helper, files: &[(&str, &[u8])]) -> Result<(Launch, TempDir)> {
    let (mut launch, folder) = (helper.launch.clone(), tempfile::tempdir()?);
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::write(&path, content)?;
        launch.words.push(OsString::from(path));
    }
    Ok((launch, folder))
}

/// What the way in which a checker or an interactor ended means.
fn ruling(helper: &Helper, protocol: Option<Protocol>, run: &Run, said: String) -> Result<Verdict> {
    let name = &helper.name;
    let code = match (&run.failure, protocol, run.exit_code) {
        (None, ..) => return Ok(Verdict::ACCEPTED),
        // A failed `assert` aborts in C++, and exits with 1 or 101 in other languages.
        (Some(Failure::Crash(_)), Some(Protocol::Boj), _) | (_, _, Some(1)) => Code::Wa,
        // testlib's 4 is text after the answer, and its 8 an early end.
        (_, Some(Protocol::Testlib), Some(2 | 4 | 8)) => Code::Pe,
        (Some(failure), None, _) => {
            bail!("{name} failed: it {failure}, where 0 accepts and 1 rejects\n{said}")
        }
        (Some(failure), ..) => bail!("{name} failed: it {failure}\n{said}"),
    };
    Ok(Verdict::new(code, said))
}

fn failed(failure: &Failure, conversation: Option<&str>) -> Verdict {
    let hint = match failure {
        Failure::Stack { .. } => {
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
    Verdict::new(failure.code(), format!("{failure}\n{conversation}{hint}"))
}
