//! Judges one solution on its samples, and shows each verdict as soon as it is known.

use std::collections::VecDeque;

use anyhow::Result;
use judge::judging::Judge;
use judge::reference::{self, Reference};
use judge::samples::{self, Case, Sample};
use judge::settings::Settings;
use judge::verdict::Code;

use super::summary::Summary;
use crate::both_builds::{early_text, BothBuilds, CheckedRun, Report};
use crate::build::{Builder, Program, Started};
use crate::paths::shown;
use crate::problem::Problem;
use crate::screen::{Rank, Screen};

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// The first failure is shown in full, and each later one as a line.
    Usual,
    /// Every failure is shown in full.
    Full,
    /// As usual, but without what only the checked build prints on a sample that passes.
    ForSubmit,
}

pub struct Session<'a> {
    pub builder: &'a Builder,
    pub problem: &'a Problem,
    pub samples: &'a [Sample],
    pub findings: &'a [Sample],
    pub screen: &'a mut Screen,
    pub detail: Detail,
}

/// How far a sample has come.
enum Progress {
    /// One of its files is missing. The value says which.
    Incomplete(String),
    Loaded(Case),
    /// The checked build has run it.
    Checked {
        case: Case,
        checked: Box<CheckedRun>,
        /// The verdict that has been printed for it, if the checked build has failed.
        shown: Option<Code>,
    },
}

struct Helpers {
    judge: Judge,
    reference: Option<Reference>,
}

impl Helpers {
    fn load(&self, sample: &Sample) -> Result<Progress> {
        let settings = &self.judge.settings;
        let reference = self.reference.as_ref();
        if let Some(trouble) = reference::missing_half(sample, settings, reference) {
            return Ok(Progress::Incomplete(trouble));
        }
        let case = reference::load_case(sample, settings, reference)?;
        Ok(Progress::Loaded(case))
    }
}

impl Session<'_> {
    /// Returns the summary with the finished program.
    pub fn judge_all(&mut self, started: Started) -> Result<(Summary, Program)> {
        let builder = self.builder;
        let problem = self.problem;
        let settings = problem.settings(&builder.sources)?;
        for sample in self.samples.iter().chain(self.findings) {
            builder.sources.note(&sample.input_path);
            builder.sources.note(&sample.answer_path);
        }
        self.screen.warning_of_build(&started.warnings());
        self.warn_of_unused_files(&settings)?;
        if self.samples.is_empty() && self.findings.is_empty() {
            let program = self.finished(started)?;
            let line = format!(
                "{}: no samples; add one with `{}`",
                problem.name,
                problem.command("add")
            );
            self.screen.finish(&line, problem);
            return Ok((Summary::default(), program));
        }
        let judge = Judge::new(settings, &builder.compilers())?;
        let reference = Reference::if_needed(self.samples, &judge, &builder.compilers())?;
        let helpers = Helpers { judge, reference };

        let mut summary = Summary {
            count: self.samples.len(),
            ..Summary::default()
        };
        let mut ahead = self.run_ahead(&helpers, &started)?;
        let program = self.finished(started)?;
        let mut builds = BothBuilds::new(builder, &program, &helpers.judge)?;
        for (index, sample) in self.samples.iter().enumerate() {
            let progress = match ahead.pop_front() {
                Some(progress) => progress,
                None => helpers.load(sample)?,
            };
            if self.complete(sample, progress, &mut builds, &mut summary)? == Some(Code::Tle) {
                summary.passed_over = self.samples.len() - index - 1;
                break;
            }
        }
        if summary.passed_over == 0 {
            self.judge_findings(&mut builds, &mut summary);
        }
        builder.ensure_results_hold()?;
        let line = summary.line(&problem.name, &helpers.judge.settings);
        self.screen.finish(&line, problem);
        Ok((summary, program))
    }

    fn warn_of_unused_files(&mut self, settings: &Settings) -> Result<()> {
        let mut warnings = String::new();
        for folder in &settings.folders {
            for file in samples::unused_files(folder)? {
                warnings += &format!("warning: {} {}\n", shown(&file), samples::UNUSED);
            }
        }
        for name in settings.unused_checkers()? {
            let file = shown(&settings.folder.join(name));
            warnings += &format!(
                "warning: {file} is not used, since this problem is judged in another way\n"
            );
        }
        self.screen.remark(Rank::Warning, &warnings);
        Ok(())
    }

    fn finished(&mut self, started: Started) -> Result<Program> {
        let program = started.finish()?;
        // A terminal would get this line on every save.
        if !self.screen.is_bounded() {
            program.judges.say_if_compiled();
        }
        self.screen.warning_of_build(&program.warnings());
        Ok(program)
    }

    pub(super) fn title(&self, sample: &Sample) -> String {
        format!("{}/{}", self.problem.name, sample.name)
    }

    /// Runs the checked build on the first samples, until the judge's build is ready or one of them
    /// fails or passes a limit.
    fn run_ahead(&mut self, helpers: &Helpers, started: &Started) -> Result<VecDeque<Progress>> {
        let mut ahead: VecDeque<Progress> = VecDeque::new();
        let Some(build) = &started.checked else {
            return Ok(ahead);
        };
        for sample in self.samples {
            if started.is_finished() {
                break;
            }
            let case = match helpers.load(sample)? {
                Progress::Loaded(case) => case,
                other => {
                    ahead.push_back(other);
                    continue;
                }
            };
            let checked = Box::new(CheckedRun::new(build, &helpers.judge, &case)?);
            let shown = self.show_early_failure(sample, &case, &checked, &helpers.judge)?;
            let goes_on = shown.is_none() && checked.passed_limit().is_none();
            ahead.push_back(Progress::Checked {
                case,
                checked,
                shown,
            });
            if !goes_on {
                break;
            }
        }
        Ok(ahead)
    }

    fn show_early_failure(
        &mut self,
        sample: &Sample,
        case: &Case,
        checked: &CheckedRun,
        judge: &Judge,
    ) -> Result<Option<Code>> {
        let Some(finding) = checked.certain_failure(judge, case)? else {
            return Ok(None);
        };
        // A sample in another encoding gets no verdict.
        if sample.blame_encoding().is_err() {
            return Ok(None);
        }
        let text = early_text(&finding, checked, &self.title(sample), &case.input);
        // Each other sample will take a line, and a hint from the judge's build may take two.
        self.screen.first_failure(&text, self.samples.len() + 1);
        Ok(Some(finding.code()))
    }

    /// Returns the sample's verdict, if it can have one.
    fn complete(
        &mut self,
        sample: &Sample,
        progress: Progress,
        builds: &mut BothBuilds<'_>,
        summary: &mut Summary,
    ) -> Result<Option<Code>> {
        let title = self.title(sample);
        let (report, case, shown) = match progress {
            Progress::Incomplete(trouble) => {
                self.show_trouble(&title, &trouble);
                return Ok(None);
            }
            Progress::Loaded(case) => (builds.run(&case)?, case, None),
            Progress::Checked {
                case,
                checked,
                shown,
            } => (builds.run_after(*checked, &case)?, case, shown),
        };
        if report.is_accepted() {
            summary.passed += 1;
            self.show_pass(&report, &title);
        } else if let Err(trouble) = sample.blame_encoding() {
            self.show_trouble(&title, &trouble.to_string());
            return Ok(None);
        } else if let Some(code) = shown {
            self.show_after_early(&report, code, &title);
        } else {
            self.show_failure(&report, &title, &case);
        }
        if !report.is_accepted() {
            summary.first_failure.get_or_insert(report.code());
        }
        summary.wrote_to_stderr |= !report.run.stderr.is_empty();
        summary.left_input_unread |= report.left_input_unread;
        Ok(Some(report.code()))
    }

    pub(super) fn show_trouble(&mut self, title: &str, trouble: &str) {
        let line = format!("cannot judge {title}: {trouble}\n");
        self.screen.verdict(Rank::LaterFailure, &line);
    }

    fn show_pass(&mut self, report: &Report, title: &str) {
        self.screen.verdict(Rank::Pass, &report.line(title));
        self.screen.remark(Rank::Warning, &report.notes_text());
        let prints = match self.detail {
            Detail::ForSubmit => report.prints_of_judges_build(title),
            _ => report.prints(title),
        };
        if !self.screen.has_failure || self.detail == Detail::Full {
            self.screen.remark(Rank::DebugPrint, &prints);
        } else if !prints.is_empty() {
            self.screen.leave_out();
        }
    }

    fn show_after_early(&mut self, report: &Report, shown: Code, title: &str) {
        match report.addition_to_early(shown, title) {
            Some(addition) => self.screen.verdict(Rank::OnFirstFailure, &addition),
            // A terminal would get this line with every mistake.
            None if self.screen.is_bounded() => {}
            None => self
                .screen
                .verdict(Rank::Pass, &report.line_on_same_failure(title)),
        }
        self.screen
            .remark(Rank::OnFirstFailure, &report.notes_text());
    }

    pub(super) fn show_failure(&mut self, report: &Report, title: &str, case: &Case) {
        if !self.screen.has_failure || self.detail == Detail::Full {
            let text = report.text(title, &case.input);
            // A finding also takes a line on how to dismiss it.
            let later_lines = self.samples.len() + 2 * self.findings.len() - 1;
            return self.screen.first_failure(&text, later_lines);
        }
        self.screen.verdict(Rank::LaterFailure, &report.line(title));
        self.screen.leave_out();
    }
}
