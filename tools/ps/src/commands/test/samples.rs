//! Judges one solution on its samples, and prints each verdict as soon as it is known.

use std::collections::VecDeque;

use anstream::{print, println};
use anyhow::Result;
use judge::judging::Judge;
use judge::reference::{self, Reference};
use judge::samples::{self, Case, Sample};
use judge::settings::Settings;
use judge::verdict::Code;

use crate::both_builds::{early_text, BothBuilds, CheckedRun};
use crate::build::{Builder, Program, Started};
use crate::names;
use crate::paths::shown;
use crate::problem::Problem;

#[derive(Default)]
pub struct Summary {
    passed: usize,
    count: usize,
    pub wrote_to_stderr: bool,
    pub left_input_unread: bool,
}

impl Summary {
    /// A problem without samples does not pass.
    pub fn has_passed(&self) -> bool {
        self.count > 0 && self.passed == self.count
    }
}

/// Judges the samples, and returns the summary with the finished program.
pub fn judge_all(
    builder: &Builder,
    problem: &Problem,
    started: Started,
    samples: &[Sample],
) -> Result<(Summary, Program)> {
    let settings = problem.settings(&builder.sources)?;
    for sample in samples {
        builder.sources.note(&sample.input_path);
        builder.sources.note(&sample.answer_path);
    }
    for folder in problem.folders() {
        for file in samples::unused_files(&folder)? {
            println!("warning: {} {}", shown(&file), samples::UNUSED);
        }
    }
    for name in settings.unused_checkers()? {
        let file = shown(&settings.folder.join(name));
        println!("warning: {file} is not used, since this problem is judged in another way");
    }
    if samples.is_empty() {
        let program = started.finish()?;
        let command = format!("{} add {}", names::command(), problem.arguments);
        println!("{}: no samples; add one with `{command}`", problem.name);
        return Ok((Summary::default(), program));
    }
    let judge = Judge::new(settings, &builder.compilers())?;
    let session = Session {
        problem,
        reference: Reference::if_needed(samples, &judge, &builder.compilers())?,
        judge: &judge,
    };
    let mut ahead = session.run_ahead(&started, samples)?;
    let program = started.finish()?;
    let mut builds = BothBuilds::new(builder, &program, &judge)?;
    let mut summary = Summary::default();
    for sample in samples {
        summary.count += 1;
        let progress = match ahead.pop_front() {
            Some(progress) => progress,
            None => session.load(sample)?,
        };
        session.complete(sample, progress, &mut builds, &mut summary)?;
    }
    builder.ensure_sources_are_as_saved()?;
    print_summary(problem, &summary, &judge.settings);
    Ok((summary, program))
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

struct Session<'a> {
    problem: &'a Problem,
    judge: &'a Judge,
    reference: Option<Reference>,
}

impl Session<'_> {
    fn title(&self, sample: &Sample) -> String {
        format!("{}/{}", self.problem.name, sample.name)
    }

    fn load(&self, sample: &Sample) -> Result<Progress> {
        let settings = &self.judge.settings;
        let reference = self.reference.as_ref();
        match reference::missing_half(sample, settings, reference) {
            Some(trouble) => Ok(Progress::Incomplete(trouble)),
            None => Ok(Progress::Loaded(reference::load_case(
                sample, settings, reference,
            )?)),
        }
    }

    /// Runs the checked build on the first samples, for as long as the judge's build is not ready.
    fn run_ahead(&self, started: &Started, samples: &[Sample]) -> Result<VecDeque<Progress>> {
        let mut ahead: VecDeque<Progress> = VecDeque::new();
        let Some(build) = &started.checked else {
            return Ok(ahead);
        };
        for sample in samples {
            if started.is_finished() {
                break;
            }
            let mut progress = self.load(sample)?;
            if let Progress::Loaded(case) = progress {
                let checked = Box::new(CheckedRun::new(build, self.judge, &case)?);
                let shown = self.show_early_failure(sample, &case, &checked)?;
                progress = Progress::Checked {
                    case,
                    checked,
                    shown,
                };
            }
            ahead.push_back(progress);
        }
        Ok(ahead)
    }

    fn show_early_failure(
        &self,
        sample: &Sample,
        case: &Case,
        checked: &CheckedRun,
    ) -> Result<Option<Code>> {
        let Some(finding) = checked.certain_failure(self.judge, case)? else {
            return Ok(None);
        };
        // A sample in another encoding gets no verdict.
        if sample.blame_encoding().is_err() {
            return Ok(None);
        }
        print!(
            "{}",
            early_text(&finding, checked, &self.title(sample), &case.input)
        );
        Ok(Some(finding.code()))
    }

    fn complete(
        &self,
        sample: &Sample,
        progress: Progress,
        builds: &mut BothBuilds<'_>,
        summary: &mut Summary,
    ) -> Result<()> {
        let title = self.title(sample);
        let (report, case, shown) = match progress {
            Progress::Incomplete(trouble) => {
                println!("cannot judge {title}: {trouble}");
                return Ok(());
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
        } else if let Err(trouble) = sample.blame_encoding() {
            println!("cannot judge {title}: {trouble}");
            return Ok(());
        }
        match shown {
            Some(code) if !report.is_accepted() => {
                print!("{}", report.text_after_early(code, &title))
            }
            _ => print!("{}", report.text(&title, &case.input)),
        }
        summary.wrote_to_stderr |= !report.run.stderr.is_empty();
        summary.left_input_unread |= report.left_input_unread;
        Ok(())
    }
}

fn print_summary(problem: &Problem, summary: &Summary, settings: &Settings) {
    let mut line = format!(
        "{}: {} of {} passed",
        problem.name, summary.passed, summary.count
    );
    let guesses = settings.guesses();
    if !guesses.is_empty() {
        line += &format!(" (under a guessed limit of {})", guesses.join(" and "));
    }
    println!("{line}");
}
