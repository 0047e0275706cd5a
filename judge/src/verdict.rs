//! Whether an output is right.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{bail, Context, Result};
use wait_timeout::ChildExt;

use crate::samples::Case;
use crate::settings::Settings;
use crate::{command, diff, text};

const CHECKER_TIME_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::PresentationError => "PE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
        }
    }
}

pub struct Judgement {
    pub verdict: Verdict,
    /// Lines for the user, with ANSI colours; empty when accepted.
    pub details: String,
}

/// Judges the output of a run that ended normally. An error means that the checker failed.
pub fn judge(settings: &Settings, case: &Case, output: &[u8]) -> Result<Judgement> {
    let (verdict, mut details) = match &settings.checker {
        Some(checker) => ask_checker(checker, settings, case, output)
            .with_context(|| format!("the checker `{checker}` failed"))?,
        None => (
            compare(&case.answer, output, settings.tolerance),
            String::new(),
        ),
    };
    match verdict {
        Verdict::Accepted => details.clear(),
        _ => details += &diff::between(&case.answer, output),
    }
    Ok(Judgement { verdict, details })
}

fn compare(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Verdict {
    if text::same_lines(answer, output) {
        return Verdict::Accepted;
    }
    let matches = |(right, given): (&[u8], &[u8])| {
        right == given || tolerance.is_some_and(|tolerance| is_close(right, given, tolerance))
    };
    let same_tokens = tokens(answer).count() == tokens(output).count()
        && tokens(answer).zip(tokens(output)).all(matches);
    match (same_tokens, tolerance) {
        (false, _) => Verdict::WrongAnswer,
        (true, None) => Verdict::PresentationError,
        (true, Some(_)) => Verdict::Accepted,
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = text.split(u8::is_ascii_whitespace);
    pieces.filter(|token| !token.is_empty())
}

fn is_close(right: &[u8], given: &[u8], tolerance: f64) -> bool {
    let number = |token: &[u8]| -> Option<f64> {
        let number: f64 = std::str::from_utf8(token).ok()?.parse().ok()?;
        number.is_finite().then_some(number)
    };
    let pair = number(right).zip(number(given));
    pair.is_some_and(|(right, given)| (right - given).abs() <= tolerance * right.abs().max(1.0))
}

fn ask_checker(
    checker: &str,
    settings: &Settings,
    case: &Case,
    output: &[u8],
) -> Result<(Verdict, String)> {
    let words = command::split(checker, &settings.folder)?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(&settings.folder);
    let scratch = tempfile::tempdir()?;
    let (input, answer) = (&case.input[..], &case.answer[..]);
    for (name, content) in [("input", input), ("output", output), ("answer", answer)] {
        fs::write(scratch.path().join(name), content)?;
        command.arg(scratch.path().join(name));
    }
    let log_path = scratch.path().join("log");
    let log = File::create(&log_path)?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?);
    let mut child = command.stderr(log).spawn()?;
    let Some(status) = child.wait_timeout(CHECKER_TIME_LIMIT)? else {
        child.kill()?;
        child.wait()?;
        bail!("it ran for more than {CHECKER_TIME_LIMIT:?}");
    };
    let said = diff::excerpt("checker", &text::read(&log_path)?);
    match status.code() {
        Some(0) => Ok((Verdict::Accepted, said)),
        Some(1) => Ok((Verdict::WrongAnswer, said)),
        _ => bail!("{status}, where 0 accepts and 1 rejects\n{said}"),
    }
}

#[test]
fn outputs_are_compared_as_on_boj() {
    for (answer, output, tolerance, code) in [
        ("1 2\n3\n", "1 2 \r\n3", None, "AC"),
        ("1\n", "1\n\n", None, "AC"),
        ("1 2\n", " 1 2\n", None, "PE"),
        ("1 2\n", "1\n2\n", None, "PE"),
        ("1\n2\n", "1\n\n2\n", None, "PE"),
        ("1 2\n", "12\n", None, "WA"),
        ("1 2\n", "1\n", None, "WA"),
        ("1\n", "", None, "WA"),
        ("45\n", "45.0\n", None, "WA"),
        ("45\n", "45.0\n", Some(1e-6), "AC"),
        ("0 x\n", "0.0000009 x\n", Some(1e-6), "AC"),
        ("1000000\n", "1000000.9\n", Some(1e-6), "AC"),
        ("1\n", "1.00001\n", Some(1e-6), "WA"),
        ("1\n", "NaN\n", Some(1e-6), "WA"),
        ("inf\n", "1\n", Some(1e-6), "WA"),
        ("1\n", "1 1\n", Some(1e-6), "WA"),
    ] {
        let verdict = compare(answer.as_bytes(), output.as_bytes(), tolerance);
        assert_eq!(verdict.code(), code, "{answer:?} against {output:?}");
    }
}
