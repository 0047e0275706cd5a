//! What has been tried, for each kind of input, and what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::backwards::{Reach, Sizes};
use super::input::Kind;
use super::trial::{Outcome, Tried};

/// A counterexample or an answer of more bytes is too large for git.
pub const MOST_BYTES_OF_SAMPLE: usize = 64 << 10;

#[derive(Default)]
pub struct Ledger {
    pub rows: BTreeMap<Kind, Row>,
    pub failure: Option<Box<Tried>>,
    /// The shortest text of a failure that could not be confirmed.
    pub doubt: Option<String>,
    pub reach: Reach,
    /// The sizes that have proved too much for the references.
    pub too_hard: Vec<Sizes>,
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
    pub illegal: u32,
    pub unconfirmed: u32,
    pub too_hard: u32,
    pub most_bytes: usize,
    pub most_time: Duration,
    pub most_memory: u64,
}

impl Ledger {
    pub fn has_failure_within(&self, bytes: usize) -> bool {
        let failure = self.failure.as_ref();
        failure.is_some_and(|failure| failure.case.input.len() <= bytes)
    }

    fn row(&mut self, kind: Kind) -> &mut Row {
        self.rows.entry(kind).or_default()
    }

    pub fn add(&mut self, kind: Kind, outcome: Outcome) {
        match outcome {
            Outcome::Passed(tried) => self.add_pass(&tried),
            Outcome::Failed(tried) => self.failure = Some(tried),
            Outcome::Illegal => self.row(kind).illegal += 1,
            Outcome::TooHard(sizes) => {
                self.row(kind).too_hard += 1;
                self.too_hard.push(sizes);
            }
            Outcome::Unconfirmed(text) => {
                self.row(kind).unconfirmed += 1;
                if self.doubt.as_ref().is_none_or(|old| text.len() < old.len()) {
                    self.doubt = Some(text);
                }
            }
        }
    }

    fn add_pass(&mut self, tried: &Tried) {
        let report = &tried.report;
        let row = self.row(tried.kind);
        row.passed += 1;
        row.compared += u32::from(report.is_judged);
        row.most_bytes = row.most_bytes.max(tried.case.input.len());
        row.most_time = row.most_time.max(report.run.time);
        row.most_memory = row.most_memory.max(report.run.peak_bytes);
        if let Some(sizes) = &tried.sizes {
            self.reach.0.push(sizes.clone());
        }
        if let Some(author) = &tried.author {
            self.references.extend(author.reference);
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

    /// The rows in which an input has passed, without those that only repeat what the solver has seen.
    pub fn new_rows(&self) -> impl Iterator<Item = (Kind, &Row)> {
        let rows = self.rows.iter().map(|(kind, row)| (*kind, row));
        rows.filter(|(kind, row)| *kind != Kind::Sample && row.passed > 0)
    }

    /// The rows in which a large input has passed.
    pub fn large_rows(&self) -> Vec<&Row> {
        let is_large = |(kind, row): &(Kind, &Row)| {
            matches!(kind, Kind::Large | Kind::Empty | Kind::Limits)
                || row.most_bytes > MOST_BYTES_OF_SAMPLE
        };
        self.new_rows()
            .filter(is_large)
            .map(|(_, row)| row)
            .collect()
    }
}
