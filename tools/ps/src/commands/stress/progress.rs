//! Shows how the rounds go: as a bar in a terminal, and as ten lines anywhere else.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anstream::{eprintln, print};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::Round;
use super::trial::Tried;

pub struct Progress {
    bar: ProgressBar,
    runs: u64,
    started: u64,
    passed: u64,
    /// The sizes of the first and of the last round that has passed.
    sizes: Option<RangeInclusive<u64>>,
    /// The title of the input on which the reference ran out of time.
    too_large: Option<String>,
    /// Each kind of note is shown once, whatever the numbers in it.
    kinds_shown: BTreeSet<String>,
}

impl Progress {
    pub fn new(runs: u32) -> Result<Progress> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {msg}")?;
        let bar = ProgressBar::new(runs.into()).with_style(style);
        Ok(Progress {
            bar: bar.with_finish(ProgressFinish::AndClear),
            runs: runs.into(),
            started: 0,
            passed: 0,
            sizes: None,
            too_large: None,
            kinds_shown: BTreeSet::new(),
        })
    }

    pub fn start(&mut self, title: &str) {
        let done = self.started;
        self.started += 1;
        self.bar.set_position(done);
        self.bar.set_message(title.to_owned());
        if self.bar.is_hidden() && done > 0 && done.is_multiple_of(self.runs.div_ceil(10)) {
            eprintln!("{done}/{} runs, {title}", self.runs);
        }
    }

    /// Shows a case that has passed if it has a new kind of note.
    pub fn pass(&mut self, tried: &Tried, round: Round) {
        self.passed += 1;
        let first_size = self
            .sizes
            .as_ref()
            .map_or(round.size, |sizes| *sizes.start());
        self.sizes = Some(first_size..=round.size);

        let mut notes = tried.report.notes.clone();
        if !tried.report.run.stderr.is_empty() {
            notes.push("stderr".to_owned());
        }
        let mut has_new_kind = false;
        for mut note in notes {
            note.retain(|c| !c.is_ascii_digit());
            has_new_kind |= self.kinds_shown.insert(note);
        }
        if has_new_kind {
            self.bar.suspend(|| print!("{}", tried.text()));
        }
    }

    pub fn has_pass(&self) -> bool {
        self.passed > 0
    }

    pub fn end_early(&mut self, too_large: String) {
        self.too_large = Some(too_large);
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// What the rounds that have passed show.
    pub fn summary(&self, has_compared: bool, has_sizes: bool) -> String {
        let sought = if has_compared {
            "difference"
        } else {
            "failure"
        };
        let runs = self.passed;
        let sizes = if has_sizes { self.sizes.as_ref() } else { None };
        if let Some(title) = &self.too_large {
            let up_to = sizes.map_or(String::new(), |sizes| {
                format!(" up to size {}", sizes.end())
            });
            return format!(
                "no {sought}{up_to} in {runs} runs; the reference is too slow for {title}"
            );
        }
        let of_sizes = sizes.map_or(String::new(), |sizes| {
            format!(" of size {} to {}", sizes.start(), sizes.end())
        });
        let rate = self.started as f64 / self.bar.elapsed().as_secs_f64();
        format!("no {sought} in {runs} runs{of_sizes} ({rate:.0} runs a second)")
    }
}
