//! One run of a solution on one case, judged and put into words.

use anstyle::AnsiColor;
use anyhow::Result;
use judge::diff::excerpt;
use judge::samples::Case;
use judge::settings::Settings;
use judge::verdict::{self, Verdict};

use crate::places::in_own_files;
use crate::program::Program;
use crate::runner::{Limits, Runner, MB};

pub struct Trial {
    pub verdict: Verdict,
    /// One line, and on failure the details below it.
    pub report: String,
}

pub fn attempt(
    runner: &mut Runner,
    program: &Program,
    settings: &Settings,
    name: &str,
    case: &Case,
) -> Result<Trial> {
    let command = vec![program.executable.clone().into()];
    runner.begin(command, &case.input, Limits::of(settings))?;
    let run = runner.finish()?;
    let (verdict, details) = match run.failure {
        Some((verdict, reason)) => (verdict, reason + "\n"),
        None => {
            let judged = verdict::judge(settings, case, &run.stdout)?;
            (judged.verdict, judged.details)
        }
    };
    let milliseconds = run.usage.time.as_millis();
    let megabytes = run.usage.peak_bytes as f64 / MB as f64;
    let mut report = format!(
        "{} {milliseconds:>5} ms {megabytes:>6.1} MB  {name}\n",
        label(verdict)
    );
    if verdict != Verdict::Accepted {
        let stderr = in_own_files(&excerpt("stderr", &run.stderr), &program.source);
        for line in (excerpt("input", &case.input) + &details + &stderr).lines() {
            report += &format!("    {line}\n");
        }
    }
    Ok(Trial { verdict, report })
}

pub fn label(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{:<3}{style:#}", verdict.code())
}
