//! The characters that a token may hold.

pub(super) struct Alphabet {
    allowed: [bool; 256],
}

impl Alphabet {
    /// `symbols` lists characters and ranges, as in `".#a-z"`.
    pub(super) fn new(symbols: &str) -> Self {
        assert!(symbols.is_ascii(), "the alphabet {symbols:?} is not ASCII");
        let mut allowed = [false; 256];
        let mut rest = symbols.as_bytes();
        loop {
            let (first, last);
            (first, last, rest) = match rest {
                [first, b'-', last, rest @ ..] => (*first, *last, rest),
                [only, rest @ ..] => (*only, *only, rest),
                [] => return Self { allowed },
            };
            assert!(first <= last, "a range in {symbols:?} runs backwards");
            allowed[usize::from(first)..=usize::from(last)].fill(true);
        }
    }

    pub(super) fn forbid(&mut self, symbol: u8) {
        self.allowed[usize::from(symbol)] = false;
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
