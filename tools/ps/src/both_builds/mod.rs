//! One case, run on the judge's build and on the checked build, and judged.

mod panics;
mod report;

use std::sync::OnceLock;
use std::thread;

use anyhow::Result;
use judge::command::variables_named_in;
use judge::diff;
use judge::helper::Executable;
use judge::judging::Judge;
use judge::runner::{self, Failure, Launch, Limits, Run};
use judge::samples::Case;
use judge::verdict::{are_equal, Code};

use crate::build::{Builder, CheckedBuild, Overflow, Program};
use crate::hints;
pub use report::{label, Report};

/// How the library's warning ends. It is the last thing that a solution writes.
const LEFTOVER: &str = ": ignored text after the last case";

pub struct BothBuilds<'a> {
    builder: &'a Builder,
    program: &'a Program,
    judge: &'a Judge,
    limits: Limits,
    /// Variables that the judge does not have.
    hidden: Vec<String>,
    /// The checked build without overflow checks, once a case has needed it.
    wrapping: Option<CheckedBuild>,
    /// Finding it takes the compiler, so that is done once.
    mixed_output: OnceLock<Option<String>>,
}

impl<'a> BothBuilds<'a> {
    pub fn new(builder: &'a Builder, program: &'a Program, judge: &'a Judge) -> Result<Self> {
        let (mut limits, empty) = (Limits::of(&judge.settings), builder.empty_program()?);
        limits.free_bytes = runner::run(&Launch::new([empty.path()], limits), b"")?.peak_bytes;
        Ok(BothBuilds {
            builder,
            program,
            judge,
            limits,
            hidden: variables_named_in(&program.judges.bundle.text.code),
            wrapping: None,
            mixed_output: OnceLock::new(),
        })
    }

    pub fn run(&mut self, case: &Case) -> Result<Report> {
        let judges = || {
            self.judge
                .run(&self.launch(&self.program.judges, self.limits), case)
        };
        let checked = || {
            self.program
                .checked
                .as_ref()
                .map(|built| self.run_checked(built, case))
        };
        let (run, checked) = match self.judge.settings.interactor {
            // Two interactors at once might write the same files.
            Some(_) => (judges(), checked()),
            None => thread::scope(|scope| {
                let checked = scope.spawn(checked);
                (judges(), checked.join().expect("no panic"))
            }),
        };
        let mut run = run?;
        run.stderr = self
            .program
            .judges
            .explain(&String::from_utf8_lossy(&run.stderr))
            .into();
        let mut report = Report::new(self.judge.verdict(&run, case)?, run);
        if let Some(checked) = checked {
            self.compare(&mut report, checked?, Overflow::Panics, case)?;
        }
        let bundle = &self.program.judges.bundle;
        let mixed_output = || {
            self.mixed_output
                .get_or_init(|| self.builder.mixed_output(&self.program.judges))
        };
        let hint = match report.verdict.code {
            Code::Ac => None,
            Code::Wa | Code::Pe if mixed_output().is_some() => mixed_output().clone(),
            _ => hints::lost_input(&bundle.own_files, &self.builder.workspace.root),
        };
        report
            .notes
            .extend(hint.map(|hint| format!("hint: {hint}")));
        Ok(report)
    }

    fn launch(&self, built: &dyn Executable, limits: Limits) -> Launch {
        let mut launch = Launch::new([built.path()], limits);
        launch.hidden_variables = self.hidden.clone();
        launch
    }

    fn run_checked(&self, built: &CheckedBuild, case: &Case) -> Result<Run> {
        // It is slower and larger, and the limits are not its to meet.
        let mut launch = self.launch(built, self.limits.widened(2, 2));
        launch.backtrace = Some("1".into());
        self.judge.run(&launch, case)
    }

    /// Adds to the report what the checked build shows.
    fn compare(
        &mut self,
        report: &mut Report,
        checked: Run,
        overflow: Overflow,
        case: &Case,
    ) -> Result<()> {
        let stderr = String::from_utf8_lossy(&checked.stderr);
        let (mut own_words, panic) =
            panics::split_at_first(&stderr, &self.program.checked.as_ref().unwrap().own_files);
        let leftover = own_words.trim_end().strip_suffix(LEFTOVER);
        if let Some((before, line)) = leftover.and_then(|text| text.rsplit_once("warning: line ")) {
            report
                .notes
                .push(format!("warning: input line {line}{LEFTOVER}"));
            (own_words, report.left_input_unread) = (before, true);
        }
        report.add_checked_stderr(
            own_words,
            panic.is_none() && checked.exit_code == report.run.exit_code,
        );
        let passed = report.verdict.is_accepted();
        let is_judged = case.answer.is_some() || checked.talk.is_some();
        let finding = match (panic, &checked.failure) {
            (Some(panic), _)
                if panic.is_overflow() && overflow == Overflow::Panics && passed && is_judged =>
            {
                report.notes.push(format!(
                    "warning: the checked build {panic}\nThe judge's build wraps around, and is right on \
                     this case. If you mean that, write `wrapping_add`, `wrapping_mul` and so on."
                ));
                // Again, so that a harmless wrap hides no check that comes after it.
                let build = || {
                    self.builder.checked_build(
                        &self.program.checked.as_ref().unwrap().source,
                        Overflow::Wraps,
                    )
                };
                let wrapping = self.wrapping.take().map_or_else(build, Ok)?;
                let again = self.run_checked(&wrapping, case)?;
                self.wrapping = Some(wrapping);
                return self.compare(report, again, Overflow::Wraps, case);
            }
            // The judge's build has said the same.
            (Some(panic), _) if panic.is_in(&report.run.stderr) => None,
            (Some(panic), _) => Some((Code::Re, format!("{panic}\n"))),
            // An interactor's verdict may be what ended it.
            (None, Some(_)) if !passed => None,
            (None, None | Some(Failure::Crash(_))) => self.difference(report, &checked, case)?,
            (None, Some(limit)) => {
                report.notes.push(format!(
                    "note: the checked build {limit}, so its checks did not finish"
                ));
                None
            }
        };
        if let Some((code, what)) = finding {
            report.add_difference(code, &what, is_judged);
        }
        Ok(())
    }

    /// What the checked build did without a panic, if that is worth telling.
    fn difference(
        &self,
        report: &Report,
        checked: &Run,
        case: &Case,
    ) -> Result<Option<(Code, String)>> {
        let both_only_printed = [checked, &report.run]
            .iter()
            .all(|run| run.failure.is_none() && run.talk.is_none());
        if both_only_printed && are_equal(&checked.stdout, &report.run.stdout) {
            return Ok(None);
        }
        let verdict = self.judge.verdict(checked, case)?;
        Ok(match (report.verdict.code, verdict.code) {
            (Code::Ac, code) if code != Code::Ac => {
                Some((code, format!("got {code}:\n{}", verdict.details)))
            }
            // Its limits are wider, so passing them says nothing.
            (Code::Ac | Code::Tle | Code::Mle, _) if !both_only_printed => None,
            (failed, Code::Ac) if failed != Code::Ac && case.answer.is_some() => {
                Some((Code::Ac, "passed\n".to_owned()))
            }
            _ if both_only_printed && !self.judge.settings.allows_several_answers() => {
                let diff = diff::between(&report.run.stdout, &checked.stdout);
                Some((
                    Code::Wa,
                    format!("printed something else (+) than the judge's build (-):\n{diff}"),
                ))
            }
            _ => None,
        })
    }
}
