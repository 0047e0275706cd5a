//! Splits the tokens of a module, a trait or an impl into items. syn says where each ends.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use super::syntax::{first, places, At};
use super::{cfg, Features};

pub struct Item<'a> {
    /// With its attributes.
    pub tokens: &'a [TokenTree],
    /// What says which kind it is, such as `fn` or `impl`; in a macro call, the path's start. In
    /// what cannot be parsed, there is nothing at this place.
    pub keyword: At<'a>,
    /// Its `;` or its braces.
    pub end: At<'a>,
}

/// The last is all that is left once an item cannot be parsed.
pub fn split(tokens: &[TokenTree]) -> Vec<Item<'_>> {
    let (mut start, mut items) = (first(tokens).after_inner_attributes(), Vec::new());
    for end in ends_of(start, |input| input.parse::<syn::Item>().is_ok()) {
        let (tokens, keyword) = (&tokens[start.index..=end.index], keyword_from(start));
        items.push(Item {
            tokens,
            keyword,
            end,
        });
        start = end.next();
    }
    if let Some(end) = start.onward().last() {
        let (tokens, keyword) = (&tokens[start.index..], end.next());
        items.push(Item {
            tokens,
            keyword,
            end,
        });
    }
    items
}

/// The last token of each thing from `start` on, for as long as `parse` takes one.
pub fn ends_of<'a>(start: At<'a>, mut parse: impl FnMut(ParseStream<'_>) -> bool) -> Vec<At<'a>> {
    let (mut ends, mut at) = (Vec::new(), start);
    let note_ends = |input: ParseStream<'_>| {
        let mut cursor = input.cursor();
        while !input.is_empty() && parse(input) {
            while let Some((_, next)) = cursor.token_tree().filter(|_| cursor < input.cursor()) {
                (cursor, at) = (next, at.next());
            }
            ends.push(at.previous());
        }
        Ok(())
    };
    // That some tokens are left is no error here.
    let _ = note_ends.parse2(start.onward().filter_map(hollow).collect());
    ends
}

/// What braces hold has no bearing on where anything ends, and parsing it would be slow.
fn hollow(at: At<'_>) -> Option<TokenTree> {
    match at.is_group(Delimiter::Brace) {
        true => Some(Group::new(Delimiter::Brace, TokenStream::new()).into()),
        false => at.token().cloned(),
    }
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

    /// Whether it may define any name.
    pub fn is_opaque(&self) -> bool {
        self.is_macro_call() || self.keyword.token().is_none()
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
