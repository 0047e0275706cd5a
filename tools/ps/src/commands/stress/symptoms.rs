//! How a solution fails, in words that stay true for other inputs and after an edit of the source. A
//! dismissal holds such words, and covers a failure only if it has all the symptoms of that failure.

use std::collections::BTreeSet;
use std::path::Path;

use judge::diff::differing_lines;
use judge::samples::Case;
use judge::text;
use judge::verdict::Code;

use crate::both_builds::Report;

/// A time-out on an input of fewer bytes is likelier to be an endless loop than a slow method.
const LEAST_BYTES_OF_LARGE_INPUT: usize = 1000;
const MOST_DIFFERENCES: usize = 100;

pub type Symptoms = BTreeSet<String>;

/// The solution's files lie below `root`.
pub fn of(report: &Report, case: &Case, root: &Path) -> Symptoms {
    let code = report.code();
    if let (Code::Wa | Code::Pe, Some(answer)) = (code, &case.answer) {
        let differences = of_outputs(code, answer, &report.run.stdout);
        if !differences.is_empty() {
            return differences;
        }
    }
    let is_small = case.input.len() < LEAST_BYTES_OF_LARGE_INPUT;
    let words = match (code, &report.crash) {
        (Code::Tle | Code::Mle | Code::Ole, _) if is_small => "on a small input".to_owned(),
        (Code::Tle | Code::Mle | Code::Ole, _) => "on a large input".to_owned(),
        (_, Some(crash)) => {
            let line = source_at(&crash.place, root).unwrap_or(crash.place.clone());
            format!("at `{line}`: {}", without_numbers(&crash.message))
        }
        (_, None) => {
            let stderr = String::from_utf8_lossy(&report.run.stderr);
            let last_words = stderr.lines().last().unwrap_or_default();
            without_numbers(&format!("{} {last_words}", report.details()))
        }
    };
    Symptoms::from([format!("{code} {words}").trim_end().to_owned()])
}

fn of_outputs(code: Code, answer: &[u8], output: &[u8]) -> Symptoms {
    let mut symptoms = Symptoms::new();
    for (expected, found) in differing_lines(answer, output) {
        symptoms.insert(format!("{code} with `{found}` in place of `{expected}`"));
        if symptoms.len() == MOST_DIFFERENCES {
            break;
        }
    }
    symptoms
}

/// `place` is `FILE:LINE`. The number of a line changes with each edit above it, and its text does not.
fn source_at(place: &str, root: &Path) -> Option<String> {
    let (file, line) = place.rsplit_once(':')?;
    let line: usize = line.parse().ok()?;
    let source = text::read(&root.join(file)).ok()?;
    let source = String::from_utf8_lossy(&source);
    Some(source.lines().nth(line.checked_sub(1)?)?.trim().to_owned())
}

fn without_numbers(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    let words = plain.split_whitespace();
    let words = words.filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    Vec::from_iter(words).join(" ")
}

#[test]
fn a_dismissal_covers_the_same_difference_in_any_case_and_no_other() {
    let dismissed = of_outputs(Code::Wa, b"1\n", b"0\n");
    for (answer, output, is_covered) in [
        ("1", "0", true),
        ("7\n1\n1\n", "7\n0\n0\n", true),
        ("2", "1", false),
        ("0", "1", false),
        ("1\n5", "0\n4", false),
        ("1\n1", "0", false),
    ] {
        let symptoms = of_outputs(Code::Wa, answer.as_bytes(), output.as_bytes());
        assert_eq!(symptoms.is_subset(&dismissed), is_covered, "{output:?}");
    }
}
