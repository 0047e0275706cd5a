//! Finds the code that is switched off on the judge: under a false `cfg`, or a debug assertion.

use proc_macro2::{Delimiter, TokenStream};
use syn::parse::Parser;

use super::cfg::{self, Features};
use super::items;
use super::syntax::At;

/// If such code starts at `start`, its last token. Where that is in doubt, the code stays.
pub fn last_token<'a>(start: At<'a>, features: &Features) -> Option<At<'a>> {
    let (mut at, mut is_off) = (start, false);
    while let Some(brackets) = at.attribute().filter(|_| at.inner_attribute().is_none()) {
        is_off |= cfg::keeps_item(&brackets.content(), features) == Some(false);
        at = brackets.next();
    }
    if is_off {
        return end_of_element(at);
    }
    let before = start.previous();
    if !(before.token().is_none() || before.is_punct(';') || before.is_group(Delimiter::Brace)) {
        return None;
    }
    let after_call = |name: At<'a>| name.calls_macro().then(|| name.next().next().next());
    if start.is_any(&["debug_assert", "debug_assert_eq", "debug_assert_ne"]) {
        return after_call(start).filter(|end| end.is_punct(';'));
    }
    let body = after_call(start.next()).filter(|_| start.is("if") && start.next().is("cfg"))?;
    let is_off = cfg::holds(&body.previous().content(), features) == Some(false);
    (is_off && body.is_group(Delimiter::Brace) && !body.next().is("else")).then_some(body)
}

/// Of the item, statement, field or argument that starts here.
fn end_of_element(start: At<'_>) -> Option<At<'_>> {
    const KEYWORDS: [&str; 11] = [
        "const", "enum", "fn", "impl", "let", "mod", "static", "struct", "trait", "type", "use",
    ];
    let item = items::starting_at(start)?;
    let is_block =
        start.is_any(&["if", "for", "while", "match", "loop"]) || start.is_group(Delimiter::Brace);
    let goes_on = item.end.next().is("else")
        || ['.', '?', ',', '=']
            .iter()
            .any(|&c| item.end.next().is_punct(c));
    if (item.keyword.is_any(&KEYWORDS) || is_block && !goes_on)
        && parses::<syn::Stmt>(start, item.end)
    {
        return Some(item.end);
    }
    let separator = start
        .onward()
        .find(|at| at.is_punct(';') || at.is_punct(','));
    let last = separator.map(At::previous).or(start.onward().last())?;
    // The comma in `a: B<C, D>` ends nothing, although `a: B < C` is a field's value.
    let has_angles = start
        .onward()
        .take_while(|at| at.index <= last.index)
        .any(|at| at.is_punct('<'));
    let is_field = || syn::Field::parse_named.parse2(stream(start, last)).is_ok();
    let is_value = || parses::<syn::Expr>(start, last) || parses::<syn::FieldValue>(start, last);
    let is_sure =
        is_field() || is_value() && !(has_angles && separator.is_some_and(|at| at.is_punct(',')));
    is_sure.then_some(separator.unwrap_or(last))
}

fn parses<T: syn::parse::Parse>(start: At<'_>, last: At<'_>) -> bool {
    syn::parse2::<T>(stream(start, last)).is_ok()
}

fn stream(start: At<'_>, last: At<'_>) -> TokenStream {
    let tokens = start.onward().take_while(|at| at.index <= last.index);
    tokens.filter_map(At::token).cloned().collect()
}
