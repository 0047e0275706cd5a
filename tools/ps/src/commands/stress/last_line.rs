//! The last line of a search that has found nothing. It claims only what happened.

use std::collections::BTreeSet;

use super::ledger::Row;
use super::rules::Excuse;

const MOST_BYTES_OF_TRIVIAL_WORD: usize = 20;
/// Where the largest input is shorter, there may be only one, and so only one answer.
const MOST_BYTES_OF_FEW_NUMBERS: usize = 100;

pub struct Coverage<'a> {
    /// As in "no difference from ref.py", if anything has been compared.
    pub agreement: Option<String>,
    pub all_rows: Vec<&'a Row>,
    pub largest_rows: Vec<&'a Row>,
    /// As in "inputs at the limits".
    pub name_of_largest: &'static str,
    /// What else the search has not shown.
    pub reservations: Vec<String>,
}

impl Coverage<'_> {
    pub fn last_line(&self) -> String {
        let mut gaps: Vec<String> = Vec::new();
        if self.agreement.is_none() {
            gaps.push("nothing was compared".to_owned());
        }
        gaps.extend(self.on_largest());
        gaps.extend(self.on_dullness());
        gaps.extend(self.reservations.iter().cloned());
        let excused = |rows: &[&Row]| -> u32 { rows.iter().map(|row| row.excused()).sum() };
        match excused(&self.all_rows) - excused(&self.largest_rows) {
            0 => {}
            1 => gaps.push("1 smaller input was passed over".to_owned()),
            count => gaps.push(format!("{count} smaller inputs were passed over")),
        }
        let head = self.agreement.as_deref().unwrap_or("no failure");
        if gaps.is_empty() {
            return head.to_owned();
        }
        format!("{head}, but {}", gaps.join("; "))
    }

    /// A trivial answer is a word such as `NO`, or a number such as 0 or -1.
    fn on_dullness(&self) -> Option<String> {
        let rows = &self.largest_rows;
        let words = BTreeSet::from_iter(rows.iter().flat_map(|row| &row.words));
        let word = String::from_utf8_lossy(words.first()?);
        let is_word = word.len() <= MOST_BYTES_OF_TRIVIAL_WORD
            && !word.contains(|c: char| c.is_ascii_digit());
        let is_trivial = is_word || matches!(word.parse(), Ok(-1..=2));
        let has_room = rows
            .iter()
            .any(|row| row.most_bytes > MOST_BYTES_OF_FEW_NUMBERS);
        let is_dull = words.len() == 1 && is_trivial && has_room;
        is_dull.then(|| format!("the large inputs show little, since all have the answer {word}"))
    }

    fn on_largest(&self) -> Vec<String> {
        let sum = |count: &dyn Fn(&Row) -> u32| -> u32 {
            self.largest_rows.iter().map(|row| count(row)).sum()
        };
        let all = sum(&|row| row.passed + row.excused());
        if all == 0 {
            return vec!["no large input was tried".to_owned()];
        }
        let too_hard = sum(&|row| row.passed_over.get(&Excuse::TooHard).copied().unwrap_or(0));
        let mut counts = vec![
            (too_hard, "too hard for the reference too"),
            (sum(&Row::excused) - too_hard, "passed over"),
        ];
        if self.agreement.is_some() {
            counts.insert(0, (sum(&|row| row.passed - row.compared), "not compared"));
        }
        let name = self.name_of_largest;
        let mut gaps: Vec<String> = Vec::new();
        for (count, words) in counts {
            match count {
                0 => {}
                _ if count == all => gaps.push(format!("the {name} were {words}")),
                1 => gaps.push(format!("1 of the {all} {name} was {words}")),
                _ => gaps.push(format!("{count} of the {all} {name} were {words}")),
            }
        }
        gaps
    }
}

#[test]
fn whatever_was_not_shown_is_named() {
    let row = |passed, compared, passed_over: &[(Excuse, u32)]| Row {
        passed,
        compared,
        passed_over: passed_over.iter().copied().collect(),
        ..Row::default()
    };
    let clean = || row(9, 9, &[]);
    let printing = |words: &[&str]| Row {
        words: words.iter().map(|word| word.as_bytes().to_vec()).collect(),
        most_bytes: 5000,
        ..clean()
    };
    for (small, largest, gaps) in [
        (clean(), clean(), ""),
        (clean(), printing(&["0", "1"]), ""),
        (clean(), printing(&["250000"]), ""),
        (clean(), printing(&["-1"]), ", but the large inputs show little, since all have the answer -1"),
        (clean(), printing(&["NO"]), ", but the large inputs show little, since all have the answer NO"),
        (row(9, 9, &[(Excuse::Illegal, 3)]), clean(), ""),
        (clean(), row(0, 0, &[(Excuse::Illegal, 3)]), ", but no large input was tried"),
        (clean(), row(9, 2, &[]), ", but 7 of the 9 inputs at the limits were not compared"),
        (
            clean(),
            row(1, 1, &[(Excuse::TooHard, 1), (Excuse::Guess, 2)]),
            ", but 1 of the 4 inputs at the limits was too hard for the reference too; 2 of the 4 inputs at the limits were passed over",
        ),
        (row(9, 9, &[(Excuse::Dismissed, 4)]), clean(), ", but 4 smaller inputs were passed over"),
    ] {
        let coverage = Coverage {
            agreement: Some("no difference".to_owned()),
            all_rows: vec![&small, &largest],
            largest_rows: vec![&largest],
            name_of_largest: "inputs at the limits",
            reservations: Vec::new(),
        };
        assert_eq!(coverage.last_line(), format!("no difference{gaps}"));
    }
}
