//! The solution's calls of proconio's `input!`, whose own errors do not say what is wrong.

use proc_macro2::{TokenStream, TokenTree};

/// A token in the arguments of a call.
struct Word {
    text: String,
    line: usize,
}

/// A likely mistake, and its line.
pub struct Slip {
    pub line: usize,
    pub advice: &'static str,
}

/// The arguments of each call in a file.
fn calls_in(code: &str) -> Vec<Vec<Word>> {
    let mut calls: Vec<Vec<Word>> = Vec::new();
    collect_calls(code.parse().unwrap_or_default(), &mut calls);
    calls
}

fn collect_calls(stream: TokenStream, calls: &mut Vec<Vec<Word>>) {
    let tokens = Vec::from_iter(stream);
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            continue;
        };
        match &tokens[..index] {
            [.., TokenTree::Ident(name), TokenTree::Punct(_)] if name == "input" => {
                calls.push(group.stream().into_iter().map(word_of).collect());
            }
            _ => collect_calls(group.stream(), calls),
        }
    }
}

fn word_of(token: TokenTree) -> Word {
    Word {
        text: token.to_string(),
        line: token.span().start().line,
    }
}

/// The line of the first call that does not start with `from`.
pub fn line_without_source(code: &str) -> Option<usize> {
    for call in calls_in(code) {
        let [first, second, ..] = &call[..] else {
            continue;
        };
        // In `from: u8`, the word is a variable's name.
        if first.text != "from" || second.text == ":" {
            return Some(first.line);
        }
    }
    None
}

pub fn slips(code: &str) -> Vec<Slip> {
    let mut slips: Vec<Slip> = Vec::new();
    for call in calls_in(code) {
        for declaration in call.split(|word| word.text == ",") {
            slips.extend(slips_in(declaration));
        }
    }
    slips
}

/// `words` stand between two commas, and should be one `name: type`.
fn slips_in(words: &[Word]) -> Vec<Slip> {
    let is = |index: usize, text: &str| words.get(index).is_some_and(|word| word.text == text);
    let is_lone_colon =
        |&index: &usize| is(index, ":") && !is(index - 1, ":") && !is(index + 1, ":");
    let place_of_first_colon = if is(0, "mut") { 2 } else { 1 };
    let mut slips: Vec<Slip> = Vec::new();
    for colon in (1..words.len()).filter(is_lone_colon) {
        let calls_new = words[colon..].iter().any(|word| word.text == "new");
        let advice = if colon > place_of_first_colon {
            "in `input!`, a comma seems to be missing before this name"
        } else if calls_new && !is(colon + 1, "with") {
            "in `input!`, a reader with arguments needs `with` before it"
        } else {
            continue;
        };
        let line = words[colon - 1].line;
        slips.push(Slip { line, advice });
    }
    slips
}
