//! Runs the validator backwards once, and reads what the header says of that.

use anyhow::anyhow;
use judge::runner::{Failure, Run};

use super::plan::{Key, Plan};
use crate::commands::stress::candidate::Candidate;

/// The header's exit code once the text has passed its most bytes.
const TOO_LONG: i32 = 4;
/// The header's limit for a length or a count that the validator leaves open.
pub const UNBOUNDED: i64 = 1 << 40;

/// What a place has read in one attempt.
#[derive(Clone)]
pub struct Place {
    pub key: Key,
    pub count: u64,
    /// The count in the last case.
    pub length: u64,
    pub is_in_first_line: bool,
    /// The widest range that the validator has given.
    pub least: i64,
    pub limit: i64,
    /// The largest value that was chosen.
    pub reached: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// No check of the validator's has failed. The real validator has not yet been asked.
    Whole,
    Rejected,
    /// It has taken too many bytes, too much time or too much memory.
    CutOff,
}

pub struct Attempt {
    pub end: End,
    pub text: Vec<u8>,
    /// In the order of their first reads.
    pub places: Vec<Place>,
    /// How many `ensure` lines have held.
    checks: u64,
}

impl Attempt {
    /// A plan with spikes is run again once it knows how many values there are.
    pub fn of(plan: &mut Plan, most_bytes: usize, backwards: &Candidate<'_>) -> Attempt {
        let mut attempt = Attempt::from_stdin(plan.text(most_bytes).as_bytes(), backwards);
        if attempt.teach_lengths_to(plan) && attempt.end != End::CutOff {
            attempt = Attempt::from_stdin(plan.text(most_bytes).as_bytes(), backwards);
            attempt.teach_lengths_to(plan);
        }
        attempt
    }

    /// The text has a line `KEY\tVALUE` for each read, and an empty line for each line end.
    pub fn replay(example: &[u8], backwards: &Candidate<'_>) -> Attempt {
        Attempt::from_stdin(&[b"replay\n", example].concat(), backwards)
    }

    /// Returns whether that has moved a spike.
    fn teach_lengths_to(&self, plan: &mut Plan) -> bool {
        let mut has_moved = false;
        for place in &self.places {
            let recipe = plan.recipe(&place.key);
            has_moved |= !recipe.spikes.is_empty() && recipe.length != place.length;
            recipe.length = place.length;
        }
        has_moved
    }

    fn from_stdin(stdin: &[u8], backwards: &Candidate<'_>) -> Attempt {
        let mut attempt = Attempt {
            end: End::CutOff,
            text: Vec::new(),
            places: Vec::new(),
            checks: 0,
        };
        let Some(run) = backwards.run(&[], stdin, "a plan") else {
            return attempt;
        };
        attempt.end = end_of(&run, backwards);
        for line in String::from_utf8_lossy(&run.stderr).lines() {
            match line.split_once('\t') {
                Some(("checks", count)) => attempt.checks = count.parse().unwrap_or_default(),
                Some(("place", fields)) => attempt.places.extend(Place::parse(fields)),
                _ => {}
            }
        }
        attempt.text = run.stdout;
        attempt
    }

    pub fn reads(&self) -> u64 {
        self.places.iter().map(|place| place.count).sum()
    }

    /// How far the validator has come. An attempt that is cut off has come nowhere.
    pub fn progress(&self) -> u64 {
        match self.end {
            End::Whole => u64::MAX,
            End::Rejected => self.reads() + self.checks,
            End::CutOff => 0,
        }
    }

    pub fn place(&self, key: &Key) -> Option<&Place> {
        self.places.iter().find(|place| place.key == *key)
    }
}

fn end_of(run: &Run, backwards: &Candidate<'_>) -> End {
    match &run.failure {
        None => End::Whole,
        Some(Failure::Crash(_)) if run.exit_code == Some(TOO_LONG) => End::CutOff,
        Some(Failure::Crash(_)) => End::Rejected,
        Some(limit) => {
            backwards.excuse(&anyhow!("{} was cut off: it {limit}", backwards.name()));
            End::CutOff
        }
    }
}

impl Place {
    fn parse(line: &str) -> Option<Place> {
        let mut fields = line.split('\t');
        Some(Place {
            key: Key(fields.next()?.to_owned()),
            count: fields.next()?.parse().ok()?,
            length: fields.next()?.parse().ok()?,
            is_in_first_line: fields.next()? == "1",
            least: fields.next()?.parse().ok()?,
            limit: fields.next()?.parse().ok()?,
            reached: fields.next()?.parse().ok()?,
        })
    }

    /// Whether it is a single number in the first line, where sizes usually stand.
    pub fn is_heading(&self) -> bool {
        self.key.is_number() && self.is_in_first_line && self.count == 1
    }

    /// How many values its range has.
    pub fn span(&self) -> u64 {
        self.limit.abs_diff(self.least).saturating_add(1)
    }
}
