//! A problem's `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use serde::Deserialize;

use crate::languages::{self, Language, CHECKERS};
use crate::metadata::Metadata;
use crate::{command, text};

pub const FILE_NAME: &str = "problem.toml";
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
    /// A command that judges an output; see docs/helpers.md.
    pub checker: Option<String>,
    /// Whose rules the checker follows, if the solver has said so.
    pub checker_protocol: Option<Protocol>,
    /// A command that talks with the solution and judges it.
    pub interactor: Option<String>,
    /// Whose rules the interactor follows, if not ours.
    pub interactor_protocol: Option<Protocol>,
    /// Whether `checker` is a `checker.*` that the file does not mention.
    #[serde(skip)]
    pub checker_was_found_by_name: bool,
    /// The folder that says how to judge. The checker and the interactor run in it.
    #[serde(skip)]
    pub folder: PathBuf,
    /// All the folders with the problem's samples and helpers.
    #[serde(skip)]
    pub folders: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Boj,
    Testlib,
}

/// The content of the `problem.toml` in `folder`, which is empty if there is no such file.
pub fn read_file(folder: &Path) -> Result<Vec<u8>> {
    let path = folder.join(FILE_NAME);
    if !path.exists() {
        return Ok(Vec::new());
    }
    text::read(&path)
}

impl Settings {
    /// A limit that `problem.toml` lacks comes from `metadata.yaml`. Neither file has to exist.
    pub fn load(folder: &Path) -> Result<Settings> {
        let path = folder.join(FILE_NAME);
        let parsed = Settings::parse(&read_file(folder)?, folder);
        let mut settings = parsed.with_context(|| format!("in {}", path.display()))?;
        if !settings.guesses().is_empty() {
            let metadata = Metadata::load(folder)?;
            settings.fill_limits(metadata.seconds(), metadata.megabytes());
        }
        Ok(settings)
    }

    /// The settings of the first folder. The later ones give only what it leaves open.
    pub fn load_all(folders: &[PathBuf]) -> Result<Settings> {
        let Some((first, later_folders)) = folders.split_first() else {
            return Ok(Settings::default());
        };
        let mut settings = Settings::load(first)?;
        for folder in later_folders {
            settings.fill_from(folder)?;
        }
        settings.folders = folders.to_vec();
        Ok(settings)
    }

    /// Takes from `folder` the limits that are not set, and the way of judging if there is none.
    pub fn fill_from(&mut self, folder: &Path) -> Result<()> {
        let other = Settings::load(folder)?;
        self.fill_limits(other.time_limit_seconds, other.memory_limit_mb);
        if other.allows_several_answers() && !self.allows_several_answers() {
            *self = Settings {
                title: self.title.clone(),
                time_limit_seconds: self.time_limit_seconds,
                memory_limit_mb: self.memory_limit_mb,
                folders: self.folders.clone(),
                ..other
            };
        }
        Ok(())
    }

    fn fill_limits(&mut self, seconds: Option<f64>, megabytes: Option<u32>) {
        self.time_limit_seconds = self.time_limit_seconds.or(seconds);
        self.memory_limit_mb = self.memory_limit_mb.or(megabytes);
    }

    /// Whether `other` sets something that these settings have otherwise.
    pub fn overrules(&self, other: &Settings) -> bool {
        fn differs<T: PartialEq>(ours: &Option<T>, theirs: &Option<T>) -> bool {
            theirs.is_some() && ours != theirs
        }
        differs(&self.time_limit_seconds, &other.time_limit_seconds)
            || differs(&self.memory_limit_mb, &other.memory_limit_mb)
            || differs(&self.tolerance, &other.tolerance)
            || differs(&self.checker, &other.checker)
            || differs(&self.interactor, &other.interactor)
    }

    /// Where `content` leaves room for a checker, a `checker.*` in `folder` is that.
    pub fn parse(content: &[u8], folder: &Path) -> Result<Settings> {
        let content = str::from_utf8(content).context("expected UTF-8 or UTF-16 text")?;
        let mut settings: Settings = toml::from_str(content)?;
        settings.folder = folder.to_owned();
        settings.folders = vec![folder.to_owned()];
        if settings.has_room_for_checker() {
            let mut names = settings.unused_checkers()?.into_iter();
            settings.checker = names.find(|name| Language::of(name.as_ref()).is_some());
            settings.checker_was_found_by_name = settings.checker.is_some();
        }
        settings.validate_numbers()?;
        settings.validate_way_of_judging()?;
        Ok(settings)
    }

    /// Of the interactors, only one on testlib's protocol leaves a file for a checker.
    pub fn has_room_for_checker(&self) -> bool {
        let is_left_to_interactor = self.interactor.is_some() && self.interactor_protocol.is_none();
        self.checker.is_none() && self.tolerance.is_none() && !is_left_to_interactor
    }

    /// The `checker.*` files in the folder that no command of these settings names.
    pub fn unused_checkers(&self) -> Result<Vec<String>> {
        let is_named = |name: &str| {
            let mut lines = self.checker.iter().chain(&self.interactor);
            lines.any(|line| line.contains(name))
        };
        let mut names = languages::names_in(&self.folder, CHECKERS)?;
        names.retain(|name| !is_named(name));
        Ok(names)
    }

    pub fn seconds(&self) -> f64 {
        self.time_limit_seconds.unwrap_or(GUESSED_SECONDS)
    }

    pub fn megabytes(&self) -> u32 {
        self.memory_limit_mb.unwrap_or(GUESSED_MEGABYTES)
    }

    /// The limits that nothing has given, in words.
    pub fn guesses(&self) -> Vec<String> {
        let mut guesses: Vec<String> = Vec::new();
        if self.time_limit_seconds.is_none() {
            guesses.push(format!("{GUESSED_SECONDS} s"));
        }
        if self.memory_limit_mb.is_none() {
            guesses.push(format!("{GUESSED_MEGABYTES} MB"));
        }
        guesses
    }

    /// Whether outputs that differ from each other may both be right.
    pub fn allows_several_answers(&self) -> bool {
        self.tolerance.is_some() || self.checker.is_some() || self.interactor.is_some()
    }

    /// The same limits, for a run that no checker or interactor takes part in.
    pub fn without_helpers(&self) -> Settings {
        Settings {
            time_limit_seconds: self.time_limit_seconds,
            memory_limit_mb: self.memory_limit_mb,
            // A tolerance of 0 judges nothing differently, but still allows several answers.
            tolerance: self.allows_several_answers().then_some(0.0),
            ..Settings::default()
        }
    }

    fn validate_numbers(&self) -> Result<()> {
        let seconds = self.seconds();
        ensure!(
            seconds > 0.0 && seconds <= 3600.0,
            "time_limit_seconds must be above 0 and at most 3600, not {seconds}"
        );
        ensure!(self.megabytes() > 0, "memory_limit_mb must be above 0");
        match self.tolerance {
            Some(tolerance) => validate_tolerance(tolerance),
            None => Ok(()),
        }
    }

    fn validate_way_of_judging(&self) -> Result<()> {
        let mut ways: Vec<&str> = Vec::new();
        if self.tolerance.is_some() {
            ways.push("tolerance");
        }
        // After a testlib interactor, a checker may judge the file that the interactor wrote.
        if self.checker.is_some() && self.interactor_protocol.is_none() {
            ways.push("checker");
        }
        if self.interactor.is_some() {
            ways.push("interactor");
        }
        if let [one, other, ..] = ways[..] {
            bail!("set {one} or {other}, not both");
        }
        if self.checker_protocol.is_some() {
            ensure!(self.checker.is_some(), "checker_protocol needs a checker");
        }
        if let Some(protocol) = self.interactor_protocol {
            ensure!(
                protocol == Protocol::Testlib && self.interactor.is_some(),
                "interactor_protocol can only be \"testlib\", and needs an interactor"
            );
        }
        for (key, line) in [("checker", &self.checker), ("interactor", &self.interactor)] {
            if let Some(line) = line {
                command::split(line, &self.folder).context(key)?;
            }
        }
        Ok(())
    }
}

fn validate_tolerance(tolerance: f64) -> Result<()> {
    let is_usable = tolerance.is_finite() && tolerance >= 0.0;
    ensure!(is_usable, "tolerance must be 0 or more, not {tolerance}");
    if tolerance <= 1.0 {
        return Ok(());
    }
    // Someone who means 1e-6 may write the number of digits, 6, or leave out the sign, 1e6.
    let digits = if tolerance < 10.0 {
        tolerance.round()
    } else {
        tolerance.log10().round()
    };
    bail!("tolerance = {tolerance} would accept nearly every number; did you mean 1e-{digits}?")
}
