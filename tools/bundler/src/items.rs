//! Splits the tokens of a module, a trait or an impl into items. syn says where each ends.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use crate::cfg;
use crate::crates::Features;
use crate::syntax::{first, places, At};

pub struct Item<'a> {
    /// All its tokens, with those of its attributes.
    pub tokens: &'a [TokenTree],
    /// The word that says which kind it is, such as `fn` or `impl`, or the start of a macro's
    /// path. For code that cannot be parsed, there is no token at this place.
    pub keyword: At<'a>,
    /// Its `;` or its braces.
    pub end: At<'a>,
}

/// Once an item cannot be parsed, all the remaining tokens count as one last item.
pub fn split(tokens: &[TokenTree]) -> Vec<Item<'_>> {
    let mut items: Vec<Item<'_>> = Vec::new();
    let mut start = first(tokens).after_inner_attributes();
    for end in ends_of(start, usize::MAX, |input| {
        input.parse::<syn::Item>().is_ok()
    }) {
        items.push(Item {
            tokens: &tokens[start.index..=end.index],
            keyword: keyword_from(start),
            end,
        });
        start = end.next();
    }
    if let Some(end) = start.onward().last() {
        items.push(Item {
            tokens: &tokens[start.index..],
            keyword: end.next(),
            end,
        });
    }
    items
}

/// The last token of the one thing that `parse` takes from `start` on.
pub fn end_of_one(start: At<'_>, parse: fn(ParseStream<'_>) -> bool) -> Option<At<'_>> {
    ends_of(start, 1, parse).pop()
}

/// The last token of each thing that `parse` takes from `start` on, for at most `most` things.
fn ends_of(start: At<'_>, most: usize, parse: fn(ParseStream<'_>) -> bool) -> Vec<At<'_>> {
    let mut ends: Vec<At<'_>> = Vec::new();
    let note_ends = |input: ParseStream<'_>| {
        // syn does not say how many tokens it took, so a cursor and `at` follow it in step.
        let mut cursor = input.cursor();
        let mut at = start;
        while ends.len() < most && !input.is_empty() && parse(input) {
            while cursor < input.cursor() {
                let Some((_, next)) = cursor.token_tree() else {
                    break;
                };
                cursor = next;
                at = at.next();
            }
            ends.push(at.previous());
        }
        Ok(())
    };
    // syn reports tokens that are left over as an error, which does not matter here.
    let _ = note_ends.parse2(start.onward().filter_map(hollow).collect());
    ends
}

/// Empties braces. What they hold has no bearing on where anything ends, and is slow to parse.
fn hollow(at: At<'_>) -> Option<TokenTree> {
    if at.is_group(Delimiter::Brace) {
        return Some(Group::new(Delimiter::Brace, TokenStream::new()).into());
    }
    at.token().cloned()
}

fn keyword_from(mut at: At<'_>) -> At<'_> {
    while let Some(brackets) = at.attribute() {
        at = brackets.next();
    }
    while stands_before_keyword(at) {
        at = at.next();
    }
    at
}

/// Whether this is one of the first tokens of `pub(crate) const unsafe extern "C" fn`.
fn stands_before_keyword(at: At<'_>) -> bool {
    const QUALIFIERS: [&str; 3] = ["unsafe", "async", "extern"];
    if at.is("const") {
        return at.next().is("fn") || at.next().is_any(&QUALIFIERS);
    }
    let is_visibility = at.is("pub") || at.is_group(Delimiter::Parenthesis);
    let is_abi = matches!(at.token(), Some(TokenTree::Literal(_)));
    is_visibility || is_abi || at.is_any(&QUALIFIERS)
}

impl Item<'_> {
    /// The name that follows the keyword.
    pub fn name(&self) -> Option<String> {
        let mut name = self.keyword.next();
        if name.is("mut") {
            name = name.next();
        }
        name.name()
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

/// Whether an attribute among these tokens removes its item. Features are settled by now, so any
/// that is still named is off.
pub fn is_disabled(tokens: &[TokenTree]) -> bool {
    let attributes = places(tokens).filter_map(At::attribute).map(At::content);
    cfg::removes_item(&Vec::from_iter(attributes), &Features::new())
}
