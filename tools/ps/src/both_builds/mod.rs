//! One case, run on the judge's build and on the checked build.
//!
//! The judge's build gives the verdict, the time and the memory. The checked build can only add a
//! finding, which fails the case, or a note. The first of these rules that fits decides:
//!
//! 1. It overflows, and the judge's build is right. That is a note, and the case runs again without
//!    overflow checks, so that a harmless wrap hides no later check.
//! 2. It panics. That is a finding, unless the judge's build has shown the same panic.
//! 3. It fails in another way, and so has the judge's build. That adds nothing.
//! 4. It passes its wider limits. That is a note.
//! 5. It prints the same as the judge's build. That adds nothing.
//! 6. One of the builds is right and the other is wrong. That is a finding.
//! 7. The two print different things where only one answer is right. That is a finding.

mod checked_run;
mod panics;
mod report;

use std::sync::OnceLock;
use std::thread;

use anyhow::Result;
use judge::command::variables_named_in;
use judge::diff;
use judge::helper::Executable;
use judge::judging::Judge;
use judge::runner::{self, Launch, Limits, Run};
use judge::samples::Case;
use judge::verdict::{are_equal, Code};

use crate::build::{Builder, CheckedBuild, Overflow, Program};
use crate::hints;
pub use checked_run::CheckedRun;
use checked_run::{Finding, UNREAD_INPUT};
use panics::Panic;
pub use report::{coloured, early_text, indented, label, Report};

pub struct BothBuilds<'a> {
    builder: &'a Builder,
    program: &'a Program,
    judge: &'a Judge,
    /// While this is set, only the judge's build runs.
    pub skips_checks: bool,
    /// How the judge's build is started.
    launch: Launch,
    /// The checked build without overflow checks, once a case has needed it.
    wrapping: Option<CheckedBuild>,
    /// The hint on `println!` beside `Io`. Finding it takes the compiler, so that is done once.
    mixed_output: OnceLock<Option<String>>,
}

impl<'a> BothBuilds<'a> {
    pub fn new(builder: &'a Builder, program: &'a Program, judge: &'a Judge) -> Result<Self> {
        let mut limits = Limits::of(&judge.settings);
        let empty = builder.empty_program()?;
        limits.free_bytes = runner::run(&Launch::new([empty.path()], limits), b"")?.peak_bytes;
        let mut launch = Launch::new([program.judges.path()], limits);
        launch.hidden_variables = variables_named_in(&program.judges.bundle.text.code);
        Ok(BothBuilds {
            builder,
            program,
            judge,
            skips_checks: false,
            launch,
            wrapping: None,
            mixed_output: OnceLock::new(),
        })
    }

    pub fn run(&mut self, case: &Case) -> Result<Report> {
        let judge = self.judge;
        let build = match &self.program.checked {
            Some(build) if !self.skips_checks => build,
            _ => return self.report(judge.run(&self.launch, case)?, None, case),
        };
        // Two interactors at once might write the same files.
        if judge.settings.interactor.is_some() {
            return self.run_after(CheckedRun::new(build, judge, case)?, case);
        }
        let (run, checked) = thread::scope(|scope| {
            let checked = scope.spawn(|| CheckedRun::new(build, judge, case));
            (
                judge.run(&self.launch, case),
                checked.join().expect("no panic"),
            )
        });
        self.report(run?, Some(checked?), case)
    }

    /// Runs the judge's build on a case that the checked build has run already.
    pub fn run_after(&mut self, checked: CheckedRun, case: &Case) -> Result<Report> {
        let run = self.judge.run(&self.launch, case)?;
        self.report(run, Some(checked), case)
    }

    fn report(&mut self, mut run: Run, checked: Option<CheckedRun>, case: &Case) -> Result<Report> {
        let stderr = String::from_utf8_lossy(&run.stderr);
        let stderr = self.program.judges.explain(&stderr);
        let (_, panic) = panics::split_at_first(&stderr, &self.program.judges.bundle.own_files);
        run.stderr = stderr.into();
        let verdict = self.judge.verdict(&run, case)?;
        let is_judged = case.answer.is_some() || run.talk.is_some();
        let mut report = Report::new(verdict, run, is_judged);
        report.crash = panic;
        if let Some(checked) = checked {
            report.has_overflowed = checked.panic.as_ref().is_some_and(Panic::is_overflow);
            let checked = self.past_harmless_overflow(checked, &mut report, case)?;
            self.add_checked_run(&checked, &mut report, case)?;
        }
        if let Some(hint) = self.hint_for(report.code()) {
            report.notes.push(format!("hint: {hint}"));
        }
        Ok(report)
    }

    /// Rule 1. Any other run is returned as it is.
    fn past_harmless_overflow(
        &mut self,
        checked: CheckedRun,
        report: &mut Report,
        case: &Case,
    ) -> Result<CheckedRun> {
        let Some(panic) = &checked.panic else {
            return Ok(checked);
        };
        if !panic.is_overflow() || !report.is_accepted() || !report.is_judged {
            return Ok(checked);
        }
        report.notes.push(format!(
            "warning: the checked build {panic}\nThe judge's build wraps around, and is right on \
             this case. If you mean that, write `wrapping_add`, `wrapping_mul` and so on."
        ));
        let wrapping = match self.wrapping.take() {
            Some(build) => build,
            None => self
                .builder
                .checked_build(&self.program.judges.source, Overflow::Wraps)?,
        };
        CheckedRun::new(self.wrapping.insert(wrapping), self.judge, case)
    }

    fn add_checked_run(
        &self,
        checked: &CheckedRun,
        report: &mut Report,
        case: &Case,
    ) -> Result<()> {
        if let Some(line) = checked.unread_line {
            report
                .notes
                .push(format!("warning: input line {line}{UNREAD_INPUT}"));
            report.left_input_unread = true;
        }
        report.add_stderr_of(checked);
        if let Some(crash) = checked.crash() {
            report.crash = Some(crash);
        }
        // Rule 2.
        if let Some(panic) = &checked.panic {
            if !panic.is_in(&report.run.stderr) {
                report.finding = Some(Finding::Panicked(panic.clone()));
            }
            return Ok(());
        }
        // Rule 3. An interactor that has rejected the solution may be what ended it.
        if checked.run.failure.is_some() && !report.is_accepted() {
            return Ok(());
        }
        // Rule 4.
        if let Some(limit) = checked.passed_limit() {
            report.notes.push(format!(
                "note: the checked build {limit}, so its checks did not finish"
            ));
            return Ok(());
        }
        report.finding = self.difference(&checked.run, report, case)?;
        Ok(())
    }

    /// Rules 5 to 7.
    fn difference(&self, checked: &Run, report: &Report, case: &Case) -> Result<Option<Finding>> {
        let has_only_printed = |run: &Run| run.failure.is_none() && run.talk.is_none();
        let outputs_are_comparable = has_only_printed(checked) && has_only_printed(&report.run);
        if outputs_are_comparable && are_equal(&checked.stdout, &report.run.stdout) {
            return Ok(None);
        }
        let verdict = self.judge.verdict(checked, case)?;
        if report.is_accepted() && !verdict.is_accepted() {
            return Ok(Some(Finding::Failed(verdict)));
        }
        // Passing under wider limits says nothing about a TLE or an MLE.
        let is_wrong = !matches!(report.code(), Code::Ac | Code::Tle | Code::Mle);
        if is_wrong && verdict.is_accepted() && case.answer.is_some() {
            return Ok(Some(Finding::Passed));
        }
        if outputs_are_comparable && !self.judge.settings.allows_several_answers() {
            let diff = diff::between(&report.run.stdout, &checked.stdout);
            return Ok(Some(Finding::PrintedSomethingElse(diff)));
        }
        Ok(None)
    }

    fn hint_for(&self, code: Code) -> Option<String> {
        if code == Code::Ac {
            return None;
        }
        let judges = &self.program.judges;
        if matches!(code, Code::Wa | Code::Pe) {
            if let Some(hint) = self
                .mixed_output
                .get_or_init(|| self.builder.mixed_output(judges))
            {
                return Some(hint.clone());
            }
        }
        hints::lost_input(&judges.bundle.own_files, &self.builder.workspace.root)
    }
}
