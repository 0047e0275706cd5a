//! Runs a solution on a case, and judges it in the way that the problem asks for: by comparison,
//! by a checker or by an interactor.

use anyhow::{bail, Result};

use crate::checker::Checker;
use crate::compilers::Compilers;
use crate::interactor::Interactor;
use crate::runner::{self, Launch, Run};
use crate::samples::Case;
use crate::settings::Settings;
use crate::text;
use crate::verdict::{self, Code, Verdict};

pub struct Judge {
    pub settings: Settings,
    checker: Option<Checker>,
    interactor: Option<Interactor>,
}

impl Judge {
    /// Builds the problem's checker and interactor.
    pub fn new(settings: Settings, compilers: &Compilers<'_>) -> Result<Judge> {
        let folder = &settings.folder;
        if settings.has_room_for_checker() {
            if let Some(name) = settings.unused_checkers()?.first() {
                bail!("we do not build {name}; in problem.toml, set `checker` to a command that runs it");
            }
        }
        let mut checker = None;
        if let Some(line) = &settings.checker {
            let helper = compilers.helper("checker", line, folder)?;
            checker = Some(Checker::new(helper, &settings));
        }
        let mut interactor = None;
        if let Some(line) = &settings.interactor {
            interactor = Some(Interactor {
                helper: compilers.helper("interactor", line, folder)?,
                protocol: settings.interactor_protocol,
            });
        }
        Ok(Judge {
            settings,
            checker,
            interactor,
        })
    }

    pub fn run(&self, solution: &Launch, case: &Case) -> Result<Run> {
        match &self.interactor {
            Some(interactor) => interactor.talk_with(solution, case),
            None => runner::run(solution, &case.input),
        }
    }

    /// Where no answer is known and nothing else judges, every output passes. An error means that
    /// the checker or the interactor failed.
    pub fn verdict(&self, run: &Run, case: &Case) -> Result<Verdict> {
        let of_ending = self.judge_ending(run, case)?;
        if !of_ending.is_accepted() {
            return Ok(of_ending);
        }
        if has_panicked(&run.stderr) {
            let details = "a thread panicked, although the program went on\n";
            return Ok(Verdict::new(Code::Re, details.to_owned()));
        }
        self.judge_output(run, case)
    }

    fn judge_ending(&self, run: &Run, case: &Case) -> Result<Verdict> {
        if let (Some(interactor), Some(talk)) = (&self.interactor, &run.talk) {
            return interactor.verdict(run, talk, case);
        }
        match &run.failure {
            Some(failure) => Ok(failure.verdict(None)),
            None => Ok(Verdict::ACCEPTED),
        }
    }

    fn judge_output(&self, run: &Run, case: &Case) -> Result<Verdict> {
        let is_interactive = run.talk.is_some();
        let Some(saved) = &case.answer else {
            return match &self.checker {
                Some(checker) if is_interactive => checker.ask(&case.input, &run.stdout, b""),
                _ => Ok(Verdict::ACCEPTED),
            };
        };
        let answer = text::normalize(saved);
        if self.matches_only_as_saved(&run.stdout, saved, &answer) {
            return Ok(Verdict::ACCEPTED);
        }
        if let Some(checker) = &self.checker {
            return checker.check(&case.input, &run.stdout, &answer);
        }
        if is_interactive {
            return Ok(Verdict::ACCEPTED);
        }
        let verdict = verdict::by_comparison(&answer, &run.stdout, self.settings.tolerance);
        if verdict.code == Code::Pe && case.ignores_padding {
            let answer = text::trimmed(&answer);
            let output = text::trimmed(&run.stdout);
            return Ok(verdict::by_comparison(&answer, &output, None));
        }
        Ok(verdict)
    }

    /// What cleaning takes from an answer, such as a no-break space, may belong to it. A checker
    /// never gets the answer as saved: it could misread that, and then accept anything.
    fn matches_only_as_saved(&self, output: &[u8], saved: &[u8], cleaned: &[u8]) -> bool {
        let matches =
            |answer: &[u8]| verdict::compare(answer, output, self.settings.tolerance) == Code::Ac;
        if saved == cleaned || matches(cleaned) {
            return false;
        }
        matches(saved) || matches(&text::decode(saved))
    }

    /// The helper that judges an output, in words, or `None` for a plain comparison.
    pub fn helper_name(&self) -> Option<&str> {
        match (&self.interactor, &self.checker) {
            (Some(interactor), _) => Some(&interactor.helper.name),
            (None, Some(checker)) => Some(&checker.helper.name),
            (None, None) => None,
        }
    }
}

fn has_panicked(stderr: &[u8]) -> bool {
    String::from_utf8_lossy(stderr).lines().any(|line| {
        let after_thread = line.split_once("thread '");
        after_thread.is_some_and(|(_, rest)| rest.contains(" panicked at "))
    })
}
