//! The characters that a token may hold.

pub(super) struct Alphabet {
    pub allowed: [bool; 256],
}

impl Alphabet {
    /// `symbols` lists characters and ranges, as in `".#a-z"`.
    pub(super) fn new(symbols: &str) -> Self {
        assert!(symbols.is_ascii(), "the alphabet {symbols:?} is not ASCII");
        let mut allowed = [false; 256];
        let mut allow = |first: u8, last: u8| {
            allowed[usize::from(first)..=usize::from(last)].fill(true);
        };
        let mut rest = symbols.as_bytes();
        loop {
            rest = match *rest {
                [first, b'-', last, ..] if are_alike(first, last) => {
                    assert!(first <= last, "a range in {symbols:?} runs backwards");
                    allow(first, last);
                    &rest[3..]
                }
                // Here the dash may also mean itself, so it is looked at again.
                [first, b'-', last, ..] if first <= last => {
                    allow(first, last);
                    &rest[1..]
                }
                [only, ..] => {
                    allow(only, only);
                    &rest[1..]
                }
                [] => return Self { allowed },
            };
        }
    }

    /// The characters of `token` that are outside the alphabet, with their offsets.
    pub(super) fn strangers<'a>(
        &'a self,
        token: &'a str,
    ) -> impl Iterator<Item = (usize, char)> + 'a {
        // Nearly every token is clean, and a pass without branches shows that soonest.
        let allows = |byte: u8| self.allowed[usize::from(byte)];
        let clean = token.bytes().fold(true, |clean, byte| clean & allows(byte));
        let suspects = if clean { "" } else { token }.chars().enumerate();
        suspects.filter(move |&(_, c)| !(c.is_ascii() && allows(c as u8)))
    }
}

fn are_alike(a: u8, b: u8) -> bool {
    a.is_ascii_digit() && b.is_ascii_digit() || a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
}
