//! A problem's `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use serde::Deserialize;

use crate::{command, helper, text};

pub const FILE_NAME: &str = "problem.toml";
/// How the name of a checker that needs no setting starts.
pub const CHECKER: &str = "checker.";
const GUESSED_SECONDS: f64 = 2.0;
const GUESSED_MEGABYTES: u32 = 256;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: String,
    pub time_limit_seconds: Option<f64>,
    pub memory_limit_mb: Option<u32>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Boj,
    Testlib,
}

impl Settings {
    /// The defaults, if the folder has no such file.
    pub fn load(folder: &Path) -> Result<Settings> {
        let path = folder.join(FILE_NAME);
        let content = path.exists().then(|| text::read(&path)).transpose()?;
        let parsed = Settings::parse(&content.unwrap_or_default(), folder);
        parsed.with_context(|| format!("in {}", path.display()))
    }

    /// Unless `content` says how to judge, a `checker.*` in `folder` does.
    pub fn parse(content: &[u8], folder: &Path) -> Result<Settings> {
        let content = str::from_utf8(content).context("expected UTF-8 or UTF-16 text")?;
        let mut settings: Settings = toml::from_str(content)?;
        settings.folder = folder.to_owned();
        if !settings.allows_several_answers() {
            settings.checker = helper::named(folder, &[CHECKER])?.0.into_iter().next();
            let usual = settings.checker.as_ref().map(|_| Protocol::Testlib);
            settings.checker_protocol = settings.checker_protocol.or(usual);
        }
        settings.validate()?;
        Ok(settings)
    }

    pub fn seconds(&self) -> f64 {
        self.time_limit_seconds.unwrap_or(GUESSED_SECONDS)
    }

    pub fn megabytes(&self) -> u32 {
        self.memory_limit_mb.unwrap_or(GUESSED_MEGABYTES)
    }

    /// The limits that the file does not give, in words.
    pub fn guesses(&self) -> Vec<String> {
        let time = self
            .time_limit_seconds
            .is_none()
            .then(|| format!("{GUESSED_SECONDS} s"));
        let memory = self
            .memory_limit_mb
            .is_none()
            .then(|| format!("{GUESSED_MEGABYTES} MB"));
        time.into_iter().chain(memory).collect()
    }

    fn validate(&self) -> Result<()> {
        let seconds = self.seconds();
        ensure!(
            seconds > 0.0 && seconds <= 3600.0,
            "time_limit_seconds must be above 0 and at most 3600, not {seconds}"
        );
        ensure!(self.megabytes() > 0, "memory_limit_mb must be above 0");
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
                command::split(line, &self.folder).context(key)?;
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
