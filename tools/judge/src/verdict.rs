//! Whether an output is right.

use std::fmt;

use crate::{diff, text};

/// BOJ's abbreviations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Ac,
    Wa,
    Pe,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

pub struct Verdict {
    pub code: Code,
    /// Lines on why it failed, with ANSI colours.
    pub details: String,
    /// The checker rejects the right answer too, so the verdict may be its fault.
    pub is_doubtful: bool,
}

impl Verdict {
    pub const ACCEPTED: Verdict = Verdict::new(Code::Ac, String::new());

    pub const fn new(code: Code, details: String) -> Verdict {
        Verdict {
            code,
            details,
            is_doubtful: false,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.code == Code::Ac
    }
}

/// The verdict without a checker.
pub(crate) fn by_comparison(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Verdict {
    let code = compare(answer, output, tolerance);
    if code == Code::Ac {
        return Verdict::ACCEPTED;
    }
    let mut details = on_first_wrong_token(answer, output, tolerance).unwrap_or_default();
    details += &diff::between(answer, output);
    if code == Code::Wa && tolerance.is_none() {
        details.extend(hint_on_tolerance(answer, output));
    }
    Verdict::new(code, details)
}

/// Names the first token that differs, if its line has too many for the eye to find it. Its place
/// is that in the answer, unless the answer has ended.
fn on_first_wrong_token(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Option<String> {
    const FEW_TOKENS: usize = 4;
    const MOST_BYTES_OF_TOKEN: usize = 24;
    let pairs = tokens(answer).zip(tokens(output));
    let index = pairs
        .take_while(|(right, given)| token_matches(right, given, tolerance))
        .count();
    let place = place_of_token(answer, index).or(place_of_token(output, index))?;
    if place.tokens_in_line <= FEW_TOKENS {
        return None;
    }
    let value_in = |text: &[u8]| match tokens(text).nth(index) {
        Some(token) => diff::printable(token, 0, MOST_BYTES_OF_TOKEN),
        None => "the end of the output".to_owned(),
    };
    Some(format!(
        "line {}, token {}: expected {}, found {}\n",
        place.line,
        place.token,
        value_in(answer),
        value_in(output)
    ))
}

/// Lines and tokens count from 1.
struct Place {
    line: usize,
    token: usize,
    tokens_in_line: usize,
}

fn place_of_token(text: &[u8], mut tokens_before: usize) -> Option<Place> {
    for (index, line) in text.split(|&byte| byte == b'\n').enumerate() {
        let tokens_in_line = tokens(line).count();
        if tokens_before < tokens_in_line {
            return Some(Place {
                line: index + 1,
                token: tokens_before + 1,
                tokens_in_line,
            });
        }
        tokens_before -= tokens_in_line;
    }
    None
}

/// Names the smallest usual tolerance under which the output would pass.
fn hint_on_tolerance(answer: &[u8], output: &[u8]) -> Option<String> {
    if !answer.contains(&b'.') && !output.contains(&b'.') {
        return None;
    }
    let passes = |digits: &i32| compare(answer, output, Some(10f64.powi(-digits))) == Code::Ac;
    let digits = [9, 6, 4, 3, 2].into_iter().find(passes)?;
    Some(format!(
        "hint: if the problem allows an error, `tolerance = 1e-{digits}` in problem.toml passes this\n"
    ))
}

/// Whether BOJ would take one text for the other. White space at the very end never counts.
/// Beyond that, the judge makes one of two allowances, and never both:
///
/// - a line end is as good as one space, so `1 2` equals `1↵2`;
/// - one space before a line end is overlooked, so `1 ↵2` equals `1↵2`.
pub fn are_equal(a: &[u8], b: &[u8]) -> bool {
    let a = a.trim_ascii_end();
    let b = b.trim_ascii_end();
    let agree_after_replacing = |old: &str, new: &str| {
        let edit = |text: &str| text.replace("\r\n", "\n").replace(old, new);
        text::edited(a, edit) == text::edited(b, edit)
    };
    a == b || agree_after_replacing("\n", " ") || agree_after_replacing(" \n", "\n")
}

pub(crate) fn compare(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Code {
    if are_equal(answer, output) {
        return Code::Ac;
    }
    if !tokens_match(answer, output, tolerance) {
        return Code::Wa;
    }
    // A problem with a tolerance has a special judge, and that reads tokens alone.
    match tolerance {
        Some(_) => Code::Ac,
        None => Code::Pe,
    }
}

fn tokens_match(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> bool {
    if tokens(answer).count() != tokens(output).count() {
        return false;
    }
    let mut pairs = tokens(answer).zip(tokens(output));
    pairs.all(|(right, given)| token_matches(right, given, tolerance))
}

fn token_matches(right: &[u8], given: &[u8], tolerance: Option<f64>) -> bool {
    right == given || tolerance.is_some_and(|tolerance| is_close(right, given, tolerance))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = text.split(u8::is_ascii_whitespace);
    pieces.filter(|token| !token.is_empty())
}

fn is_close(right: &[u8], given: &[u8], tolerance: f64) -> bool {
    let (Some(right), Some(given)) = (finite_number(right), finite_number(given)) else {
        return false;
    };
    // An error of exactly the tolerance passes, however the numbers were rounded to binary.
    let rounding = (2.0 * f64::EPSILON).min(tolerance);
    (right - given).abs() <= (tolerance + rounding) * right.abs().max(1.0)
}

fn finite_number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

#[test]
fn outputs_are_compared_as_on_boj() {
    for (answer, output, tolerance, code) in [
        ("1 2\n3\n", "1 2 \r\n3", None, "AC"),
        ("1\n", "1\n\n", None, "AC"),
        ("1 2\n", " 1 2\n", None, "PE"),
        ("1 2\n3 4", "1\n2\n3\n4", None, "AC"),
        ("1 \n2", "1\n2", None, "AC"),
        ("1\n2", "1  \n2", None, "PE"),
        ("1\n2", "1\t\n2", None, "PE"),
        ("1 2\n3", "1 \n2\n3", None, "PE"),
        ("1\n2\n", "1\n\n2\n", None, "PE"),
        ("1 2\n", "12\n", None, "WA"),
        ("1 2\n", "1\n", None, "WA"),
        ("1\n", "", None, "WA"),
        ("45\n", "45.0\n", None, "WA"),
        ("45\n", "45.0\n", Some(1e-6), "AC"),
        ("0 x\n", "0.0000009 x\n", Some(1e-6), "AC"),
        ("1000000\n", "1000000.9\n", Some(1e-6), "AC"),
        ("0.5\n", "0.500001\n", Some(1e-6), "AC"),
        ("300\n", "299.9997\n", Some(1e-6), "AC"),
        ("0.5\n", "0.5000011\n", Some(1e-6), "WA"),
        ("1\n", "1.00001\n", Some(1e-6), "WA"),
        ("1\n", "NaN\n", Some(1e-6), "WA"),
        ("inf\n", "1\n", Some(1e-6), "WA"),
        ("1\n", "1 1\n", Some(1e-6), "WA"),
    ] {
        let verdict = compare(answer.as_bytes(), output.as_bytes(), tolerance);
        assert_eq!(verdict.to_string(), code, "{answer:?} against {output:?}");
    }
}

#[test]
fn a_tolerance_is_suggested_only_where_it_may_be_meant() {
    for (answer, output, tolerance, suggested) in [
        ("0.5", "0.5000001", None, Some("1e-6")),
        ("3", "3.001", None, Some("1e-3")),
        ("3.0", "3", None, Some("1e-9")),
        ("0.5", "0.6", None, None),
        ("1000000", "1000001", None, None),
        ("0.5", " 0.5", None, None),
        ("0.5", "0.501", Some(1e-6), None),
    ] {
        let verdict = by_comparison(answer.as_bytes(), output.as_bytes(), tolerance);
        assert!(!verdict.is_accepted());
        let hint = verdict.details.split_once("`tolerance = ");
        assert_eq!(hint.map(|(_, rest)| &rest[..4]), suggested, "{output:?}");
    }
}

#[test]
fn the_wrong_token_of_a_long_line_is_named() {
    for (answer, output, tolerance, line) in [
        (
            "9\n1 2 3 4 5",
            "9\n1 2 3 7 5",
            None,
            Some("line 2, token 4: expected 4, found 7\n"),
        ),
        (
            "1 2 3 4 5",
            "1\n2\n7\n4\n5",
            None,
            Some("line 1, token 3: expected 3, found 7\n"),
        ),
        (
            "1 2 3 4 5",
            "1.01 2 3 4 6",
            Some(0.1),
            Some("line 1, token 5: expected 5, found 6\n"),
        ),
        (
            "1 2 3 4",
            "1 2 3 4 5",
            None,
            Some("line 1, token 5: expected the end of the output, found 5\n"),
        ),
        ("1 2", "1 3", None, None),
        ("1 2 3 4 5", "1 2  3 4 5", None, None),
    ] {
        let named = on_first_wrong_token(answer.as_bytes(), output.as_bytes(), tolerance);
        assert_eq!(named.as_deref(), line);
    }
}
