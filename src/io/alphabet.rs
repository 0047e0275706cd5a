//! The characters that a token may hold.

/// By byte: whether it is allowed.
pub struct Alphabet([bool; 256]);

impl Alphabet {
    /// `symbols` lists characters and ranges, as in `".#a-z"`.
    pub fn new(symbols: &str) -> Alphabet {
        assert!(symbols.is_ascii(), "the alphabet {symbols:?} is not ASCII");
        let (mut allowed, mut rest) = ([false; 256], symbols.as_bytes());
        while let [first, ..] = *rest {
            let (last, length) = match *rest {
                [_, b'-', last @ b'0'..=b'9', ..] if first.is_ascii_digit() => (last, 3),
                [_, b'-', last, ..] if [first, last].iter().all(u8::is_ascii_alphabetic) => {
                    (last, 3)
                }
                // Here the dash may also mean itself, so it is looked at again.
                [_, b'-', last, ..] => (last.max(first), 1),
                _ => (first, 1),
            };
            assert!(first <= last, "a range in {symbols:?} runs backwards");
            allowed[first.into()..=last.into()].fill(true);
            rest = &rest[length..];
        }
        // Only a line can hold one, and there it is always allowed.
        allowed[usize::from(b' ')] = true;
        Alphabet(allowed)
    }

    pub fn without(mut self, marks: &str) -> Alphabet {
        marks
            .bytes()
            .for_each(|mark| self.0[usize::from(mark)] = false);
        self
    }

    /// The characters of `text` that are not allowed, with their offsets.
    pub fn strangers<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, char)> + 'a {
        // Nearly every text is clean, and a pass without branches shows that soonest.
        let allows = |byte: u8| self.0[usize::from(byte)];
        let is_clean = text.bytes().fold(true, |all, byte| all & allows(byte));
        let suspects = if is_clean { "" } else { text }.char_indices();
        suspects.filter(move |&(_, c)| !(c.is_ascii() && allows(c as u8)))
    }
}
