//! What an `impl`, or a macro call among items, is for: judged from its tokens, unexpanded.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Delimiter, TokenTree};

use super::mentions::{Mentions, Path};
use crate::bundle::syntax::{first, inside, places, At};

/// The trait and type of an `impl`.
#[derive(Clone)]
pub struct Header {
    pub paths: Vec<Path>,
    /// Whether a macro fills in some of it.
    pub has_holes: bool,
}

impl Header {
    pub fn starting_at(keyword: At<'_>) -> Header {
        let mut at = keyword.by(1);
        let mut parameters: Vec<String> = Vec::new();
        let mut depth = 0;
        while at.token().is_some()
            && (depth > 0 || at.index == keyword.index + 1 && at.is_punct('<'))
        {
            depth += i32::from(at.is_punct('<'));
            depth -= i32::from(at.is_punct('>') && !at.by(-1).is_punct('-'));
            if depth == 1 && (at.is_punct('<') || at.is_punct(',') || at.is("const")) {
                parameters.extend(at.by(1).name());
            }
            at = at.by(1);
        }
        let rest = at
            .onward()
            .take_while(|at| !at.is("where") && !at.is_group(Delimiter::Brace));
        let tokens: Vec<TokenTree> = rest.filter_map(At::token).cloned().collect();
        let paths = Mentions::of(&tokens)
            .paths
            .into_iter()
            .map(|(path, _)| path);
        Header {
            paths: paths
                .filter(|path| !parameters.contains(&path[0]))
                .collect(),
            has_holes: tokens.iter().any(|token| token.to_string().contains('$')),
        }
    }
}

/// The transcribers of each `macro_rules!`, by name.
pub type MacroBodies = HashMap<String, Vec<TokenTree>>;

pub fn transcribers(rules: &[TokenTree]) -> impl Iterator<Item = TokenTree> + '_ {
    let after_arrow = places(rules).filter(|at| at.by(-1).is_punct('>'));
    after_arrow.filter_map(At::group).flat_map(inside)
}

/// What a macro call defines.
#[derive(Default)]
pub struct Outline {
    pub names: BTreeSet<String>,
    pub headers: Vec<Header>,
    /// It may define something else, and so has to stay.
    pub is_unsure: bool,
    /// It defines something that an argument names.
    pub takes_names: bool,
    seen_macros: BTreeSet<String>,
}

impl Outline {
    pub fn of_call(call: &[TokenTree], bodies: &MacroBodies) -> Outline {
        let mut outline = Outline::default();
        outline.scan(call, bodies);
        if outline.takes_names {
            let arguments = Mentions::of(call);
            outline.names.extend(arguments.members);
            outline.names.extend(arguments.implemented);
        }
        outline.is_unsure |= outline.names.is_empty() && outline.headers.is_empty();
        outline
    }

    fn scan(&mut self, tokens: &[TokenTree], bodies: &MacroBodies) {
        const DEFINERS: [&str; 8] = [
            "struct", "enum", "union", "trait", "type", "fn", "const", "static",
        ];
        let mut at = first(tokens);
        while at.token().is_some() {
            let is_modifier = at.by(1).is_any(&["fn", "unsafe"]) || at.by(-1).is_punct('\'');
            let defines = at.is_any(&DEFINERS) && !is_modifier;
            if at.is("impl") {
                self.headers.push(Header::starting_at(at));
            } else if defines {
                let name = at.by(if at.by(1).is_any(&["mut", "ref"]) {
                    2
                } else {
                    1
                });
                self.names.extend(name.name());
                self.takes_names |= name.is_punct('$');
            } else if at.is_any(&["mod", "use", "macro_rules"]) {
                self.is_unsure = true;
            } else if let Some(group) = at.group().filter(|_| !at.by(-1).is_punct('#')) {
                self.scan(&inside(group), bodies);
            } else if let Some(name) = at.name().filter(|_| at.calls_macro()) {
                match bodies.get(&name) {
                    Some(body) if self.seen_macros.insert(name) => self.scan(body, bodies),
                    Some(_) => {}
                    None => self.is_unsure |= !at.is("thread_local"),
                }
            }
            if at.is("impl") || defines {
                let ends = |at: &At<'_>| at.is_punct(';') || at.is_group(Delimiter::Brace);
                at = at.onward().find(ends).unwrap_or(at);
            }
            at = at.by(1);
        }
    }
}
