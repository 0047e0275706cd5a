//! Learns from legal inputs what a validator's ranges and patterns do not say: which values occur, which
//! are rare, what lies on a board's border, and how long a row is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use crate::pattern::{Pattern, Spot};
use crate::validator::{Attempt, Key, Kind, Read, Value};

const MOST_IN_PALETTE: usize = 100;
const MOST_RARE: usize = 20;

/// The values of a place in lines that follow one another.
struct Board {
    cells: Vec<Value>,
    width: usize,
    last_line: usize,
}

/// The replays of legal inputs.
pub struct Examples(pub Vec<Attempt>);

impl Examples {
    /// The number that gives the length of each word of this place.
    pub fn length_of(&self, words: &Key) -> Option<Key> {
        let places = self.0.first()?.places.iter().map(|place| &place.key);
        let numbers = places.take_while(|key| *key != words);
        let fits = |number: &&Key| self.0.iter().all(|one| has_lengths(one, words, number));
        numbers.filter(fits).last().cloned()
    }

    /// Whether the place reads a few words again and again, as commands are.
    pub fn repeats_words(&self, key: &Key) -> bool {
        let boards = self.0.iter().flat_map(|example| boards_in(example, key));
        let words = Vec::from_iter(boards.flat_map(|board| board.cells));
        words.len() > self.0.len() && words.iter().sorted().dedup().count() * 4 <= words.len() * 3
    }

    /// Gives the pattern the values of the examples as its palette, and marks for what is alike in all of
    /// them. A value that has the same low count in all, as a maze's start does, is marked as in one example.
    /// With `narrows`, so are some more of the rarer values.
    pub fn imitate(&self, key: &Key, pattern: &mut Pattern, narrows: bool, rng: &mut Rng) {
        let boards = Vec::from_iter(self.0.iter().flat_map(|example| boards_in(example, key)));
        let Some(model) = rng.choice(&boards) else {
            return;
        };
        let mut totals: BTreeMap<&Value, usize> = BTreeMap::new();
        for value in boards.iter().flat_map(|board| &board.cells) {
            *totals.entry(value).or_default() += 1;
        }
        let is_rare = |value: &Value| {
            let counts = boards.iter().map(|board| board.indices_of(value).count());
            key.kind != Kind::Word
                && counts
                    .into_iter()
                    .all_equal_value()
                    .is_ok_and(|count| count <= 2)
        };
        let by_count = totals
            .keys()
            .copied()
            .sorted_by_key(|value| Reverse(totals[value]));
        let (mut rare, mut common): (Vec<&Value>, Vec<&Value>) =
            by_count.partition(|value| is_rare(value));
        if common.is_empty() {
            common = std::mem::take(&mut rare);
        } else if narrows && key.kind != Kind::Word {
            rare.extend(common.drain(rng.usize(1..=common.len())..));
        }
        let mut marks = alike_in(&boards);
        let keeps_cells = rng.bool();
        for index in rare
            .iter()
            .flat_map(|value| model.indices_of(value))
            .take(MOST_RARE)
        {
            let mut spot = Spot::Along(index as f64 / (model.cells.len() - 1).max(1) as f64);
            if keeps_cells {
                let row = index / model.width;
                let col = index % model.width;
                spot = Spot::Cell { row, col };
            }
            marks.push((spot, &model.cells[index]));
        }
        let words = &mut pattern.words;
        words.clear();
        let common = common.iter().take(MOST_IN_PALETTE);
        pattern.palette = common.map(|value| value.as_choice(words)).collect();
        let marks = marks
            .iter()
            .map(|(spot, value)| (*spot, value.as_choice(words)));
        pattern.marks = marks.collect();
        pattern.is_symmetric = boards.iter().all(Board::is_symmetric);
    }
}

/// The spots that have one value in all boards.
fn alike_in(boards: &[Board]) -> Vec<(Spot, &Value)> {
    let mut spots = vec![Spot::Sides, Spot::Border];
    if boards.iter().all(Board::is_square) {
        spots.push(Spot::Diagonal);
    }
    if boards.len() > 2 {
        spots.extend([Spot::Along(0.0), Spot::Along(1.0)]);
    }
    let mut marks: Vec<(Spot, &Value)> = Vec::new();
    for spot in spots {
        let values = boards.iter().flat_map(|board| board.values_at(spot));
        if let Ok(value) = values.into_iter().all_equal_value() {
            marks.push((spot, value));
        }
    }
    marks
}

impl Board {
    fn indices_of<'a>(&'a self, value: &'a Value) -> impl Iterator<Item = usize> + 'a {
        self.cells.iter().positions(move |cell| cell == value)
    }

    fn values_at(&self, spot: Spot) -> impl Iterator<Item = &Value> {
        let indices = spot.indices(self.cells.len(), self.width);
        indices.into_iter().map(|index| &self.cells[index])
    }

    fn is_square(&self) -> bool {
        self.cells.len() == self.width * self.width
    }

    fn is_symmetric(&self) -> bool {
        let mirrored =
            |index: usize| &self.cells[index % self.width * self.width + index / self.width];
        self.is_square() && (0..self.cells.len()).all(|index| self.cells[index] == *mirrored(index))
    }
}

fn boards_in(example: &Attempt, key: &Key) -> Vec<Board> {
    let mut boards: Vec<Board> = Vec::new();
    for line in example.reads.chunk_by(|one, other| one.line == other.line) {
        let mut row: Vec<Value> = Vec::new();
        for (place, value) in keyed(example, line) {
            match value {
                _ if place == *key => row.push(value),
                Value::Word(word) if place.of_letters() == *key => {
                    row.extend(word.iter().map(|&letter| Value::Number(letter.into())));
                }
                _ => {}
            }
        }
        match boards.last_mut() {
            _ if row.is_empty() => {}
            Some(board) if board.last_line + 1 == line[0].line => {
                board.cells.extend(row);
                board.last_line += 1;
            }
            _ => boards.push(Board {
                width: row.len(),
                cells: row,
                last_line: line[0].line,
            }),
        }
    }
    boards
}

pub fn keyed(example: &Attempt, reads: &[Read]) -> Vec<(Key, Value)> {
    let pair = |read: &Read| (example.places[read.place].key.clone(), read.value.clone());
    reads.iter().map(pair).collect()
}

/// Whether each word of `words` is as long as the last value of `number` says.
pub fn has_lengths(example: &Attempt, words: &Key, number: &Key) -> bool {
    let mut last: Option<i64> = None;
    for (key, value) in keyed(example, &example.reads) {
        match value {
            Value::Number(value) if key == *number => last = Some(value),
            Value::Word(word) if key == *words && last != Some(word.len() as i64) => return false,
            _ => {}
        }
    }
    true
}
