//! Reads what rustc says with `--error-format=json`.

use std::iter::successors;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use judge::facts::SOURCE_FILE;

pub const AS_JSON: &str = "--error-format=json";

/// As rustc words them.
pub fn errors(stderr: &str) -> String {
    let error = |line: &str| match serde_json::from_str::<Diagnostic>(line) {
        Ok(said) if said.message.starts_with("aborting due to") => None,
        Ok(said) => matches!(said.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
            .then(|| at_macro_call(&said)),
        Err(_) => Some(format!("{line}\n")),
    };
    stderr.lines().filter_map(error).collect()
}

pub fn warnings(stderr: &str) -> impl Iterator<Item = String> {
    let all = Vec::from_iter(stderr.lines().flat_map(serde_json::from_str::<Diagnostic>));
    all.into_iter()
        .filter(|said| said.level == DiagnosticLevel::Warning)
        .map(|said| at_macro_call(&said))
}

/// The file and the line that a message is about; any others are notes.
pub fn first_place(message: &str) -> Option<&str> {
    message.split_once("--> ")?.1.lines().next()
}

/// An inlined macro is local, so rustc points into it. Cargo would point at the call.
fn at_macro_call(error: &Diagnostic) -> String {
    let rendered = error.rendered.as_deref().unwrap_or(&error.message);
    let Some(primary) = error.spans.iter().find(|span| span.is_primary) else {
        return rendered.to_owned();
    };
    let callers = successors(Some(primary), |span| Some(&span.expansion.as_ref()?.span));
    // The solution stands above all inlined code.
    let call = callers
        .last()
        .map_or(0, |span| span.line_start)
        .min(primary.line_start);
    let place = |line: usize| format!("--> {SOURCE_FILE}:{line}:");
    rendered.replacen(&place(primary.line_start), &place(call), 1)
}

/// Where the lint of this name points, as offsets in the source.
pub fn offsets_of(lint: &str, stderr: &str) -> Vec<usize> {
    let all = stderr.lines().flat_map(serde_json::from_str::<Diagnostic>);
    let lints = all.filter(|said| said.code.as_ref().is_some_and(|code| code.code == lint));
    lints
        .flat_map(|said| said.spans)
        .map(|span| span.byte_start as usize)
        .collect()
}
