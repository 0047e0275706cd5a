//! The types and the trait that an `impl` is about, or the type behind an alias.

use proc_macro2::{Delimiter, TokenTree};

use super::mentions::{Mentions, Path};
use crate::syntax::At;

#[derive(Clone, Default)]
pub struct Header {
    /// The impl or the alias matters only if all of these are in use.
    pub paths: Vec<Path>,
    /// Whether a macro fills in some of it.
    pub has_holes: bool,
    pub is_in_a_block: bool,
}

impl Header {
    /// `before` is the keyword `impl`, or the name of an alias.
    pub fn after(before: At<'_>) -> Header {
        let (parameters, start) = generic_parameters(before.next());
        let ends_header =
            |at: &At<'_>| at.is("where") || at.is_punct(';') || at.is_group(Delimiter::Brace);
        let places = start.onward().take_while(|at| !ends_header(at));
        let tokens: Vec<TokenTree> = places.filter_map(At::token).cloned().collect();
        let words = Vec::from_iter(tokens.iter().map(ToString::to_string));
        // `<A as B>::C` and `m!(A)` may stand for a type that has nothing to do with `A`.
        if words.iter().any(|word| word == "as" || word == "!") {
            return Header::default();
        }
        let mut paths = Vec::from_iter(
            Mentions::of(&tokens)
                .paths
                .into_iter()
                .map(|(path, _)| path),
        );
        paths.retain(|path| !parameters.contains(&path[0]));
        Header {
            paths,
            has_holes: words.iter().any(|word| has_metavariable(word)),
            is_in_a_block: false,
        }
    }
}

/// The names in the `<…>` that may start at `start`, and the place after it.
fn generic_parameters(start: At<'_>) -> (Vec<String>, At<'_>) {
    let mut names: Vec<String> = Vec::new();
    if !start.is_punct('<') {
        return (names, start);
    }
    let mut at = start;
    let mut depth = 0;
    while at.token().is_some() {
        if at.is_punct('<') {
            depth += 1;
        } else if at.is_punct('>') && !at.is_arrow_head() {
            depth -= 1;
        }
        if depth == 1 && (at.is_punct('<') || at.is_punct(',') || at.is("const")) {
            names.extend(at.next().name());
        }
        at = at.next();
        if depth == 0 {
            break;
        }
    }
    (names, at)
}

fn has_metavariable(code: &str) -> bool {
    code.replace("$ crate", "")
        .replace("$crate", "")
        .contains('$')
}
