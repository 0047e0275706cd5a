//! Writes what `backwards.h` reads, and reads what it writes. The header describes both formats.

use std::io::Write;
use std::str::{self, FromStr};

use crate::validator::*;

/// A validator runs backwards if this is included before its own first line.
pub const HEADER: &str = include_str!("backwards.h");

pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// The function runs the validator that was built with [`HEADER`] on a stdin. It returns `None` if
/// that takes too much time or memory.
pub struct Compiled<F>(pub F);

impl<F: Fn(&[u8]) -> Option<Output> + Sync> Validator for Compiled<F> {
    fn make(&self, columns: &Columns, most_bytes: usize) -> Attempt {
        let mut stdin = format!("make {most_bytes} {}\n", columns.len()).into_bytes();
        for (key, column) in columns {
            write_column(key, column, &mut stdin);
        }
        self.run(&stdin)
    }

    fn replay(&self, text: &[u8]) -> Attempt {
        let mut attempt = self.run(&[b"replay\n", text].concat());
        let log = std::mem::replace(&mut attempt.text, text.to_vec());
        let lines = log.split(|&byte| byte == b'\n');
        attempt.reads = lines.filter_map(parse_read).collect();
        attempt
    }
}

impl<F: Fn(&[u8]) -> Option<Output>> Compiled<F> {
    /// A validator that has crashed leaves no log, which counts as a rejection.
    fn run(&self, stdin: &[u8]) -> Attempt {
        let mut attempt = Attempt::default();
        let Some(output) = self.0(stdin) else {
            attempt.end = End::TooSlow;
            return attempt;
        };
        for line in String::from_utf8_lossy(&output.stderr).lines() {
            let mut fields = line.split('\t');
            match fields.next() {
                Some("place") => attempt.places.extend(parse_place(&mut fields)),
                Some("end") => _ = parse_end(&mut fields, &mut attempt),
                _ => {}
            }
        }
        attempt.text = output.stdout;
        attempt
    }
}

fn write_column(key: &Key, column: &Column, out: &mut Vec<u8>) {
    for key in [Some(key), column.restart.as_ref(), column.anchor.as_ref()] {
        write_text(key.map(text_of).unwrap_or_default().as_bytes(), out);
    }
    let repeats = u8::from(column.repeats);
    let _ = write!(out, "{} {repeats} {} ", column.period, column.words.len());
    for word in &column.words {
        write_text(word, out);
    }
    let _ = write!(out, "{} ", 9 * column.choices.len());
    for choice in &column.choices {
        let (tag, amount) = match *choice {
            Choice::AboveLeast(steps) => (b'+', steps),
            Choice::BelowLargest(steps) => (b'-', steps),
            Choice::Near(value) => (b'=', value as u64),
            Choice::After(steps) => (b'>', steps as u64),
            Choice::Word(index) => (b'w', index as u64),
        };
        out.push(tag);
        out.extend(amount.to_ne_bytes());
    }
}

fn write_text(text: &[u8], out: &mut Vec<u8>) {
    let _ = write!(out, "{} ", text.len());
    out.extend(text);
}

fn text_of(key: &Key) -> String {
    let kind = match key.kind {
        Kind::Number => 'n',
        Kind::Word => 'w',
        Kind::Letter => 'l',
    };
    format!("{}\t{kind}\t{}", key.line, key.name)
}

fn next<'a, T: FromStr>(fields: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    fields.next()?.parse().ok()
}

fn parse_end<'a>(fields: &mut impl Iterator<Item = &'a str>, attempt: &mut Attempt) -> Option<()> {
    attempt.end = match fields.next()? {
        "legal" => End::Legal,
        "needs more" => End::NeedsMore,
        "too long" => End::TooLong,
        _ => End::Rejected,
    };
    attempt.lines_checked = next(fields)?;
    attempt.checks = next(fields)?;
    attempt.has_cases = fields.next()? == "1";
    Some(())
}

fn parse_place<'a>(fields: &mut impl Iterator<Item = &'a str>) -> Option<Place> {
    let key = Key {
        line: next(fields)?,
        kind: match fields.next()? {
            "n" => Kind::Number,
            "w" => Kind::Word,
            _ => Kind::Letter,
        },
        name: fields.next()?.into(),
    };
    Some(Place {
        key,
        count: next(fields)?,
        blocks: next(fields)?,
        length: next(fields)?,
        width: next(fields)?,
        index: next(fields)?,
        read_at: next(fields)?,
        is_in_first_line: fields.next()? == "1",
        least: next(fields)?,
        limit: next(fields)?,
        reached: next(fields)?,
    })
}

fn parse_read(line: &[u8]) -> Option<Read> {
    let (numbers, value) = line.split_at(line.iter().position(|&byte| byte == b'\t')?);
    let mut numbers = str::from_utf8(numbers).ok()?.split(' ');
    Some(Read {
        place: next(&mut numbers)?,
        line: next(&mut numbers)?,
        least: next(&mut numbers)?,
        limit: next(&mut numbers)?,
        value: match next(&mut numbers) {
            Some(number) => Value::Number(number),
            None => Value::Word(value[1..].into()),
        },
    })
}
