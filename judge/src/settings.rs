//! A problem's `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use crate::{command, text};

pub const FILE_NAME: &str = "problem.toml";

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: String,
    pub time_limit_seconds: f64,
    pub memory_limit_mb: u32,
    /// The absolute or relative error allowed in each number.
    pub tolerance: Option<f64>,
    /// A command that judges an output; see docs/workflow.md.
    pub checker: Option<String>,
    /// Where the file lies, and where the checker runs.
    #[serde(skip)]
    pub folder: PathBuf,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            title: String::new(),
            time_limit_seconds: 2.0,
            memory_limit_mb: 256,
            tolerance: None,
            checker: None,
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
        if let Some(tolerance) = self.tolerance {
            let usable = tolerance.is_finite() && tolerance >= 0.0;
            ensure!(usable, "tolerance must be 0 or more, not {tolerance}");
            ensure!(self.checker.is_none(), "set tolerance or checker, not both");
        }
        if let Some(checker) = &self.checker {
            command::split(checker, Path::new(".")).context("checker")?;
        }
        Ok(())
    }
}
