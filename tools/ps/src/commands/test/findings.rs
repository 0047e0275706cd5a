//! Runs the findings of `stress` after the samples. They are evidence, so they stop no submission.

use anyhow::Result;
use judge::samples::{Case, Sample};

use super::samples::{Detail, Session};
use super::summary::Summary;
use crate::both_builds::{BothBuilds, Report};
use crate::screen::Rank;

impl Session<'_> {
    pub(super) fn judge_findings(&mut self, builds: &mut BothBuilds<'_>, summary: &mut Summary) {
        for finding in self.findings {
            let mut title = self.title(finding);
            let (case, report) = match run(finding, builds) {
                Ok(tried) => tried,
                Err(error) => {
                    self.show_trouble(&title, &error.to_string());
                    continue;
                }
            };
            if case.answer.is_some() {
                title += " (its answer is a reference's)";
            }
            if report.is_accepted() {
                summary.passed_findings += 1;
                self.screen.verdict(Rank::Pass, &report.line(&title));
                continue;
            }
            let failure = (finding.name.clone(), report.code());
            summary.failing_finding.get_or_insert(failure);
            if self.detail != Detail::ForSubmit {
                self.show_failure(&report, &title, &case);
            }
        }
        if summary.failing_finding.is_some() && self.detail != Detail::ForSubmit {
            let command = self.problem.command("stress");
            let advice = format!("if the finding is wrong: {command} --dismiss\n");
            self.screen.remark(Rank::OnFirstFailure, &advice);
        }
    }
}

fn run(finding: &Sample, builds: &mut BothBuilds<'_>) -> Result<(Case, Report)> {
    let case = finding.read_as_finding()?;
    let report = builds.run(&case)?;
    Ok((case, report))
}
