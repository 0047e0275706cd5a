//! Reads what rustc says with `--error-format=json`.

use std::collections::BTreeSet;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use judge::facts::SOURCE_FILE;

pub const AS_JSON: &str = "--error-format=json";

pub fn parse(stderr: &str) -> impl Iterator<Item = Diagnostic> + '_ {
    stderr.lines().flat_map(serde_json::from_str::<Diagnostic>)
}

/// The closing line that counts the errors is not one of them.
pub fn is_error(said: &Diagnostic) -> bool {
    let has_level = matches!(said.level, DiagnosticLevel::Error | DiagnosticLevel::Ice);
    has_level && !said.message.starts_with("aborting due to")
}

/// The errors as rustc words them. Any lines that are not JSON count as one more.
pub fn errors(stderr: &str) -> Vec<String> {
    let mut errors: Vec<String> = Vec::new();
    let mut other_lines = String::new();
    for line in stderr.lines() {
        match serde_json::from_str::<Diagnostic>(line) {
            Ok(said) if is_error(&said) => errors.push(rendered(&said)),
            Ok(_) => {}
            Err(_) => other_lines += &format!("{line}\n"),
        }
    }
    if !other_lines.is_empty() {
        errors.push(other_lines);
    }
    errors
}

pub fn warnings(stderr: &str) -> Vec<String> {
    let warnings = parse(stderr).filter(|said| said.level == DiagnosticLevel::Warning);
    warnings.map(|warning| rendered(&warning)).collect()
}

/// The files that the errors are in. An error in a macro counts for the file that calls it.
pub fn files_with_errors(stderr: &str) -> BTreeSet<String> {
    let mut files: BTreeSet<String> = BTreeSet::new();
    for error in parse(stderr).filter(is_error) {
        let primary = error.spans.iter().find(|span| span.is_primary);
        files.extend(primary.map(|span| outermost_call(span).file_name.clone()));
    }
    files
}

/// The file and the line that a message is about. Any later places belong to its notes.
pub fn first_place(message: &str) -> Option<&str> {
    let (_, after_arrow) = message.split_once("--> ")?;
    after_arrow.lines().next()
}

/// In a bundle every macro is local, so rustc points into the macro. This points at its call
/// instead, as Cargo's build would.
fn rendered(said: &Diagnostic) -> String {
    let text = said.rendered.as_deref().unwrap_or(&said.message);
    let Some(primary) = said.spans.iter().find(|span| span.is_primary) else {
        return text.to_owned();
    };
    // The solution stands above all inlined code, so the smaller line is the solver's.
    let call_line = outermost_call(primary).line_start.min(primary.line_start);
    let place = |line: usize| format!("--> {SOURCE_FILE}:{line}:");
    text.replacen(&place(primary.line_start), &place(call_line), 1)
}

pub fn outermost_call(mut span: &DiagnosticSpan) -> &DiagnosticSpan {
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    span
}

/// Where the lint of this name points, as offsets in the source.
pub fn offsets_of(lint: &str, stderr: &str) -> Vec<usize> {
    let mut offsets: Vec<usize> = Vec::new();
    for said in parse(stderr) {
        if said.code.is_some_and(|code| code.code == lint) {
            offsets.extend(said.spans.iter().map(|span| span.byte_start as usize));
        }
    }
    offsets
}
