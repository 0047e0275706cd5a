//! One case, run on the judge's build and on the checked build, and judged.

mod panics;
mod report;

use std::path::Path;
use std::thread;

use anyhow::Result;
use judge::cache::Kept;
use judge::command::variables_named_in;
use judge::facts::PROGRAM;
use judge::referee::Referee;
use judge::runner::{Failure, Launch, Limits, Run, Runner};
use judge::samples::Case;
use judge::settings::Settings;
use judge::text::same_lines;
use judge::verdict::Verdict;

use crate::build::places::in_own_files;
use crate::build::{Builder, Overflow, Program};
use crate::hints;
use report::Finding;
pub use report::{label, Remark, Trial};

/// Runs cases of one program.
pub struct Trials<'a> {
    builder: &'a Builder<'a>,
    program: &'a Program,
    referee: Referee,
    judges: (Runner, Launch),
    checked: Option<(Runner, Launch)>,
    /// The checked build without overflow checks, once a case has needed it.
    wrapping: Option<Kept<()>>,
}

impl<'a> Trials<'a> {
    pub fn new(builder: &'a Builder<'a>, program: &'a Program, settings: Settings) -> Result<Self> {
        let (mut runner, mut limits) = (builder.workspace.runner()?, Limits::of(&settings));
        let empty = builder.empty_program()?;
        limits.free_bytes = runner
            .run(&Launch::new([empty.folder.join(PROGRAM)], limits), b"")?
            .usage
            .peak_bytes;
        let launch = |executable: &Path, limits: Limits| {
            let mut launch = Launch::new([executable], limits);
            let hidden = variables_named_in(&program.bundle().text.code);
            launch
                .variables
                .extend(hidden.into_iter().map(|name| (name, None)));
            launch
        };
        let mut checked = None;
        if let Some(built) = &program.checked {
            // It is slower and larger, and the limits are not its to meet.
            let mut launch = launch(&built.folder.join(PROGRAM), limits.widened(2, 2));
            launch
                .variables
                .push(("RUST_BACKTRACE".to_owned(), Some("1".to_owned())));
            checked = Some((builder.workspace.runner()?, launch));
        }
        Ok(Trials {
            builder,
            program,
            referee: builder.in_workshop(|workshop| Referee::new(settings, workshop))?,
            judges: (runner, launch(&program.executable(), limits)),
            checked,
            wrapping: None,
        })
    }

    pub fn run(&mut self, case: &Case) -> Result<Trial> {
        let (referee, (runner, launch)) = (&self.referee, &mut self.judges);
        let mut judges = || referee.try_case(runner, launch, case);
        let mut checked = || {
            self.checked
                .as_mut()
                .map(|(runner, launch)| run_checked(referee, runner, launch, case))
        };
        let (judged, checked) = match referee.settings.interactor {
            // Two interactors at once might write the same files.
            Some(_) => (judges(), checked()),
            None => thread::scope(|scope| {
                let checked = scope.spawn(checked);
                (judges(), checked.join().expect("no panic"))
            }),
        };
        let ((mut run, judgement), bundle) = (judged?, self.program.bundle());
        run.stderr = in_own_files(&String::from_utf8_lossy(&run.stderr), &bundle.text).into();
        let mut trial = Trial::new(run, judgement);
        if let Some(checked) = checked {
            self.add_checked_run(&mut trial, checked?, case)?;
        }
        if matches!(
            trial.verdict,
            Verdict::WrongAnswer | Verdict::PresentationError
        ) {
            trial
                .remarks
                .extend(hints::lost_output(bundle).into_iter().map(Remark::Hint));
        }
        if trial.verdict != Verdict::Accepted {
            trial
                .remarks
                .extend(hints::lost_input(bundle).map(Remark::Hint));
        }
        Ok(trial)
    }

    fn add_checked_run(
        &mut self,
        trial: &mut Trial,
        (checked, leftover): (Run, Option<usize>),
        case: &Case,
    ) -> Result<()> {
        let stderr = String::from_utf8_lossy(&checked.stderr);
        let (own_words, panic) = panics::split_at_first(&stderr, &self.program.bundle().own_files);
        trial.set_checked_stderr(own_words, checked.usage.exit_code, panic.is_some());
        trial.remarks.extend(leftover.map(Remark::Leftover));
        let passed = trial.verdict == Verdict::Accepted;
        let is_judged = case.answer.is_some() || checked.talk.is_some();
        let has_wrapped = trial
            .remarks
            .iter()
            .any(|remark| matches!(remark, Remark::Wrapped(_)));
        let finding = match (panic, &checked.failure) {
            (Some(panic), _) if panic.is_overflow() && passed && is_judged && !has_wrapped => {
                trial.remarks.push(Remark::Wrapped(panic));
                let again = self.run_wrapping(case)?;
                return self.add_checked_run(trial, again, case);
            }
            // The judge's build has said the same.
            (Some(panic), _) if panic.is_in(&trial.run.stderr) => None,
            (Some(panic), _) => Some(Finding::Panicked(panic)),
            // An interactor's verdict may be what ended it.
            (None, Some(_)) if !passed => None,
            (None, None | Some(Failure::Crash(_))) => self.other_outcome(trial, &checked, case)?,
            (None, Some(limit)) => {
                trial.remarks.push(Remark::Unfinished(limit.clone()));
                None
            }
        };
        if let Some(finding) = finding {
            trial.add(finding, is_judged);
        }
        Ok(())
    }

    /// So that a harmless wrap hides no check that comes after it.
    fn run_wrapping(&mut self, case: &Case) -> Result<(Run, Option<usize>)> {
        let built = match self.wrapping.take() {
            Some(built) => built,
            None => self
                .builder
                .checked_build(&self.program.source, Overflow::Wraps)?,
        };
        let (runner, launch) = self.checked.as_mut().expect("it has run");
        let words = vec![self.wrapping.insert(built).folder.join(PROGRAM).into()];
        run_checked(
            &self.referee,
            runner,
            &Launch {
                words,
                ..launch.clone()
            },
            case,
        )
    }

    /// What the checked build did without a panic, if that is worth telling.
    fn other_outcome(
        &mut self,
        trial: &Trial,
        checked: &Run,
        case: &Case,
    ) -> Result<Option<Finding>> {
        let both_only_printed = [checked, &trial.run]
            .iter()
            .all(|run| run.failure.is_none() && run.talk.is_none());
        if both_only_printed && same_lines(&checked.stdout, &trial.run.stdout) {
            return Ok(None);
        }
        let judged = self.referee.judge(&mut self.judges.0, checked, case)?;
        Ok(match (trial.verdict, judged.verdict == Verdict::Accepted) {
            (Verdict::Accepted, false) => Some(Finding::Failed(judged)),
            // Its limits are wider, so passing them says nothing.
            (Verdict::Accepted | Verdict::TimeLimit | Verdict::MemoryLimit, _)
                if !both_only_printed =>
            {
                None
            }
            (failed, true) if failed != Verdict::Accepted && case.answer.is_some() => {
                Some(Finding::Passed)
            }
            _ if both_only_printed && !self.referee.settings.allows_several_answers() => {
                Some(Finding::Printed(checked.stdout.clone()))
            }
            _ => None,
        })
    }
}

/// The run, and the line of the input that it left unread.
fn run_checked(
    referee: &Referee,
    runner: &mut Runner,
    launch: &Launch,
    case: &Case,
) -> Result<(Run, Option<usize>)> {
    let mut run = referee.run(runner, launch, case)?;
    let stderr = String::from_utf8_lossy(&run.stderr).into_owned();
    // The library's warning is the last thing that a solution writes.
    let warning = stderr.strip_suffix(": ignored text after the last case\n");
    let Some((own_words, line)) = warning.and_then(|text| text.rsplit_once("warning: line "))
    else {
        return Ok((run, None));
    };
    run.stderr = own_words.into();
    Ok((run, line.parse().ok()))
}
