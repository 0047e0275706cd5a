//! What has been tried, for each kind of input, and what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use inputs::Reach;

use super::evidence;
use super::findings::MOST_BYTES_BESIDE_SAMPLES;
use super::input::Kind;
use super::rules::{Excuse, Ruling};
use super::trial::{Outcome, Tried};

#[derive(Default)]
pub struct Ledger {
    pub rows: BTreeMap<Kind, Row>,
    pub failure: Option<Box<Tried>>,
    /// The shortest text on an input that has been passed over, for each excuse that needs one.
    pub examples: BTreeMap<Excuse, String>,
    pub reach: Reach,
    /// The time and the text of the slowest new input that has passed.
    pub slowest: Option<(Duration, Vec<u8>)>,
    /// The places of the references that have answered an input that passed.
    pub references: BTreeSet<usize>,
    /// The first warning of each kind on an input that passed, by its words without the numbers.
    pub warnings: BTreeMap<String, String>,
}

/// The largest values are those of the inputs that have passed.
#[derive(Default)]
pub struct Row {
    pub passed: u32,
    /// How many of those that passed were judged by an answer or an interactor.
    pub compared: u32,
    pub passed_over: BTreeMap<Excuse, u32>,
    pub most_bytes: usize,
    pub most_time: Duration,
    pub most_memory: u64,
    /// Two different words that the solution has printed, or else the only one.
    pub words: BTreeSet<Vec<u8>>,
}

impl Ledger {
    pub fn add(&mut self, kind: Kind, outcome: Outcome) {
        if let Outcome::Tried(_, tried) = &outcome {
            self.reach.0.extend(tried.sizes.clone());
        }
        match outcome {
            Outcome::Tried(Ruling::Passes, tried) => self.add_pass(&tried),
            Outcome::Tried(Ruling::Finding, tried) => self.failure = Some(tried),
            Outcome::Tried(Ruling::PassedOver(excuse), tried) => {
                let example = match excuse {
                    Excuse::Disputed => evidence::of_dispute(&tried),
                    Excuse::Outdated => on_outdated(&tried),
                    _ => String::new(),
                };
                self.pass_over(kind, excuse, example);
            }
            Outcome::Skipped(excuse, example) => self.pass_over(kind, excuse, example),
        }
    }

    fn pass_over(&mut self, kind: Kind, excuse: Excuse, example: String) {
        let row = self.rows.entry(kind).or_default();
        *row.passed_over.entry(excuse).or_default() += 1;
        let old = self.examples.get(&excuse);
        if old.is_none_or(|old| example.len() < old.len()) {
            self.examples.insert(excuse, example);
        }
    }

    fn add_pass(&mut self, tried: &Tried) {
        let report = &tried.report;
        let row = self.rows.entry(tried.kind).or_default();
        row.passed += 1;
        row.compared += u32::from(report.is_judged);
        row.most_bytes = row.most_bytes.max(tried.case.input.len());
        row.most_time = row.most_time.max(report.run.time);
        row.most_memory = row.most_memory.max(report.run.peak_bytes);
        if row.words.len() < 2 {
            let words = report.run.stdout.split(u8::is_ascii_whitespace);
            let mut words = words.filter(|word| !word.is_empty());
            let first = words.next();
            let other = words.find(|word| Some(*word) != first);
            row.words
                .extend(first.into_iter().chain(other).map(Vec::from));
        }
        let is_slowest = self
            .slowest
            .as_ref()
            .is_none_or(|(time, _)| report.run.time > *time);
        if is_slowest && tried.kind > Kind::Found {
            self.slowest = Some((report.run.time, tried.case.input.clone()));
        }
        for (said, _) in tried.votes.iter().filter(|(said, _)| said.answer.is_some()) {
            self.references.extend(said.reference);
        }
        let mut notes = report.notes.clone();
        if !report.run.stderr.is_empty() {
            notes.push("warning: the judge's build wrote to stderr".to_owned());
        }
        for note in notes {
            let words = note.replace(|c: char| c.is_ascii_digit(), "");
            let text = format!("{note} ({})\n", tried.title);
            self.warnings.entry(words).or_insert(text);
        }
    }

    /// The rows of the inputs that a program has made in this run.
    pub fn new_rows(&self) -> impl Iterator<Item = &Row> {
        let is_new = |kind: Kind| !matches!(kind, Kind::Sample | Kind::Found | Kind::Stored);
        let rows = self.rows.iter().filter(move |(kind, _)| is_new(**kind));
        rows.map(|(_, row)| row)
    }

    /// The rows of the largest inputs: those at the limits if there are any.
    pub fn largest_rows(&self) -> Vec<&Row> {
        if let Some(row) = self.rows.get(&Kind::Limits) {
            return vec![row];
        }
        let is_large = |(kind, row): &(&Kind, &Row)| match kind {
            Kind::Sample => false,
            Kind::Large | Kind::Empty => true,
            _ => row.most_bytes > MOST_BYTES_BESIDE_SAMPLES,
        };
        let rows = self.rows.iter().filter(is_large);
        rows.map(|(_, row)| row).collect()
    }
}

impl Row {
    /// How many legal inputs have been passed over.
    pub fn excused(&self) -> u32 {
        let counts = self.passed_over.iter();
        let legal = counts.filter(|(excuse, _)| **excuse != Excuse::Illegal);
        legal.map(|(_, count)| count).sum()
    }
}

fn on_outdated(tried: &Tried) -> String {
    format!(
        "note: {} still fails, but was found with other helpers or another --max-size.\n\
         If it no longer counts, delete it\n",
        tried.title
    )
}
