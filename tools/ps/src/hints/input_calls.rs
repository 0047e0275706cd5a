//! The solution's calls of proconio's `input!`, whose own errors do not say what is wrong.

use bundler::{Bundle, Origin};
use proc_macro2::{TokenStream, TokenTree};

/// A token as text, and its place.
type Word<'a> = (String, &'a Origin);

/// The arguments of each call in the solution's own files.
fn calls<'a>(bundle: &'a Bundle, code: TokenStream) -> Vec<Vec<Word<'a>>> {
    let word = |token: TokenTree| {
        let origin = bundle.text.origin_of_line(token.span().start().line)?;
        bundle.is_own(origin).then(|| (token.to_string(), origin))
    };
    let (tokens, mut found) = (Vec::from_iter(code), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match (&tokens[..index], token) {
            ([.., TokenTree::Ident(name), TokenTree::Punct(_)], TokenTree::Group(arguments))
                if name == "input" =>
            {
                found.push(arguments.stream().into_iter().filter_map(word).collect());
            }
            (_, TokenTree::Group(group)) => found.extend(calls(bundle, group.stream())),
            _ => {}
        }
    }
    found
}

fn own_calls(bundle: &Bundle) -> Vec<Vec<Word<'_>>> {
    calls(bundle, bundle.text.code.parse().unwrap_or_default())
}

pub fn without_source(bundle: &Bundle) -> Option<&Origin> {
    own_calls(bundle)
        .into_iter()
        .find_map(|call| match &call[..] {
            [(first, place), (second, _), ..] if first != "from" || second == ":" => Some(*place),
            _ => None,
        })
}

pub fn slips(bundle: &Bundle) -> Vec<String> {
    let mut slips = Vec::new();
    for part in own_calls(bundle)
        .iter()
        .flat_map(|call| call.split(|(word, _)| word == ","))
    {
        let is = |index: usize, word: &str| part.get(index).is_some_and(|(own, _)| own == word);
        for colon in
            (1..part.len()).filter(|&at| is(at, ":") && !is(at - 1, ":") && !is(at + 1, ":"))
        {
            let place = part[colon - 1].1;
            if colon > 1 + usize::from(is(0, "mut")) {
                slips.push(format!(
                    "{place}: in `input!`, a comma seems to be missing before this name"
                ));
            } else if !is(colon + 1, "with") && (colon..part.len()).any(|at| is(at, "new")) {
                slips.push(format!(
                    "{place}: in `input!`, a reader with arguments needs `with` before it"
                ));
            }
        }
    }
    slips
}
