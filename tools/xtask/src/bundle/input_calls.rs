//! The solution's calls of proconio's `input!`, whose own errors do not say what is wrong.

use proc_macro2::{Delimiter, TokenTree};

use super::syntax::{first, places, At};
use super::text::{Origin, Text};

pub struct InputCall {
    pub place: Origin,
    pub has_source: bool,
    /// A `name:` that follows no comma.
    pub lacks_comma: Option<Origin>,
    /// A reader such as `Map::new(…)` that follows no `with`.
    pub lacks_with: Option<Origin>,
}

/// Those in `tokens`, which are of `text`, that stand in one of `files`.
pub fn find(tokens: &[TokenTree], text: &Text, files: &[String]) -> Vec<InputCall> {
    let origin = |at: At<'_>| {
        text.origin_of_line(at.token()?.span().start().line)
            .cloned()
    };
    let mut calls = Vec::new();
    for at in places(tokens) {
        let content = at.content();
        let name = at.macro_called().filter(|name| name.is("input"));
        let Some(place) = name
            .and_then(origin)
            .filter(|place| files.iter().any(|file| **file == *place.file))
        else {
            calls.extend(find(&content, text, files));
            continue;
        };
        let colons = || {
            places(&content).filter(|at| {
                at.is_punct(':') && !at.is_separator() && !at.previous().is_separator()
            })
        };
        let is_unseparated = |name: &At<'_>| {
            let before = if name.previous().is("mut") {
                name.previous()
            } else {
                *name
            }
            .previous();
            before.token().is_some() && !before.is_punct(',')
        };
        let is_a_bare_call = |colon: &At<'_>| {
            let mut reader = colon.onward().take_while(|at| !at.is_punct(','));
            !colon.next().is("with")
                && reader.any(|at| at.is("new") && at.next().is_group(Delimiter::Parenthesis))
        };
        calls.push(InputCall {
            place,
            has_source: first(&content).is("from") && !first(&content).next().is_punct(':'),
            lacks_comma: colons()
                .map(At::previous)
                .find(is_unseparated)
                .and_then(origin),
            lacks_with: colons().find(is_a_bare_call).and_then(origin),
        });
    }
    calls
}
