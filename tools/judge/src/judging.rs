//! Runs a solution on a case, and judges it in the way that the problem asks for: by comparison,
//! by a checker or by an interactor.

use std::ffi::OsString;
use std::fs;

use anyhow::{bail, ensure, Context, Result};
use tempfile::TempDir;

use crate::diff::{self, excerpt};
use crate::helper::{self, Compilers, Helper};
use crate::runner::{self, Failure, Launch, Run, Talk};
use crate::samples::Case;
use crate::settings::{Protocol, Settings, CHECKER};
use crate::text;
use crate::verdict::{self, Code, Verdict};

pub struct Judge {
    pub settings: Settings,
    checker: Option<Helper>,
    interactor: Option<Helper>,
}

impl Judge {
    pub fn new(settings: Settings, compilers: &Compilers<'_>) -> Result<Judge> {
        let unbuilt = helper::named(&settings.folder, &[CHECKER])?.1;
        if let Some(name) = unbuilt
            .first()
            .filter(|_| !settings.allows_several_answers())
        {
            bail!(
                "we do not build {name}; in problem.toml, set `checker` to a command that runs it"
            );
        }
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
        let (launch, folder) = self.interactor_for(interactor, case)?;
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
            (Some((interactor, talk)), _) => self.judge_talk(interactor, run, talk, case)?,
            (None, Some(failure)) => failed(failure, None),
            (None, None) => Verdict::ACCEPTED,
        };
        if !ending.is_accepted() {
            return Ok(ending);
        } else if has_panicked(&run.stderr) {
            return Ok(Verdict::new(
                Code::Re,
                "a thread panicked, although the program went on\n".into(),
            ));
        }
        let Some(saved) = &case.answer else {
            let checker = self.checker.as_ref().filter(|_| run.talk.is_some());
            return checker.map_or(Ok(ending), |checker| {
                self.ask(checker, &case.input, &run.stdout, b"")
            });
        };
        let (clean, tolerance) = (text::normalize(saved), self.settings.tolerance);
        // What cleaning takes from the answer may belong to it. A checker never sees that: it
        // could misread such an answer, and accept anything.
        let matches = |answer: &[u8]| verdict::compare(answer, &run.stdout, tolerance) == Code::Ac;
        if *saved != clean && !matches(&clean) && (matches(saved) || matches(&text::decode(saved)))
        {
            return Ok(Verdict::ACCEPTED);
        }
        match (&self.checker, &run.talk) {
            (Some(checker), _) => self.check(checker, &case.input, &run.stdout, &clean),
            (None, Some(_)) => Ok(Verdict::ACCEPTED),
            (None, None) => Ok(verdict::by_comparison(&clean, &run.stdout, tolerance)),
        }
    }

    /// What judges an output, in words, unless that is a plain comparison.
    pub fn helper_name(&self) -> Option<&str> {
        Some(&self.interactor.as_ref().or(self.checker.as_ref())?.name)
    }

    /// A broken checker accepts all or rejects all, so it also gets an output that it must judge
    /// the other way.
    fn check(
        &self,
        checker: &Helper,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Verdict> {
        let (name, ask) = (&checker.name, |output: &[u8]| {
            self.ask(checker, input, output, answer)
        });
        let mut verdict = ask(output)?;
        if verdict.is_accepted() {
            ensure!(
                answer.trim_ascii().is_empty()
                    || !ask(b"").is_ok_and(|of_nothing| of_nothing.is_accepted()),
                "{name} failed: it accepts an empty output. If it takes the answer before the \
                 output, as BOJ's checkers do, set checker_protocol = \"boj\" in problem.toml"
            );
            return Ok(verdict);
        }
        let of_answer = ask(answer)?;
        if !of_answer.is_accepted() {
            // One that says the same about both has not got as far as the output.
            let said = of_answer.details;
            ensure!(
                !verdict::are_equal(answer, output) && (said.is_empty() || said != verdict.details),
                "{name} failed: it rejects the expected answer itself\n{said}"
            );
            verdict.is_doubtful = true;
            verdict.details +=
                &format!("{name} rejects the expected answer too, so it may be broken\n");
        }
        verdict.details += &diff::between(answer, output);
        Ok(verdict)
    }

    fn ask(&self, checker: &Helper, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Verdict> {
        let protocol = self.settings.checker_protocol;
        let mut files = [("input", input), ("output", output), ("answer", answer)];
        if protocol == Some(Protocol::Boj) {
            files.swap(1, 2);
        }
        let (launch, _folder) = with_files(checker, &files)?;
        let run = runner::run(&launch, b"").with_context(|| format!("{} failed", checker.name))?;
        let said = text::normalize(&[&run.stdout[..], &run.stderr].concat());
        ruling(checker, protocol, &run, excerpt("checker", &said))
    }

    fn interactor_for(&self, interactor: &Helper, case: &Case) -> Result<(Launch, TempDir)> {
        let answer = case.answer.as_deref().map(text::normalize);
        let mut files = vec![("input", &case.input[..])];
        if self.settings.interactor_protocol.is_some() {
            files.push(("written", b""));
            files.extend(answer.as_deref().map(|answer| ("answer", answer)));
        }
        with_files(interactor, &files)
    }

    fn judge_talk(
        &self,
        interactor: &Helper,
        run: &Run,
        talk: &Talk,
        case: &Case,
    ) -> Result<Verdict> {
        // One that cannot start ends as one that rejects does. But it does so by itself too.
        if talk.interactor.failure.is_some() && talk.interactor_was_silent {
            let (launch, _folder) = self.interactor_for(interactor, case)?;
            let alone = runner::until_it_waits(launch)?;
            if let Some(failure @ Failure::Crash(_)) = alone.failure {
                let (name, said) = (&interactor.name, excerpt("stderr", &alone.stderr));
                bail!("{name} failed: it {failure} before the solution had said anything\n{said}");
            }
        }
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

fn has_panicked(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    stderr
        .lines()
        .filter_map(|line| line.split_once("thread '"))
        .any(|(_, rest)| rest.contains(" panicked at "))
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
            bail!("{name} failed: it {failure}, where 0 accepts and 1 rejects. For other rules, set checker_protocol or interactor_protocol\n{said}")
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
