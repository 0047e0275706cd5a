//! One case, run on the judge's build and on the checked build, judged and put into words.

pub mod hints;
mod panics;

use std::path::Path;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::Result;
use judge::diff::{self, excerpt};
use judge::referee::Referee;
use judge::runner::{Launch, Limits, Run, MB};
use judge::samples::Case;
use judge::settings::Settings;
use judge::text::same_lines;
use judge::verdict::{Judgement, Verdict};

use crate::build::places::in_own_files;
use crate::build::{Builder, Program};

pub struct Trial {
    pub verdict: Verdict,
    /// The judge's build's, with places in the user's files on its stderr.
    pub run: Run,
    /// Lines on why it failed.
    pub details: String,
    /// Warnings and notes, which change no verdict.
    pub remarks: Vec<String>,
    pub left_input_unread: bool,
}

/// Runs cases of one program.
pub struct Trials<'a> {
    program: &'a Program,
    settings: &'a Settings,
    judges: Referee,
    checked: Option<(Referee, Launch)>,
}

impl<'a> Trials<'a> {
    pub fn new(
        builder: &Builder<'_>,
        program: &'a Program,
        settings: &'a Settings,
    ) -> Result<Self> {
        let build = |source: &Path| Ok(builder.helper(source)?.executable);
        let judges = Referee::new(settings, builder.workspace.runner()?, Some(&build))?;
        let mut checked = None;
        if let Some(executable) = &program.checked {
            let mut launch = launch(program, executable, roomier(Limits::of(settings)));
            launch
                .variables
                .push(("RUST_BACKTRACE".to_owned(), Some("1".to_owned())));
            checked = Some((judges.twin(builder.workspace.runner()?), launch));
        }
        Ok(Trials {
            program,
            settings,
            judges,
            checked,
        })
    }

    /// Returns at once; [`finish`](Self::finish) must follow.
    pub fn begin(&mut self, input: &[u8]) -> Result<()> {
        let limits = Limits::of(self.settings);
        self.judges.begin(
            launch(self.program, &self.program.executable, limits),
            input,
        )?;
        match &mut self.checked {
            // Two interactors at once might write the same files.
            Some((referee, launch)) if self.settings.interactor.is_none() => {
                referee.begin(launch.clone(), input)
            }
            _ => Ok(()),
        }
    }

    /// Unless `has_answer`, only the input of `case` counts.
    pub fn finish(&mut self, case: &Case, has_answer: bool) -> Result<Trial> {
        let answered = has_answer.then_some(case);
        let mut run = self.judges.finish()?;
        let judged = self.judges.judge(&run, answered)?;
        run.stderr = in_own_files(
            &String::from_utf8_lossy(&run.stderr),
            &self.program.bundle.text,
        )
        .into();
        let mut trial = Trial {
            verdict: judged.verdict,
            run,
            details: judged.details,
            remarks: Vec::new(),
            left_input_unread: false,
        };
        if let Some((referee, launch)) = &mut self.checked {
            if self.settings.interactor.is_some() {
                referee.begin(launch.clone(), &case.input)?;
            }
            let checked = referee.finish()?;
            self.compare(&mut trial, &checked, answered)?;
        }
        if matches!(
            trial.verdict,
            Verdict::WrongAnswer | Verdict::PresentationError
        ) {
            let hints = hints::lost_output(&self.program.bundle);
            trial
                .remarks
                .extend(hints.iter().map(|hint| format!("hint: {hint}")));
        }
        Ok(trial)
    }

    /// Adds what the checked build's run shows.
    fn compare(&mut self, trial: &mut Trial, checked: &Run, case: Option<&Case>) -> Result<()> {
        let stderr = String::from_utf8_lossy(&checked.stderr);
        let unread = stderr
            .lines()
            .find(|line| line.ends_with("ignored text after the last case"));
        trial.left_input_unread = unread.is_some();
        trial
            .remarks
            .extend(unread.map(|line| line.replacen("line", "input line", 1)));

        let is_judged = case.is_some() || checked.talk.is_some();
        let passed = trial.verdict == Verdict::Accepted;
        let own_files = &self.program.bundle.own_files;
        let (verdict, finding) = match (&checked.failure, panics::last_in(&stderr, own_files)) {
            (Some((verdict, reason)), _)
                if *verdict != Verdict::RuntimeError || checked.overflowed_its_stack() =>
            {
                if passed {
                    let reason = reason.split(" of ").next().unwrap_or_default();
                    trial.remarks.push(format!(
                        "note: the checked build {reason}, so its checks did not finish"
                    ));
                }
                return Ok(());
            }
            (Some(_), Some(panic)) if passed && is_judged && panic.is_overflow() => {
                trial.remarks.push(format!(
                    "warning: the checked build {panic}\nThe judge's build wraps around, and is right on \
                     this case. If you mean that, write `wrapping_add`, `wrapping_mul` and so on."
                ));
                return Ok(());
            }
            // The judge's build has said the same.
            (Some(_), Some(panic)) if panic.is_in(&trial.run.stderr) => return Ok(()),
            (Some(_), Some(panic)) => (Verdict::RuntimeError, format!("{panic}\n")),
            // An interactor's verdict may be what ended it.
            (Some(_), None) if !passed => return Ok(()),
            _ => match self.other_outcome(trial, checked, case)? {
                Some(Judgement { verdict, details }) => (verdict, details),
                None => return Ok(()),
            },
        };
        let judges = match (passed, is_judged) {
            (true, true) => "passed".to_owned(),
            (true, false) => "ended normally".to_owned(),
            (false, _) => format!("got {}:", trial.verdict.code()),
        };
        trial.details = format!(
            "the checked build {finding}the judge's build {judges}\n{}",
            trial.details
        );
        trial.verdict = if passed { verdict } else { trial.verdict };
        Ok(())
    }

    /// What the checked build did without a panic, if that is worth telling.
    fn other_outcome(
        &mut self,
        trial: &Trial,
        checked: &Run,
        case: Option<&Case>,
    ) -> Result<Option<Judgement>> {
        let Some((referee, _)) = &mut self.checked else {
            return Ok(None);
        };
        let only_printed = checked.failure.is_none() && checked.talk.is_none();
        if only_printed
            && trial.run.failure.is_none()
            && same_lines(&checked.stdout, &trial.run.stdout)
        {
            return Ok(None);
        }
        let Judgement { verdict, details } = referee.judge(checked, case)?;
        let must_agree = only_printed && !self.settings.allows_several_answers();
        let (verdict, details) = match (trial.verdict, verdict) {
            (Verdict::Accepted, Verdict::Accepted) if must_agree => {
                let diff = diff::between(&trial.run.stdout, &checked.stdout);
                (
                    Verdict::WrongAnswer,
                    format!("printed something else (+) than the judge's build (-):\n{diff}"),
                )
            }
            (Verdict::Accepted, Verdict::Accepted) => return Ok(None),
            (Verdict::Accepted, _) => {
                let stderr = excerpt("its stderr", &checked.stderr);
                (
                    verdict,
                    format!("got {}:\n{details}{stderr}", verdict.code()),
                )
            }
            // Its limits are wider, so passing them says nothing.
            (Verdict::TimeLimit | Verdict::MemoryLimit, _) => return Ok(None),
            (_, Verdict::Accepted) if case.is_some() => (verdict, "passed\n".to_owned()),
            _ if must_agree && trial.run.failure.is_none() => {
                (verdict, "printed something else\n".to_owned())
            }
            _ => return Ok(None),
        };
        Ok(Some(Judgement { verdict, details }))
    }
}

fn launch(program: &Program, executable: &Path, limits: Limits) -> Launch {
    let mut launch = Launch::new([executable], limits);
    launch.variables.extend(
        program
            .hidden_variables
            .iter()
            .map(|name| (name.clone(), None)),
    );
    launch
}

/// The checked build is slower and larger, and the limits are not its to meet.
fn roomier(limits: Limits) -> Limits {
    let memory_bytes = 2 * limits.memory_bytes + 256 * MB;
    Limits {
        processor: 2 * limits.processor + Duration::from_secs(1),
        memory_bytes,
        stack_bytes: Some(memory_bytes),
        ..limits
    }
}

impl Trial {
    pub fn usage(&self) -> String {
        let usage = &self.run.usage;
        let megabytes = usage.peak_bytes as f64 / MB as f64;
        format!("{:>5} ms {megabytes:>6.1} MB", usage.time.as_millis())
    }

    /// One line, and below it whatever else there is to say.
    pub fn report(&self, name: &str, input: &[u8]) -> String {
        let mut below = match self.verdict {
            Verdict::Accepted => String::new(),
            _ => excerpt("input", input) + &self.details,
        };
        below += &(excerpt("stderr", &self.run.stderr) + &self.remarks.join("\n"));
        let below = String::from_iter(below.lines().map(|line| format!("    {line}\n")));
        format!("{} {}  {name}\n{below}", label(self.verdict), self.usage())
    }
}

pub fn label(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{:<3}{style:#}", verdict.code())
}
