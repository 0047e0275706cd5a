//! Choices, columns, and what a validator tells of them.

use std::collections::BTreeMap;
use std::sync::Arc;

/// The limit of a length that no pattern bounds.
pub const UNBOUNDED: i64 = 1 << 40;

pub trait Validator: Sync {
    /// Runs backwards, until the text has more than `most_bytes`.
    fn make(&self, columns: &Columns, most_bytes: usize) -> Attempt;
    /// Runs forwards, and fills [`Attempt::reads`].
    fn replay(&self, text: &[u8]) -> Attempt;
}

/// A place that reads words is two: one for their lengths, and one for their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Number,
    Word,
    Letter,
}

/// A call that reads, by its line in the source and the validator's name for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub line: u32,
    pub kind: Kind,
    pub name: Arc<str>,
}

impl Key {
    /// The count of an input's records, where no number gives it. No call reads it.
    pub(crate) fn records() -> Key {
        Key {
            line: 0,
            kind: Kind::Number,
            name: "records".into(),
        }
    }

    /// Such a place reads 1 while the input goes on, and 0 at its end.
    pub(crate) fn is_eof(&self) -> bool {
        &*self.name == "eof()"
    }

    pub(crate) fn of_letters(&self) -> Key {
        Key {
            kind: Kind::Letter,
            ..self.clone()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// These two wrap round at the other end of the range.
    AboveLeast(u64),
    BelowLargest(u64),
    /// The value in the range that is nearest to this one. A letter's value is its code.
    Near(i64),
    /// The value that is nearest to the anchor's last one plus this.
    After(i64),
    /// One of the column's words, whole.
    Word(usize),
}

pub type Columns = BTreeMap<Key, Column>;

/// The choices of a place. They come in blocks of `period`, and the first block follows the last.
#[derive(Clone, Default, PartialEq)]
pub struct Column {
    pub choices: Vec<Choice>,
    pub period: usize,
    /// Whether a block that is used up starts again. Otherwise the attempt ends in [`End::NeedsMore`].
    pub repeats: bool,
    /// After each read of this place, the next block begins. So a pattern starts again in each case.
    pub restart: Option<Key>,
    pub anchor: Option<Key>,
    pub words: Vec<Arc<[u8]>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum End {
    /// No check has failed. The real validator still has the last word.
    Legal,
    #[default]
    Rejected,
    /// The place that was read last has no choice left, or no column.
    NeedsMore,
    TooLong,
    TooSlow,
}

#[derive(Default)]
pub struct Attempt {
    pub end: End,
    pub text: Vec<u8>,
    /// In the order of their first reads.
    pub places: Vec<Place>,
    pub reads: Vec<Read>,
    /// How many lines with a check have been reached, and how often a check has held.
    pub lines_checked: u64,
    pub checks: u64,
    /// Whether the validator has called `setTestCase`.
    pub has_cases: bool,
}

/// What a place has read in one attempt.
#[derive(Clone, Debug)]
pub struct Place {
    pub key: Key,
    pub count: u64,
    /// How many blocks it has begun, and the most reads in one block and in one line.
    pub blocks: usize,
    pub length: usize,
    pub width: usize,
    /// The index in its block of the next read.
    pub index: usize,
    /// How many reads of all places came before its last one.
    pub read_at: u64,
    pub is_in_first_line: bool,
    /// The widest range that it has had, and the largest value.
    pub least: i64,
    pub limit: i64,
    pub reached: i64,
}

#[derive(Clone)]
pub struct Read {
    /// An index into [`Attempt::places`].
    pub place: usize,
    pub line: usize,
    pub value: Value,
    pub least: i64,
    pub limit: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Number(i64),
    Word(Arc<[u8]>),
}

impl Attempt {
    pub fn is_legal(&self) -> bool {
        self.end == End::Legal
    }

    pub fn place(&self, key: &Key) -> Option<&Place> {
        self.places.iter().find(|place| place.key == *key)
    }

    /// How far the validator has come.
    pub(crate) fn progress(&self) -> (u64, u64) {
        let reads: u64 = self.places.iter().map(|place| place.count).sum();
        match self.end {
            End::Legal => (u64::MAX, 0),
            End::Rejected => (self.lines_checked, reads + self.checks),
            End::NeedsMore | End::TooLong | End::TooSlow => (0, 0),
        }
    }

    /// The columns that make exactly these reads, which are of this attempt's places.
    pub(crate) fn columns_of(&self, reads: &[Read]) -> Columns {
        let mut columns = vec![Column::default(); self.places.len()];
        for read in reads {
            let column = &mut columns[read.place];
            let choice = read.value.as_choice(&mut column.words);
            column.choices.push(choice);
            column.period += 1;
            column.repeats = true;
        }
        let keys = self.places.iter().map(|place| place.key.clone());
        keys.zip(columns).collect()
    }
}

impl Place {
    /// How many values its range has.
    pub(crate) fn span(&self) -> u64 {
        self.limit.abs_diff(self.least).saturating_add(1)
    }
}

impl Value {
    /// A word is added to `words`.
    pub(crate) fn as_choice(&self, words: &mut Vec<Arc<[u8]>>) -> Choice {
        match self {
            Value::Number(number) => Choice::Near(*number),
            Value::Word(word) => {
                words.push(word.clone());
                Choice::Word(words.len() - 1)
            }
        }
    }
}
