//! Does in Rust what `backwards.h` does, for a validator that is a function.

use std::collections::{BTreeMap, BTreeSet};

use inputs::*;

/// Each read returns `None` once the attempt has ended.
pub struct Model(pub fn(&mut Inf) -> Option<()>);

#[derive(Default)]
pub struct Inf<'a> {
    columns: Option<&'a Columns>,
    most_bytes: usize,
    rest: &'a [u8],
    attempt: Attempt,
    /// For each place: its last value, the restarts that it has seen, its last line and its reads there.
    states: BTreeMap<Key, (i64, u64, usize, usize)>,
    reads: u64,
    line: usize,
    lines_checked: BTreeSet<u32>,
}

impl Model {
    fn run(&self, mut inf: Inf) -> Attempt {
        if self.0(&mut inf).is_some() && inf.rest.is_empty() {
            inf.attempt.end = End::Legal;
        }
        inf.attempt.lines_checked = inf.lines_checked.len() as u64;
        inf.attempt
    }
}

impl Validator for Model {
    fn make(&self, columns: &Columns, most_bytes: usize) -> Attempt {
        self.run(Inf {
            columns: Some(columns),
            most_bytes,
            ..Inf::default()
        })
    }

    fn replay(&self, text: &[u8]) -> Attempt {
        self.run(Inf {
            rest: text,
            most_bytes: usize::MAX,
            ..Inf::default()
        })
    }
}

impl Inf<'_> {
    /// Reads a number, and then `end`.
    pub fn int(&mut self, least: i64, limit: i64, name: &str, end: char) -> Option<i64> {
        let (place, choice) = self.take(name, Kind::Number)?;
        let value = match choice {
            Some(choice) => self.put_into(place, choice, least, limit)?,
            None => self
                .token()
                .parse()
                .ok()
                .filter(|value| (least..=limit).contains(value))?,
        };
        self.log(place, Value::Number(value), least, limit);
        self.write(&format!("{value}{end}"))?;
        Some(value)
    }

    /// Reads a line of these letters, of any length.
    pub fn word(&mut self, alphabet: &str, name: &str) -> Option<String> {
        let (place, choice) = self.take(name, Kind::Word)?;
        let mut word = String::new();
        match choice {
            None => {
                self.place(name, Kind::Letter);
                word = self.token();
            }
            Some(Choice::Word(index)) => {
                let words = &self.columns?[&self.attempt.places[place].key].words;
                word = String::from_utf8(words[index].to_vec()).unwrap();
            }
            Some(choice) => {
                for _ in 0..self.put_into(place, choice, 1, 1 << 40)? {
                    let (letters, mut choice) = self.take(name, Kind::Letter)?;
                    if let Some(Choice::Near(code)) = &mut choice {
                        *code = alphabet.find(*code as u8 as char).unwrap_or(0) as i64;
                    }
                    let index = self.put_into(letters, choice?, 0, alphabet.len() as i64 - 1)?;
                    word.push(alphabet.as_bytes()[index as usize].into());
                    if word.len() > self.most_bytes {
                        break;
                    }
                }
            }
        }
        self.log(place, Value::Word(word.as_bytes().into()), 0, 0);
        self.write(&format!("{word}\n"))?;
        Some(word)
    }

    pub fn has_more(&mut self) -> Option<bool> {
        let (place, choice) = self.take("eof()", Kind::Number)?;
        let seen = Choice::Near((!self.rest.is_empty()).into());
        let value = self.put_into(place, choice.unwrap_or(seen), 0, 1)?;
        self.log(place, Value::Number(value), 0, 1);
        Some(value == 1)
    }

    #[track_caller]
    pub fn check(&mut self, holds: bool) -> Option<()> {
        self.lines_checked
            .insert(std::panic::Location::caller().line());
        self.attempt.checks += u64::from(holds);
        holds.then_some(())
    }

    fn token(&mut self) -> String {
        let length = self
            .rest
            .iter()
            .position(u8::is_ascii_whitespace)
            .unwrap_or(0);
        let token = String::from_utf8_lossy(&self.rest[..length]).into();
        self.rest = self.rest.get(length + 1..).unwrap_or_default();
        token
    }

    fn log(&mut self, place: usize, value: Value, least: i64, limit: i64) {
        if self.columns.is_none() {
            self.attempt.reads.push(Read {
                place,
                line: self.line,
                value,
                least,
                limit,
            });
        }
    }

    fn write(&mut self, text: &str) -> Option<()> {
        self.line += usize::from(text.ends_with('\n'));
        self.attempt.text.extend(text.as_bytes());
        if self.attempt.text.len() > self.most_bytes {
            self.attempt.end = End::TooLong;
            return None;
        }
        Some(())
    }

    fn place(&mut self, name: &str, kind: Kind) -> usize {
        let places = &mut self.attempt.places;
        let known = places
            .iter()
            .position(|place| &*place.key.name == name && place.key.kind == kind);
        known.unwrap_or_else(|| {
            places.push(Place {
                key: Key {
                    line: 1,
                    kind,
                    name: name.into(),
                },
                count: 0,
                blocks: 0,
                length: 0,
                width: 0,
                index: 0,
                read_at: 0,
                is_in_first_line: self.line == 0,
                least: i64::MAX,
                limit: i64::MIN,
                reached: i64::MIN,
            });
            places.len() - 1
        })
    }

    /// A replay has no choice.
    fn take(&mut self, name: &str, kind: Kind) -> Option<(usize, Option<Choice>)> {
        let index = self.place(name, kind);
        let key = self.attempt.places[index].key.clone();
        let column = self.columns.and_then(|columns| columns.get(&key));
        let restart = column.and_then(|column| self.attempt.place(column.restart.as_ref()?));
        let restarts = restart.map_or(0, |place| place.count);
        let place = &mut self.attempt.places[index];
        let (_, restarts_seen, last_line, in_line) = self.states.entry(key).or_default();
        if place.blocks == 0 || restarts != *restarts_seen {
            (*restarts_seen, place.blocks, place.index) = (restarts, place.blocks + 1, 0);
        }
        self.reads += 1;
        place.read_at = self.reads;
        let column = column
            .filter(|column| column.period > 0 && (column.repeats || place.index < column.period));
        if column.is_none() && self.columns.is_some() {
            self.attempt.end = End::NeedsMore;
            return None;
        }
        let choice = column.map(|column| {
            let at = (place.blocks - 1) * column.period + place.index % column.period;
            column.choices[at % column.choices.len()]
        });
        *in_line = if *last_line == self.line {
            *in_line + 1
        } else {
            1
        };
        *last_line = self.line;
        place.width = place.width.max(*in_line);
        place.index += 1;
        place.length = place.length.max(place.index);
        place.count += 1;
        Some((index, choice))
    }

    fn put_into(&mut self, place: usize, choice: Choice, least: i64, limit: i64) -> Option<i64> {
        let place = &mut self.attempt.places[place];
        let span = u64::try_from(limit - least).ok()? + 1;
        let value = match choice {
            Choice::AboveLeast(steps) => least + (steps % span) as i64,
            Choice::BelowLargest(steps) => limit - (steps % span) as i64,
            Choice::Near(value) => value,
            Choice::After(steps) => {
                let anchor = self.columns?[&place.key].anchor.as_ref();
                steps
                    + anchor
                        .and_then(|key| self.states.get(key))
                        .map_or(0, |state| state.0)
            }
            Choice::Word(_) => return None,
        };
        let value = value.clamp(least, limit);
        place.least = place.least.min(least);
        place.limit = place.limit.max(limit);
        place.reached = place.reached.max(value);
        self.states.get_mut(&place.key)?.0 = value;
        Some(value)
    }
}
