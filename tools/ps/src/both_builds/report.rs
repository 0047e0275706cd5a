//! What came of a case, and its words.

use anstyle::AnsiColor;
use judge::diff::excerpt;
use judge::runner::{Run, MB};
use judge::verdict::{Code, Verdict};

pub struct Report {
    pub verdict: Verdict,
    /// The judge's build's, with places in the user's files on its stderr.
    pub run: Run,
    /// Warnings and hints, which change no verdict.
    pub notes: Vec<String>,
    pub left_input_unread: bool,
    /// What the two builds wrote to stderr, each under its heading, without saying it twice.
    pub stderr: Vec<(&'static str, Vec<u8>)>,
}

impl Report {
    pub(super) fn new(verdict: Verdict, run: Run) -> Report {
        Report {
            verdict,
            stderr: vec![("stderr", run.stderr.clone())],
            run,
            notes: Vec::new(),
            left_input_unread: false,
        }
    }

    /// If both builds ended alike, the checked one has said all that the other has.
    pub(super) fn add_checked_stderr(&mut self, text: &str, ended_alike: bool) {
        let (judges, checked) = (("stderr", self.run.stderr.clone()), Vec::from(text));
        self.stderr = match ended_alike {
            _ if judges.1.starts_with(&checked) => vec![judges],
            true => vec![("stderr", checked)],
            false => vec![("stderr of the checked build", checked), judges],
        };
    }

    /// `what` the checked build did, and the verdict for that.
    pub(super) fn add_difference(&mut self, code: Code, what: &str, is_judged: bool) {
        let verdict = &mut self.verdict;
        let judges = match (verdict.code, is_judged) {
            (Code::Ac, true) => "passed".to_owned(),
            (Code::Ac, false) => "ended normally".to_owned(),
            (failed, _) => format!("got {failed}:"),
        };
        verdict.details.insert_str(
            0,
            &format!("the checked build {what}the judge's build {judges}\n"),
        );
        if verdict.is_accepted() {
            verdict.code = code;
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict.is_accepted()
    }

    pub fn is_doubtful(&self) -> bool {
        self.verdict.is_doubtful
    }

    pub fn usage(&self) -> String {
        let megabytes = self.run.peak_bytes as f64 / MB as f64;
        format!("{:>5} ms {megabytes:>6.1} MB", self.run.time.as_millis())
    }

    /// One line, and below it whatever else there is to say.
    pub fn text(&self, name: &str, input: &[u8]) -> String {
        let mut below = excerpt("stderr", &self.run.stderr);
        if !self.verdict.is_accepted() {
            below = excerpt("input", input) + &self.verdict.details;
            below.extend(
                self.stderr
                    .iter()
                    .map(|(heading, text)| excerpt(heading, text)),
            );
        }
        below.extend(self.notes.iter().map(|note| format!("{note}\n")));
        let below = String::from_iter(below.lines().map(|line| format!("    {line}\n")));
        format!(
            "{} {}  {name}\n{below}",
            label(self.verdict.code),
            self.usage()
        )
    }
}

pub fn label(code: Code) -> String {
    let colour = if code == Code::Ac {
        AnsiColor::Green
    } else {
        AnsiColor::Red
    };
    let style = colour.on_default().bold();
    format!("{style}{code:<3}{style:#}")
}
