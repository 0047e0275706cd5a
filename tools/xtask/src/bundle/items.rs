//! Splits the tokens of a module, a trait or an impl into items. Their insides are not parsed.

use std::iter::successors;

use proc_macro2::{Delimiter, TokenTree};

use super::cfg::{self, Features};
use super::syntax::{first, places, At};

pub struct Item<'a> {
    /// With its attributes.
    pub tokens: &'a [TokenTree],
    /// What says which kind it is, such as `fn` or `impl`; in a macro call, the path's start.
    pub keyword: At<'a>,
    /// Its `;` or its braces.
    pub end: At<'a>,
}

pub fn split(tokens: &[TokenTree]) -> Vec<Item<'_>> {
    let start = first(tokens).after_inner_attributes();
    successors(starting_at(start), |item| starting_at(item.end.next())).collect()
}

pub fn starting_at(start: At<'_>) -> Option<Item<'_>> {
    let keyword = keyword_from(start);
    let needs_semicolon = keyword.is_any(&["use", "const", "static", "type", "let"]);
    let is_end = |at: &At<'_>| {
        let is_generic_argument = at.next().is_punct('>') || at.next().is_punct(',');
        at.is_punct(';')
            || at.is_group(Delimiter::Brace) && !needs_semicolon && !is_generic_argument
    };
    let end = keyword
        .onward()
        .find(is_end)
        .or_else(|| start.onward().last())?;
    let tokens = &start.tokens[start.index..=end.index];
    Some(Item {
        tokens,
        keyword,
        end,
    })
}

fn keyword_from(mut at: At<'_>) -> At<'_> {
    while let Some(brackets) = at.attribute() {
        at = brackets.next();
    }
    loop {
        let next = at.next();
        let is_visibility = at.is("pub") || at.is_group(Delimiter::Parenthesis);
        let is_abi = matches!(at.token(), Some(TokenTree::Literal(_)));
        let qualifies_function =
            at.is("const") && next.is_any(&["fn", "unsafe", "async", "extern"]);
        if !(is_visibility
            || is_abi
            || qualifies_function
            || at.is_any(&["unsafe", "async", "extern"]))
        {
            return at;
        }
        at = next;
    }
}

impl Item<'_> {
    /// The one that follows its keyword.
    pub fn name(&self) -> Option<String> {
        let name = self.keyword.next();
        if name.is("mut") { name.next() } else { name }.name()
    }

    pub fn is_macro_call(&self) -> bool {
        let path = self
            .keyword
            .onward()
            .take_while(|at| at.name().is_some() || at.is_punct(':'));
        path.last().is_some_and(At::calls_macro)
    }

    pub fn has_body(&self) -> bool {
        self.end.is_group(Delimiter::Brace)
    }

    /// Its tokens without the last.
    pub fn heading(&self) -> &[TokenTree] {
        &self.tokens[..self.tokens.len() - 1]
    }
}

/// By the attributes among these tokens. Features are settled by now: those still named are off.
pub fn is_disabled(tokens: &[TokenTree]) -> bool {
    let attributes = places(tokens).filter_map(At::attribute).map(At::content);
    cfg::removes_item(&Vec::from_iter(attributes), &Features::new())
}
