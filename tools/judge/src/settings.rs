//! A problem's `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use serde::{Deserialize, Serialize};

use crate::{command, text};

pub const FILE_NAME: &str = "problem.toml";

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: String,
    pub time_limit_seconds: f64,
    pub memory_limit_mb: u32,
    /// The absolute or relative error allowed in each number.
    pub tolerance: Option<f64>,
    /// A command that judges an output; see docs/workflow.md.
    pub checker: Option<String>,
    /// Whose rules the checker follows, if not ours.
    pub checker_protocol: Option<Protocol>,
    /// A command that talks with the solution and judges it.
    pub interactor: Option<String>,
    /// Whose rules the interactor follows, if not ours.
    pub interactor_protocol: Option<Protocol>,
    /// Where the file lies, and where the checker and the interactor run.
    #[serde(skip)]
    pub folder: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Boj,
    Testlib,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            title: String::new(),
            time_limit_seconds: 2.0,
            memory_limit_mb: 256,
            tolerance: None,
            checker: None,
            checker_protocol: None,
            interactor: None,
            interactor_protocol: None,
            folder: PathBuf::new(),
        }
    }
}

impl Settings {
    /// The defaults, if the folder has no such file.
    pub fn load(folder: &Path) -> Result<Settings> {
        let path = folder.join(FILE_NAME);
        let mut settings = Settings::default();
        if path.exists() {
            let parsed = Settings::parse(text::read(&path)?);
            settings = parsed.with_context(|| format!("in {}", path.display()))?;
        }
        settings.folder = folder.to_owned();
        Ok(settings)
    }

    fn parse(content: Vec<u8>) -> Result<Settings> {
        let content = String::from_utf8(content).context("expected UTF-8 or UTF-16 text")?;
        let settings: Settings = toml::from_str(&content)?;
        settings.validate()?;
        Ok(settings)
    }

    pub fn to_toml(&self) -> Result<String> {
        self.validate()?;
        Ok(toml::to_string(self)?)
    }

    fn validate(&self) -> Result<()> {
        let seconds = self.time_limit_seconds;
        ensure!(
            seconds > 0.0 && seconds <= 3600.0,
            "time_limit_seconds must be above 0 and at most 3600, not {seconds}"
        );
        ensure!(self.memory_limit_mb > 0, "memory_limit_mb must be above 0");
        let judges = [
            self.tolerance.map(|_| "tolerance"),
            // After a testlib interactor, a checker may judge the file that it wrote.
            self.checker
                .as_ref()
                .filter(|_| self.interactor_protocol.is_none())
                .map(|_| "checker"),
            self.interactor.as_ref().map(|_| "interactor"),
        ];
        if let [one, other, ..] = Vec::from_iter(judges.into_iter().flatten())[..] {
            bail!("set {one} or {other}, not both");
        }
        ensure!(
            self.checker_protocol.is_none() || self.checker.is_some(),
            "checker_protocol needs a checker"
        );
        ensure!(
            self.interactor_protocol
                .is_none_or(|rules| rules == Protocol::Testlib && self.interactor.is_some()),
            "interactor_protocol can only be \"testlib\", and needs an interactor"
        );
        for (key, line) in [("checker", &self.checker), ("interactor", &self.interactor)] {
            if let Some(line) = line {
                command::split(line, Path::new(".")).context(key)?;
            }
        }
        self.tolerance.map_or(Ok(()), check_tolerance)
    }

    /// Whether outputs that differ from each other may both be right.
    pub fn allows_several_answers(&self) -> bool {
        self.tolerance.is_some() || self.checker.is_some() || self.interactor.is_some()
    }
}

fn check_tolerance(tolerance: f64) -> Result<()> {
    let usable = tolerance.is_finite() && tolerance >= 0.0;
    ensure!(usable, "tolerance must be 0 or more, not {tolerance}");
    // Either the exponent's sign was left out, or it is the number of digits.
    let digits = if tolerance < 10.0 {
        tolerance
    } else {
        tolerance.log10()
    }
    .round();
    ensure!(
        tolerance <= 1.0,
        "tolerance = {tolerance} would accept nearly every number; did you mean 1e-{digits}?"
    );
    Ok(())
}
