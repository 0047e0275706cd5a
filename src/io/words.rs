//! Words that last until the program ends. One that comes again takes no more memory.

use std::cell::RefCell;
use std::collections::HashSet;

/// Keeps one copy of each word. Returns `None` for a new word once there are thousands: the next words are
/// then probably new too, and the caller keeps a block of them in a quicker way.
pub fn remember(word: &str) -> Option<&'static str> {
    thread_local!(static KNOWN: RefCell<HashSet<&'static str>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if let Some(copy) = known.get(word) {
            return Some(*copy);
        }
        let copy: &str = word.to_owned().leak();
        known.insert(copy);
        (known.len() < 4096).then_some(copy)
    })
}
