//! What came of a case, and the words for it.

use anstyle::AnsiColor;
use judge::diff::{excerpt, excerpt_of_stderr};
use judge::runner::{Run, MB};
use judge::verdict::{Code, Verdict};

use super::checked_run::{CheckedRun, Finding};
use super::panics::Panic;

const NO_CHECKS: &str = "`--no-checks` skips the checked build";

pub struct Report {
    /// The verdict on the judge's build alone.
    verdict: Verdict,
    /// The run of the judge's build. The places on its stderr are in the solver's files.
    pub run: Run,
    /// Whether an answer or an interactor has decided, and not just the way in which the run ended.
    pub is_judged: bool,
    pub(super) finding: Option<Finding>,
    /// Warnings and hints, which change no verdict.
    pub notes: Vec<String>,
    pub left_input_unread: bool,
    /// Whether the checked build has overflowed, harmlessly or not.
    pub has_overflowed: bool,
    /// The panic or the failed read that has ended a build.
    pub crash: Option<Panic>,
    /// What the two builds wrote to stderr, with nothing said twice.
    pub stderr: Vec<Stderr>,
}

pub struct Stderr {
    pub heading: &'static str,
    pub text: Vec<u8>,
}

impl Report {
    pub(super) fn new(verdict: Verdict, run: Run, is_judged: bool) -> Report {
        let stderr = Stderr {
            heading: "stderr",
            text: run.stderr.clone(),
        };
        Report {
            verdict,
            run,
            is_judged,
            finding: None,
            notes: Vec::new(),
            left_input_unread: false,
            has_overflowed: false,
            crash: None,
            stderr: vec![stderr],
        }
    }

    pub(super) fn add_stderr_of(&mut self, checked: &CheckedRun) {
        let text = Vec::from(checked.own_stderr.as_str());
        if self.run.stderr.starts_with(&text) {
            return;
        }
        let ended_alike = checked.panic.is_none() && checked.run.exit_code == self.run.exit_code;
        if ended_alike || self.run.stderr.is_empty() {
            // The checked build has then said all that the other has, and its debug prints too.
            self.stderr[0].text = text;
            return;
        }
        self.stderr[0].heading = "stderr of the judge's build";
        let heading = "stderr of the checked build";
        self.stderr.insert(0, Stderr { heading, text });
    }

    /// The case's verdict, which counts both builds.
    pub fn code(&self) -> Code {
        match &self.finding {
            Some(finding) if self.verdict.is_accepted() => finding.code(),
            _ => self.verdict.code,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.code() == Code::Ac
    }

    pub fn code_of_judges_build(&self) -> Code {
        self.verdict.code
    }

    /// Whether the checked build has shown something other than an overflow.
    pub fn has_failed_checks(&self) -> bool {
        match &self.finding {
            Some(Finding::Panicked(panic)) => !panic.is_overflow(),
            other => other.is_some(),
        }
    }

    /// Whether the verdict may be the checker's fault.
    pub fn is_doubtful(&self) -> bool {
        self.verdict.is_doubtful
    }

    pub fn usage(&self) -> String {
        let megabytes = self.run.peak_bytes as f64 / MB as f64;
        format!("{:>5} ms {megabytes:>6.1} MB", self.run.time.as_millis())
    }

    /// Lines on why the case failed.
    pub fn details(&self) -> String {
        match &self.finding {
            Some(finding) => format!("{finding}{}", self.on_judges_build()),
            None => self.verdict.details.clone(),
        }
    }

    fn on_judges_build(&self) -> String {
        let Verdict { code, details, .. } = &self.verdict;
        match code {
            Code::Ac if self.is_judged => format!("the judge's build passed; {NO_CHECKS}\n"),
            Code::Ac => format!("the judge's build ended normally; {NO_CHECKS}\n"),
            _ => format!("the judge's build got {code}:\n{details}"),
        }
    }

    /// The verdict, the time and the memory.
    pub fn line(&self, title: &str) -> String {
        format!("{} {}  {title}\n", label(self.code()), self.usage())
    }

    /// The [`line`](Self::line), and below it whatever else there is to say.
    pub fn text(&self, title: &str, input: &[u8]) -> String {
        if self.is_accepted() {
            return self.line(title) + &self.prints_of_judges_build(title) + &self.notes_text();
        }
        let mut below = excerpt("input", input) + &self.details();
        for stderr in &self.stderr {
            below += &excerpt_of_stderr(stderr.heading, &stderr.text);
        }
        self.line(title) + &indented(&below) + &self.notes_text()
    }

    pub fn notes_text(&self) -> String {
        indented(&self.notes.join("\n"))
    }

    /// What a case that has passed wrote to stderr, with its debug prints.
    pub fn prints(&self, title: &str) -> String {
        prints_of_case(title, &self.stderr[0].text)
    }

    pub fn prints_of_judges_build(&self, title: &str) -> String {
        prints_of_case(title, &self.run.stderr)
    }

    /// What the judge's build adds to the [`early_text`] of a failure with the verdict `shown`, unless
    /// it fails in the same way.
    pub fn addition_to_early(&self, shown: Code, title: &str) -> Option<String> {
        let on_judges_build = self.on_judges_build();
        if self.verdict.is_accepted() {
            let usage = self.usage();
            return Some(format!(
                "    {usage}  {title}: the checked build got {shown}, but {on_judges_build}"
            ));
        }
        if self.verdict.code == shown && self.finding.is_none() {
            return None;
        }
        let below = on_judges_build + &excerpt("stderr", &self.run.stderr);
        Some(self.line(title) + &indented(&below))
    }

    pub fn line_on_same_failure(&self, title: &str) -> String {
        let usage = self.usage();
        format!("    {usage}  {title}: the judge's build fails in the same way\n")
    }
}

/// A failure of the checked build, told before the judge's build is ready.
pub fn early_text(finding: &Finding, checked: &CheckedRun, title: &str, input: &[u8]) -> String {
    let mut below = excerpt("input", input);
    match finding {
        Finding::Failed(verdict) => below += &verdict.details,
        other => below += &other.to_string(),
    }
    below += &excerpt_of_stderr("stderr", checked.own_stderr.as_bytes());
    // These words take the place of the time and the memory.
    format!(
        "{} {:>18}  {title}\n{}",
        label(finding.code()),
        "checked build",
        indented(&below)
    )
}

fn prints_of_case(title: &str, stderr: &[u8]) -> String {
    indented(&excerpt_of_stderr(&format!("stderr of {title}"), stderr))
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// A verdict at the start of a line, where all have one width.
pub fn label(code: Code) -> String {
    let padding = " ".repeat("TLE".len() - code.to_string().len());
    coloured(code) + &padding
}

pub fn coloured(code: Code) -> String {
    let colour = match code {
        Code::Ac => AnsiColor::Green,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{code}{style:#}")
}
