//! Fits the crates of older editions into a bundle of a newer one, by the edits that rustc suggests.

use std::collections::BTreeMap;

use bundler::{Crate, CrateSpan, Edit, Text};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use judge::facts::SOURCE_FILE;

use super::messages;

/// Applies what rustc has suggested in `stderr` for the crates that are older than `edition`.
/// Returns `None` if it has suggested nothing for them.
pub fn adapted(text: &Text, stderr: &str, crates: &[Crate], edition: u16) -> Option<Text> {
    let mut spans = bundler::crate_spans(text);
    spans.retain(|span| {
        crates
            .iter()
            .any(|krate| krate.module == span.module && krate.edition < edition)
    });
    let older = OlderCrates { spans };
    // Several errors may suggest the same edit, so the edits are kept by where they start.
    let mut edits: BTreeMap<usize, Edit> = BTreeMap::new();
    for error in messages::parse(stderr).filter(messages::is_error) {
        for (range, replacement) in older.edits_for(&error) {
            edits.insert(range.start, (range, replacement));
        }
    }
    if edits.is_empty() {
        return None;
    }
    Some(text.edited(edits.into_values().collect()))
}

struct OlderCrates {
    spans: Vec<CrateSpan>,
}

impl OlderCrates {
    fn around(&self, place: &DiagnosticSpan) -> Option<&CrateSpan> {
        if place.file_name != SOURCE_FILE {
            return None;
        }
        let offset = place.byte_start as usize;
        self.spans.iter().find(|span| span.range.contains(&offset))
    }

    fn edits_for(&self, error: &Diagnostic) -> Vec<Edit> {
        let primary = error.spans.iter().find(|place| place.is_primary);
        let blamed = primary.and_then(|place| self.around(place));
        // An edition may turn a warning into an error. The crate is then allowed to go on as it did.
        if let (Some(span), Some(lint)) = (blamed, lint_of(error)) {
            let start = span.content_start;
            return vec![(start..start, format!("#![allow({lint})]").into())];
        }
        // For this error rustc has no suggestion, although it says what is missing.
        if let (Some(_), Some(block), "extern blocks must be unsafe") =
            (blamed, primary, &*error.message)
        {
            let start = block.byte_start as usize;
            return vec![(start..start, "unsafe ".into())];
        }
        let is_safe = |place: &DiagnosticSpan| {
            let is_certain =
                place.suggestion_applicability == Some(Applicability::MachineApplicable);
            self.around(place).is_some()
                && (blamed.is_some() && is_certain || changes_no_meaning(place))
        };
        let mut suggestions = error.children.iter().map(|help| &help.spans);
        match suggestions.find(|places| !places.is_empty() && places.iter().all(is_safe)) {
            Some(places) => places.iter().map(edit_of).collect(),
            None => Vec::new(),
        }
    }
}

/// A lint has its name where another error has a code such as `E0308`.
fn lint_of(error: &Diagnostic) -> Option<&str> {
    let code = &error.code.as_ref()?.code;
    code.starts_with(char::is_lowercase).then_some(code)
}

/// rustc does not call these two certain. But `r#` only escapes a new keyword, and `use<…>` only
/// says that a returned value borrows no more than it did before edition 2024.
fn changes_no_meaning(place: &DiagnosticSpan) -> bool {
    let replacement = place.suggested_replacement.as_deref().unwrap_or_default();
    replacement.starts_with("r#") || replacement.starts_with(" + use<")
}

fn edit_of(place: &DiagnosticSpan) -> Edit {
    let replacement = place.suggested_replacement.as_deref().unwrap_or_default();
    (
        place.byte_start as usize..place.byte_end as usize,
        replacement.into(),
    )
}
