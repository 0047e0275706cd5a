//! What came of all the samples of one solution.

use judge::settings::Settings;
use judge::verdict::Code;

use crate::both_builds::coloured;

#[derive(Default)]
pub struct Summary {
    pub(super) count: usize,
    pub(super) passed: usize,
    /// The samples after a TLE.
    pub(super) passed_over: usize,
    pub(super) first_failure: Option<Code>,
    /// The name and the verdict of the newest finding that fails.
    pub(super) failing_finding: Option<(String, Code)>,
    pub(super) passed_findings: usize,
    pub wrote_to_stderr: bool,
    pub left_input_unread: bool,
}

impl Summary {
    /// A problem without samples does not pass.
    pub fn has_passed(&self) -> bool {
        self.count > 0 && self.passed == self.count
    }

    /// Whether something has run, and neither a sample nor a finding fails.
    pub fn is_clean(&self) -> bool {
        let has_run = self.count + self.passed_findings > 0;
        has_run && self.passed == self.count && self.failing_finding.is_none()
    }

    pub(super) fn line(&self, name: &str, settings: &Settings) -> String {
        let mut line = format!("{name}: no samples");
        if self.count > 0 {
            line = self.on_samples(name, settings);
        }
        if let Some((finding, code)) = &self.failing_finding {
            line += &format!(", but {finding} still fails: {}", coloured(*code));
        }
        line
    }

    fn on_samples(&self, name: &str, settings: &Settings) -> String {
        let mut line = format!("{name}: {} of {} passed", self.passed, self.count);
        if self.passed_over > 0 {
            line += &format!(", {} passed over", self.passed_over);
        }
        let guesses = settings.guesses();
        if !guesses.is_empty() {
            line += &format!(" (guessed limit of {})", guesses.join(" and "));
        }
        if self.has_passed() {
            return format!("{line}: {}", coloured(Code::Ac));
        }
        // Samples that cannot be judged neither pass nor fail.
        let verdict = self.first_failure.map_or("no verdict".to_owned(), coloured);
        format!("{line}: {verdict}")
    }
}
