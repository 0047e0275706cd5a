//! Readers of single tokens. Unlike proconio's own, they report bad input instead of panicking.

use std::cell::Cell;
use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

use proconio::source::{Readable, RuntimeReadable, Source};

use super::alphabet::Alphabet;
use super::get::{any_token, parsed};
use super::refusal::{refuse, refuse_at, shown};
use super::words::remember;
use crate::grid::MAX_CELLS;

/// Reads a `usize` from 1 to [`MAX_CELLS`]: `n: Size`.
pub enum Size {}

impl Readable for Size {
    type Output = usize;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> usize {
        within_limit(source.next_token(), 1, "size")
    }
}

/// Reads a `usize` from 0 to [`MAX_CELLS`], for lengths: `n: Count, values: [Number<i64>; n]`.
pub enum Count {}

impl Readable for Count {
    type Output = usize;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> usize {
        within_limit(source.next_token(), 0, "count")
    }
}

#[inline(always)]
fn within_limit(token: Option<&str>, least: usize, what: &str) -> usize {
    match token.map(str::parse) {
        Some(Ok(number)) if (least..=MAX_CELLS).contains(&number) => number,
        _ => refuse(
            &format!("a {what} from {least} to {MAX_CELLS}"),
            &shown(token),
        ),
    }
}

/// Reads any number that fits `T`: `k: Number<u32>`, or `values: [Number<i64>; n]`.
pub struct Number<T>(PhantomData<T>);

impl<T: FromStr> Readable for Number<T> {
    type Output = T;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
        parsed(source.next_token())
    }
}

/// Reads any token as a `&'static str`, as `io.read::<&str>()` does: `names: [Text; n]`.
pub enum Text {}

impl Readable for Text {
    type Output = &'static str;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> &'static str {
        lasting(any_token(source.next_token()))
    }
}

/// Copies a token to memory that lasts until the program ends. Many different tokens share large blocks of it.
fn lasting(token: &str) -> &'static str {
    const BLOCK_BYTES: usize = 1 << 16;
    thread_local!(static FREE_ROOM: Cell<&'static mut [u8]> = Cell::default());
    let mut room = FREE_ROOM.take();
    if room.len() < token.len() {
        if let Some(word) = remember(token) {
            return word;
        }
        room = vec![0; token.len().max(BLOCK_BYTES)].leak();
    }
    let (copy, rest) = room.split_at_mut(token.len());
    FREE_ROOM.set(rest);
    copy.copy_from_slice(token.as_bytes());
    std::str::from_utf8(copy).expect("it is a copy of text")
}

/// Reads a token over an alphabet as a `Vec<u8>`, in linear time.
///
/// ```
/// let keys = |io: &mut boj::Io| {
///     proconio::input! { from io.source(), keys: with boj::Word::new("a-z").or_empty("0") }
///     write!(io, "{}", keys.len());
/// };
/// assert_eq!(boj::run_on("irony", keys).unwrap(), "5");
/// assert_eq!(boj::run_on("0", keys).unwrap(), "0");
/// assert!(boj::run_on("a0", keys).is_err());
/// ```
pub struct Word<'a> {
    symbols: &'a str,
    empty: Option<&'a str>,
}

impl<'a> Word<'a> {
    /// `symbols` is an alphabet as in [`Map::new`](crate::Map::new), with the same panics.
    pub fn new(symbols: &'a str) -> Self {
        let empty = None;
        Self { symbols, empty }
    }

    /// Also accepts `token`, which stands for the empty word.
    pub fn or_empty(mut self, token: &'a str) -> Self {
        self.empty = Some(token);
        self
    }
}

impl RuntimeReadable for Word<'_> {
    type Output = Vec<u8>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Vec<u8> {
        let expected = || match self.empty {
            Some(empty) => format!("a word of [{}] or {empty:?}", self.symbols),
            None => format!("a word of [{}]", self.symbols),
        };
        let Some(token) = source.next_token() else {
            refuse(&expected(), &shown(None))
        };
        if Some(token) == self.empty {
            return Vec::new();
        }
        if let Some((offset, _)) = Alphabet::new(self.symbols).strangers(token).next() {
            refuse_at(&token[offset..], &expected(), &shown(Some(token)));
        }
        token.into()
    }
}
