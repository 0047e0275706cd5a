//! The characters that a token may hold.

/// By byte: whether it is in `symbols`, which lists characters and ranges, as in `".#a-z"`.
pub fn of(symbols: &str) -> [bool; 256] {
    assert!(symbols.is_ascii(), "the alphabet {symbols:?} is not ASCII");
    let (mut allowed, mut rest) = ([false; 256], symbols.as_bytes());
    while let [first, ..] = *rest {
        let (last, length) = match *rest {
            [_, b'-', last @ b'0'..=b'9', ..] if first.is_ascii_digit() => (last, 3),
            [_, b'-', last, ..] if [first, last].iter().all(u8::is_ascii_alphabetic) => (last, 3),
            // Here the dash may also mean itself, so it is looked at again.
            [_, b'-', last, ..] => (last.max(first), 1),
            _ => (first, 1),
        };
        assert!(first <= last, "a range in {symbols:?} runs backwards");
        allowed[first.into()..=last.into()].fill(true);
        rest = &rest[length..];
    }
    allowed
}

/// The characters of `token` that are not allowed, with their offsets.
pub fn strangers<'a>(
    allowed: &'a [bool; 256],
    token: &'a str,
) -> impl Iterator<Item = (usize, char)> + 'a {
    // Nearly every token is clean, and a pass without branches shows that soonest.
    let allows = |byte: u8| allowed[usize::from(byte)];
    let clean = token.bytes().fold(true, |clean, byte| clean & allows(byte));
    let suspects = if clean { "" } else { token }.chars().enumerate();
    suspects.filter(move |&(_, c)| !(c.is_ascii() && allows(c as u8)))
}
