//! Makes an input shorter: fewer cases, records, rows and columns, and then lower values.
//!
//! The input is replayed into its reads. A move edits those, and the validator runs backwards on their
//! columns, so whatever a move leaves is put into the right form and range.

use std::collections::{BTreeMap, HashSet};
use std::mem;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;

use crate::plan::hash;
use crate::validator::{Attempt, Key, Read, Validator, Value};

const FEW_VALUES: usize = 5;

/// What a count is taken to count.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Rows,
    /// The numbers of the vertices are then made consecutive again.
    RowsAndVertices,
    Columns,
    RowsAndColumns,
}

/// Returns each step, the shortest last. Each has passed the validator's checks, and `is_wanted`.
pub fn shrink(
    validator: &dyn Validator,
    text: &[u8],
    deadline: Instant,
    is_wanted: impl FnMut(&[u8]) -> bool,
) -> Vec<Vec<u8>> {
    let mut shrinker = Shrinker {
        best: validator.replay(text),
        validator,
        is_wanted,
        deadline,
        patience: 2,
        seen: HashSet::new(),
        steps: vec![text.to_vec()],
    };
    // Early rounds give up on a move quickly, so that every move gets its turn before the time is up.
    while shrinker.best.is_legal() && !shrinker.is_late() {
        let steps = shrinker.steps.len();
        shrinker.lower_letters();
        shrinker.cut_all();
        shrinker.raise_and_cut();
        shrinker.lower_numbers();
        if shrinker.steps.len() == steps && shrinker.patience > shrinker.best.text.len() {
            break;
        }
        shrinker.patience = shrinker.patience.saturating_mul(3);
    }
    shrinker.steps.split_off(1)
}

struct Shrinker<'a, F> {
    validator: &'a dyn Validator,
    is_wanted: F,
    deadline: Instant,
    /// The replay of the shortest input so far.
    best: Attempt,
    /// After so many failures on pieces of one length, shorter pieces are tried.
    patience: usize,
    seen: HashSet<u64>,
    steps: Vec<Vec<u8>>,
}

impl<F: FnMut(&[u8]) -> bool> Shrinker<'_, F> {
    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Keeps the input that these reads make if it is legal, shorter or lower, and wanted.
    fn keep(&mut self, reads: &[Read]) -> bool {
        let old = &self.best.text;
        let attempt = self.validator.make(&self.best.columns_of(reads), old.len());
        let text = &attempt.text;
        let is_better = attempt.is_legal() && is_simpler(text, old);
        if !is_better || !self.seen.insert(hash(text)) || !(self.is_wanted)(text) {
            return false;
        }
        let replay = self.validator.replay(text);
        if !replay.is_legal() {
            return false;
        }
        self.best = replay;
        if self.steps.last().is_none_or(|last| is_simpler(text, last)) {
            self.steps.push(attempt.text);
        }
        true
    }

    /// Tries `edit` on ever smaller pieces of something whose length `count` gives, from the end on.
    fn in_pieces(
        &mut self,
        count: impl Fn(&Attempt) -> usize,
        edit: impl Fn(&Attempt, Range<usize>) -> Option<Vec<Read>>,
    ) {
        let mut piece = count(&self.best);
        while piece > 0 {
            let mut end = count(&self.best);
            let mut failures: usize = 0;
            while end > 0 && failures < self.patience && !self.is_late() {
                let start = end.saturating_sub(piece);
                if let Some(reads) = edit(&self.best, start..end) {
                    failures += usize::from(!self.keep(&reads));
                }
                end = start.min(count(&self.best));
            }
            piece = (piece / 2 + usize::from(piece > 2 && piece % 2 == 1)).min(count(&self.best));
        }
    }

    fn cut_all(&mut self) {
        for key in self.keys() {
            let lines = |best: &Attempt| starts_of_records(best, &key).len().saturating_sub(1);
            self.in_pieces(lines, |best, piece| {
                let starts = starts_of_records(best, &key);
                Some(
                    [
                        &best.reads[..starts[piece.start]],
                        &best.reads[starts[piece.end]..],
                    ]
                    .concat(),
                )
            });
        }
        let mut at: usize = 0;
        while at < self.best.reads.len() && !self.is_late() {
            for cut in cuts_at(&self.best.reads, at) {
                let count = |best: &Attempt| best.reads.get(at).map_or(0, count_of);
                self.in_pieces(count, |best, piece| {
                    Some(without(&best.reads, at, piece, cut))
                });
            }
            at += 1;
        }
    }

    /// Fewer values overflow a sum if they are larger. So this goes by a longer input, which is given up
    /// unless it leads to a shorter one.
    fn raise_and_cut(&mut self) {
        let mut reads = self.best.reads.clone();
        let counts = reads.iter().counts_by(|read| read.place);
        let sizes = Vec::from_iter(
            reads
                .iter()
                .filter(|read| counts[&read.place] == 1)
                .map(count_of),
        );
        for read in reads
            .iter_mut()
            .filter(|read| counts[&read.place] > FEW_VALUES)
        {
            if sizes.iter().any(|&size| is_vertex(read, size)) {
                continue;
            }
            if let Value::Number(value) = &mut read.value {
                *value = read.limit;
            }
        }
        let raised = self
            .validator
            .make(&self.best.columns_of(&reads), 10 * self.best.text.len());
        let is_new = raised.text != self.best.text && self.seen.insert(hash(&raised.text));
        if self.is_late() || !raised.is_legal() || !is_new || !(self.is_wanted)(&raised.text) {
            return;
        }
        let old = mem::replace(&mut self.best, self.validator.replay(&raised.text));
        self.cut_all();
        if !self.best.is_legal() || !is_simpler(&self.best.text, &old.text) {
            self.best = old;
        }
    }

    /// Fills words with the lowest letter of the input.
    fn lower_letters(&mut self) {
        let is_word = |read: &Read| matches!(read.value, Value::Word(_));
        let count = |best: &Attempt| best.reads.iter().filter(|read| is_word(read)).count();
        self.in_pieces(count, |best, piece| {
            let mut reads = best.reads.clone();
            let mut words: Vec<&mut Arc<[u8]>> = Vec::new();
            for read in &mut reads {
                if let Value::Word(word) = &mut read.value {
                    words.push(word);
                }
            }
            let letters = words.iter().flat_map(|word| word.iter().copied());
            let lowest = letters.filter(u8::is_ascii_graphic).min()?;
            for word in &mut words[piece] {
                **word = vec![lowest; word.len()].into();
            }
            Some(reads)
        });
    }

    fn lower_numbers(&mut self) {
        // Equal values may have to stay equal, so they first go down together.
        let counts = self.best.reads.iter().counts_by(|read| read.place);
        self.keep(&by_rank(self.best.reads.clone(), |read| {
            counts[&read.place] > 1
        }));
        let most = self.best.reads.len() as u64;
        let is_no_count =
            |read: &Read| matches!(read.value, Value::Number(n) if n.unsigned_abs() > most);
        self.keep(&by_rank(self.best.reads.clone(), is_no_count));
        let lowerings: [fn(i64) -> i64; 4] = [|_| 0, |n| n / 1000, |n| n / 10, |n| n / 2];
        for (lower, key) in lowerings.into_iter().cartesian_product(self.keys()) {
            let count = |best: &Attempt| indices_of(best, &key).len();
            self.in_pieces(count, |best, piece| {
                let mut reads = best.reads.clone();
                let mut has_changed = false;
                for &index in &indices_of(best, &key)[piece] {
                    let read = &mut reads[index];
                    if let Value::Number(value) = &mut read.value {
                        let lowered = lower(*value).clamp(read.least, read.limit);
                        has_changed |= lowered != *value;
                        *value = lowered;
                    }
                }
                has_changed.then_some(reads)
            });
        }
    }

    fn keys(&self) -> Vec<Key> {
        self.best
            .places
            .iter()
            .map(|place| place.key.clone())
            .collect()
    }
}

fn is_simpler(text: &[u8], other: &[u8]) -> bool {
    (text.len(), text) < (other.len(), other)
}

fn indices_of(best: &Attempt, key: &Key) -> Vec<usize> {
    let is_its = |read: &Read| best.places[read.place].key == *key;
    best.reads.iter().positions(is_its).collect()
}

/// Where no number counts the records, the place of the first read starts each, and the closing line too.
fn starts_of_records(best: &Attempt, key: &Key) -> Vec<usize> {
    if best.places[0].key != *key && !key.is_eof() {
        return Vec::new();
    }
    indices_of(best, key)
}

/// A number may count records, and a word has letters.
fn count_of(read: &Read) -> usize {
    match &read.value {
        Value::Number(number) => usize::try_from(*number).unwrap_or(0),
        Value::Word(word) => word.len(),
    }
}

/// The indices of each place's reads, from after `at` until its place is read again.
fn scope_of(reads: &[Read], at: usize) -> Vec<Vec<usize>> {
    let mut scope: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for index in (at + 1..reads.len()).take_while(|&index| reads[index].place != reads[at].place) {
        scope.entry(reads[index].place).or_default().push(index);
    }
    scope.into_values().collect()
}

fn cuts_at(reads: &[Read], at: usize) -> Vec<Cut> {
    let count = count_of(&reads[at]);
    if count < 2 {
        return Vec::new();
    }
    if let Value::Word(_) = reads[at].value {
        return vec![Cut::Columns];
    }
    let scope = scope_of(reads, at);
    let is_row =
        |index: &usize| matches!(&reads[*index].value, Value::Word(word) if word.len() == count);
    let has_rows = scope
        .iter()
        .any(|column| column.len() > 1 && per_record(column, count) > 0);
    let has_columns = scope
        .iter()
        .any(|column| per_record(column, count) > 1 || column.iter().all(is_row));
    let has_vertices = scope
        .iter()
        .flatten()
        .any(|&index| is_vertex(&reads[index], count));
    let cuts = [
        (Cut::RowsAndVertices, has_rows && has_vertices),
        (Cut::Rows, has_rows),
        (Cut::Columns, has_columns),
        (Cut::RowsAndColumns, has_rows && has_columns),
    ];
    cuts.into_iter()
        .filter(|(_, fits)| *fits)
        .map(|(cut, _)| cut)
        .collect()
}

/// How many values of a column belong to each of `count` records. A tree has one edge too few.
fn per_record(column: &[usize], count: usize) -> usize {
    match column.len() {
        length if length.is_multiple_of(count) => length / count,
        length => usize::from(length + 1 == count),
    }
}

fn is_vertex(read: &Read, count: usize) -> bool {
    matches!(read.value, Value::Number(_)) && read.limit.abs_diff(count as i64) <= 1
}

/// Takes away a piece of what the read at `at` counts, and lowers the count.
fn without(reads: &[Read], at: usize, piece: Range<usize>, cut: Cut) -> Vec<Read> {
    let count = count_of(&reads[at]);
    let mut left = Vec::from_iter(reads.iter().cloned().map(Some));
    let shorten = |read: &mut Option<Read>| match read.as_mut().map(|read| &mut read.value) {
        Some(Value::Word(word)) if word.len() == count => {
            *word = [&word[..piece.start], &word[piece.end..]].concat().into();
        }
        _ => {}
    };
    shorten(&mut left[at]);
    let Some(Read {
        value: Value::Number(number),
        ..
    }) = &mut left[at]
    else {
        return left.into_iter().flatten().collect();
    };
    *number -= piece.len() as i64;
    let scope = scope_of(reads, at);
    // The records may differ in their lengths. The first place that is read once in each marks their starts.
    let starts = scope.iter().find(|column| column.len() == count);
    let start_of = |record: usize| starts.and_then(|starts| starts.get(record)).copied();
    let of_records = start_of(piece.start)
        .zip(start_of(piece.end))
        .map_or(0..0, |(from, to)| from..to);
    for column in &scope {
        let width = per_record(column, count);
        for (nth, &index) in column.iter().enumerate() {
            let is_in_rows = match width {
                0 => of_records.contains(&index),
                _ => piece.contains(&((nth + count.saturating_sub(column.len())) / width)),
            };
            let cuts_columns = matches!(cut, Cut::Columns | Cut::RowsAndColumns);
            let is_in_columns = cuts_columns && width > 1 && piece.contains(&(nth % count));
            if cut != Cut::Columns && is_in_rows || is_in_columns {
                left[index] = None;
            } else if cuts_columns {
                shorten(&mut left[index]);
            }
        }
    }
    let left = Vec::from_iter(left.into_iter().flatten());
    if cut == Cut::RowsAndVertices {
        return by_rank(left, |read| {
            read.place != reads[at].place && is_vertex(read, count)
        });
    }
    left
}

/// Gives the chosen numbers the lowest values that keep them in the same order.
fn by_rank(mut reads: Vec<Read>, is_chosen: impl Fn(&Read) -> bool) -> Vec<Read> {
    let chosen = reads.iter().filter(|read| is_chosen(read));
    let first = chosen
        .clone()
        .map(|read| read.least.max(0))
        .min()
        .unwrap_or(0);
    let values = Vec::from_iter(chosen.map(|read| read.value.clone()).sorted().dedup());
    for read in reads.iter_mut().filter(|read| is_chosen(read)) {
        if let (Value::Number(_), Ok(rank)) = (&read.value, values.binary_search(&read.value)) {
            read.value = Value::Number(first + rank as i64);
        }
    }
    reads
}
