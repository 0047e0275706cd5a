//! What came of a case, and its words.

use std::fmt;

use anstyle::AnsiColor;
use judge::diff::{self, excerpt};
use judge::runner::{Failure, Run, MB};
use judge::verdict::{Judgement, Verdict};

use super::panics::Panic;

pub struct Trial {
    pub verdict: Verdict,
    /// The judge's build's, with places in the user's files on its stderr.
    pub run: Run,
    /// Lines on why it failed.
    pub details: String,
    /// Whether the failure may be the checker's.
    pub is_doubtful: bool,
    pub remarks: Vec<Remark>,
    /// What the checked build wrote to stderr before any panic.
    checked_stderr: String,
    /// If it ended as the judge's build did, that says all that the other's stderr does.
    ended_alike: bool,
}

/// How the checked build differs from the judge's.
pub enum Finding {
    Panicked(Panic),
    Failed(Judgement),
    Passed,
    Printed(Vec<u8>),
}

/// It changes no verdict.
pub enum Remark {
    /// The line of the input from which on nothing was read.
    Leftover(usize),
    Wrapped(Panic),
    /// What ended the checked build.
    Unfinished(Failure),
    Hint(String),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Remark::Leftover(line) => write!(f, "warning: input line {line}: ignored text after the last case"),
            Remark::Wrapped(panic) => write!(
                f,
                "warning: the checked build {panic}\nThe judge's build wraps around, and is right on \
                 this case. If you mean that, write `wrapping_add`, `wrapping_mul` and so on."
            ),
            Remark::Unfinished(reason) => write!(f, "note: the checked build {reason}, so its checks did not finish"),
            Remark::Hint(hint) => write!(f, "hint: {hint}"),
        }
    }
}

impl Trial {
    pub(super) fn new(run: Run, judged: Judgement) -> Trial {
        Trial {
            verdict: judged.verdict,
            run,
            details: judged.details,
            is_doubtful: judged.is_doubtful,
            remarks: Vec::new(),
            checked_stderr: String::new(),
            ended_alike: false,
        }
    }

    pub(super) fn set_checked_stderr(
        &mut self,
        text: &str,
        exit_code: Option<i32>,
        panicked: bool,
    ) {
        self.ended_alike = exit_code == self.run.usage.exit_code && !panicked && !text.is_empty();
        self.checked_stderr = text.to_owned();
    }

    pub(super) fn add(&mut self, finding: Finding, is_judged: bool) {
        let (verdict, checked) = match finding {
            Finding::Panicked(panic) => (Verdict::RuntimeError, format!("{panic}\n")),
            Finding::Failed(Judgement {
                verdict, details, ..
            }) => (verdict, format!("got {}:\n{details}", verdict.code())),
            Finding::Passed => (Verdict::Accepted, "passed\n".to_owned()),
            Finding::Printed(output) => {
                let diff = diff::between(&self.run.stdout, &output);
                (
                    Verdict::WrongAnswer,
                    format!("printed something else (+) than the judge's build (-):\n{diff}"),
                )
            }
        };
        let judges = match (self.verdict, is_judged) {
            (Verdict::Accepted, true) => "passed".to_owned(),
            (Verdict::Accepted, false) => "ended normally".to_owned(),
            (failed, _) => format!("got {}:", failed.code()),
        };
        self.details = format!(
            "the checked build {checked}the judge's build {judges}\n{}",
            self.details
        );
        if self.verdict == Verdict::Accepted {
            self.verdict = verdict;
        }
    }

    /// What the two builds wrote to stderr, each under its heading, without saying it twice.
    pub fn stderr_of_both(&self) -> Vec<(&'static str, &[u8])> {
        let (judges, checked) = (&self.run.stderr[..], self.checked_stderr.as_bytes());
        match self.ended_alike {
            true => vec![("stderr", checked)],
            false if judges.starts_with(checked) => vec![("stderr", judges)],
            false => vec![("stderr of the checked build", checked), ("stderr", judges)],
        }
    }

    pub fn usage(&self) -> String {
        let usage = &self.run.usage;
        let megabytes = usage.peak_bytes as f64 / MB as f64;
        format!("{:>5} ms {megabytes:>6.1} MB", usage.time.as_millis())
    }

    /// One line, and below it whatever else there is to say.
    pub fn report(&self, name: &str, input: &[u8]) -> String {
        let mut below = excerpt("stderr", &self.run.stderr);
        if self.verdict != Verdict::Accepted {
            below = excerpt("input", input) + &self.details;
            below.extend(
                self.stderr_of_both()
                    .iter()
                    .map(|(heading, text)| excerpt(heading, text)),
            );
        }
        below.extend(self.remarks.iter().map(|remark| format!("{remark}\n")));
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
