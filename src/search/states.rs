//! What a search needs of a space, and the space that numbers its states as it meets them.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::Space;

/// Every [`Space`] has this trait, and so has [`Hashed`]. Each search works on a copy of its space.
pub trait States: Clone {
    type State: Clone;
    /// Whether `enter` hands out ever higher numbers.
    const GROWS: bool;

    /// A bound above every number so far.
    fn bound(&self) -> usize;
    /// The state's number, which may be new.
    fn enter(&mut self, state: &Self::State) -> usize;
    /// The state's number, if it has one.
    fn look_up(&self, state: &Self::State) -> Option<usize>;
}

impl<S: Space> States for S {
    type State = S::State;
    const GROWS: bool = false;

    fn bound(&self) -> usize {
        self.size()
    }

    #[inline(always)]
    fn enter(&mut self, state: &S::State) -> usize {
        self.number(*state)
    }

    #[inline(always)]
    fn look_up(&self, state: &S::State) -> Option<usize> {
        Some(self.number(*state))
    }
}

/// The space of all values of `T`, for states with no dense numbering: an array, a string, a
/// [`Grid`](crate::Grid). Only the states that a search meets take memory, and they need not be
/// `Copy`. It cannot be part of a pair; make the pair its `T`.
///
/// ```
/// let found = boj::Search::new(boj::Hashed::new(), [String::from("a")])
///     .until(|word| word == "abba")
///     .bfs(|word, _, next| next.extend([word.clone() + "a", word + "b"]));
/// assert_eq!(found.goal_cost(), Some(3));
/// ```
#[derive(Clone)]
pub struct Hashed<T>(HashMap<T, u32, BuildHasherDefault<Mixer>>);

impl<T> Hashed<T> {
    /// `T` follows from the starts.
    pub fn new() -> Self {
        Self(HashMap::default())
    }
}

impl<T> Default for Hashed<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Clone + Eq + Hash> States for Hashed<T> {
    type State = T;
    const GROWS: bool = true;

    fn bound(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn enter(&mut self, state: &T) -> usize {
        // `HashMap::entry` would need a copy of the state even if it is known.
        if let Some(number) = self.look_up(state) {
            return number;
        }
        let number = self.0.len();
        self.0.insert(state.clone(), number as u32);
        number
    }

    #[inline]
    fn look_up(&self, state: &T) -> Option<usize> {
        self.0.get(state).map(|&number| number as usize)
    }
}

/// A hasher with one multiplication for eight bytes. Beside std's, it saves 14% on 1525.
#[derive(Default)]
struct Mixer(u64);

impl Mixer {
    /// 2^64 divided by the golden ratio, whose bits are well mixed.
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
}

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let words = bytes.chunks_exact(8);
        let rest = words.remainder();
        for word in words {
            self.write_u64(u64::from_le_bytes(word.try_into().expect("8 bytes")));
        }
        if !rest.is_empty() {
            let last_word = rest
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.write_u64(last_word);
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        // Both halves of the product are used, so that high bits of the word reach low bits of the hash.
        let product = u128::from(self.0 ^ word ^ Self::ODD.rotate_left(32)) * u128::from(Self::ODD);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
