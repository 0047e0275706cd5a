//! Keeps findings and dismissals.
//!
//! A finding lies beside the samples, as [`judge::findings`] describes. One that is too large for git lies
//! in the build folder, where the next one takes its place. The build folder also remembers the set-up
//! that each was found with, since a mended generator or a lower `--max-size` outdates a finding.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use judge::samples::{self, Sample};
use judge::settings::Settings;
use judge::verdict::Code;
use judge::{cache, findings, text};

use super::candidate::Origin;
use super::helpers::Helpers;
use super::input::{Input, Kind};
use super::symptoms::{self, Symptoms};
use super::trial::Tried;
use crate::both_builds::BothBuilds;
use crate::paths::{file_name, shown};
use crate::stdout::println;
use crate::store;

/// An input or an answer of more bytes is too large for git.
pub const MOST_BYTES_BESIDE_SAMPLES: usize = 64 << 10;
const HEAD_OF_DISMISSAL: &str =
    "# `stress` passes over what fails only in the ways below. Delete this file to undo that.\n";

pub enum Saved {
    BesideSamples(PathBuf),
    InBuildFolder(PathBuf),
}

pub struct Findings<'a> {
    helpers: &'a Helpers<'a>,
    /// A hash of the helpers and of `--max-size`.
    set_up: u64,
    /// The set-up of each finding, by the hash of its input.
    found_with: BTreeMap<u64, u64>,
}

impl<'a> Findings<'a> {
    pub fn new(helpers: &'a Helpers<'a>, max_size: Option<u32>) -> Findings<'a> {
        let mut findings = Findings {
            helpers,
            set_up: cache::hash((helpers.fingerprint(), max_size)),
            found_with: BTreeMap::new(),
        };
        let record = fs::read(findings.record_file()).unwrap_or_default();
        findings.found_with = serde_json::from_slice(&record).unwrap_or_default();
        findings
    }

    /// The findings that have not been dismissed, the newest first.
    pub fn inputs(&self) -> Result<Vec<Input<'a>>> {
        let mut inputs: Vec<Input<'a>> = Vec::new();
        for finding in self.open()? {
            let text = text::read(&finding.input_path)?;
            let mut input = Input::new(Kind::Found, self.title_of(&finding), text);
            input.is_outdated = self.is_outdated(&input.text);
            inputs.push(input.with_answer_in(finding.answer_path, Origin::Solver));
        }
        Ok(inputs)
    }

    /// The symptoms in all dismissals.
    pub fn dismissed(&self) -> Result<Symptoms> {
        let mut symptoms = Symptoms::new();
        for folder in self.helpers.problem.folders() {
            for number in findings::numbers_in(&folder)? {
                let file = findings::dismissal(&folder, number);
                if file.exists() {
                    let text = text::read(&file)?;
                    let text = String::from_utf8_lossy(&text);
                    symptoms.extend(text.lines().map(|line| line.trim().to_owned()));
                }
            }
        }
        Ok(symptoms)
    }

    /// Dismisses the newest finding that still fails as `test` would judge it.
    pub fn dismiss(&self, builds: &mut BothBuilds<'_>) -> Result<()> {
        for finding in self.open()? {
            let case = finding.read_as_finding()?;
            let report = builds.run(&case)?;
            if report.is_accepted() {
                continue;
            }
            let root = &self.helpers.problem.solution.workspace.root;
            let symptoms = Vec::from_iter(symptoms::of(&report, &case, root));
            let text = format!("{HEAD_OF_DISMISSAL}{}\n", symptoms.join("\n"));
            println!("dismissing {}: {}", self.title_of(&finding), symptoms[0]);
            if findings::number_of(&file_name(&finding.input_path)).is_some() {
                let file = finding.input_path.with_extension(findings::DISMISSED);
                return store::create(&[(&file, text.as_bytes())]);
            }
            let folder = &self.helpers.problem.samples_folder;
            let file = findings::dismissal(folder, self.free_number()?);
            store::create(&[(&file, text.as_bytes())])?;
            return Ok(fs::remove_file(finding.input_path)?);
        }
        println!("note: no finding fails, so none is dismissed");
        Ok(())
    }

    /// Also saves what it takes to judge the finding on a machine without the collection. `settings`
    /// are those that it was judged by.
    pub fn save(&mut self, failure: &Tried, settings: &Settings) -> Result<Saved> {
        let problem = self.helpers.problem;
        let _lock = cache::lock(&problem.solution.workspace.tool_folder());
        let input = &failure.case.input;
        let answer = answer_to_save(failure);
        self.found_with.insert(cache::hash(input), self.set_up);
        store::replace(&self.record_file(), &serde_json::to_vec(&self.found_with)?)?;
        if let Some(entry) = self.helpers.entry {
            let lacks_limits = !Settings::load_all(&problem.folders())?.guesses().is_empty();
            // A wrong output is wrong under any limits.
            if lacks_limits && !matches!(failure.report.code(), Code::Wa | Code::Pe) {
                entry.copy_limits(problem)?;
            }
        }
        if input.len().max(answer.as_ref().map_or(0, Vec::len)) > MOST_BYTES_BESIDE_SAMPLES {
            return self.save_in_build_folder(input, answer.as_deref());
        }
        if let Some(entry) = self.helpers.entry {
            entry.copy_judging(settings, problem)?;
        }
        for old in samples::open_findings(&problem.folders())? {
            if store::has_input(&old, input) && store::agrees_with(&old, answer.as_deref()) {
                return Ok(Saved::BesideSamples(old.input_path));
            }
        }
        let name = findings::name(self.free_number()?);
        let finding = Sample::new(&problem.samples_folder, &name);
        store::create_sample(&finding, input, answer.as_deref())?;
        Ok(Saved::BesideSamples(finding.input_path))
    }

    fn save_in_build_folder(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Saved> {
        let large = self.large();
        if large.answer_path.exists() {
            fs::remove_file(&large.answer_path)?;
        }
        store::replace(&large.input_path, input)?;
        if let Some(answer) = answer {
            store::replace(&large.answer_path, answer)?;
        }
        Ok(Saved::InBuildFolder(large.input_path))
    }

    fn open(&self) -> Result<Vec<Sample>> {
        let mut open = samples::open_findings(&self.helpers.problem.folders())?;
        let large = self.large();
        if text::read(&large.input_path).is_ok_and(|input| !self.is_outdated(&input)) {
            open.insert(0, large);
        }
        Ok(open)
    }

    fn is_outdated(&self, input: &[u8]) -> bool {
        let found_with = self.found_with.get(&cache::hash(input));
        found_with.is_some_and(|&set_up| set_up != self.set_up)
    }

    fn title_of(&self, finding: &Sample) -> String {
        if finding.name == self.large().name {
            return "the last large finding".to_owned();
        }
        shown(&finding.input_path)
    }

    fn free_number(&self) -> Result<u32> {
        let taken = findings::numbers_in(&self.helpers.problem.samples_folder)?;
        Ok(taken.last().map_or(1, |last| last + 1))
    }

    fn large(&self) -> Sample {
        let problem = self.helpers.problem;
        let folder = problem.solution.workspace.tool_folder();
        Sample::new(&folder, &format!("{}-stress", problem.name))
    }

    fn record_file(&self) -> PathBuf {
        self.large().input_path.with_extension("json")
    }
}

/// A reference may pad its lines. The solution has passed the samples, so the padding stays only if
/// the solution has some too.
fn answer_to_save(failure: &Tried) -> Option<Vec<u8>> {
    let answer = text::decode(failure.case.answer.as_ref()?);
    let is_padded = |text: &[u8]| text::trimmed(text) != text.trim_ascii_end();
    if !is_padded(&answer) || is_padded(&failure.report.run.stdout) {
        return Some(answer);
    }
    Some(text::trimmed_with_line_end(&answer))
}
