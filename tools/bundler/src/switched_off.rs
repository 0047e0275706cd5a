//! Finds the code under a `cfg` that is false on the judge. syn says where it ends.

use syn::parse::ParseStream;
use syn::{Arm, Field, FieldValue, Stmt, Token};

use super::syntax::At;
use super::{cfg, items, Features};

/// What such code may be. A statement may be an item.
const FORMS: [fn(ParseStream<'_>) -> bool; 4] = [
    |input| input.parse::<Stmt>().is_ok() && !input.peek(Token![,]),
    |input| input.call(Field::parse_named).is_ok() && ends_element(input),
    |input| input.parse::<FieldValue>().is_ok() && ends_element(input),
    |input| input.parse::<Arm>().is_ok(),
];

fn ends_element(input: ParseStream<'_>) -> bool {
    input.is_empty() || input.parse::<Token![,]>().is_ok()
}

/// If such code starts at `start` and can be parsed, its last token.
pub fn last_token<'a>(start: At<'a>, features: &Features) -> Option<At<'a>> {
    let (mut at, mut is_off) = (start, false);
    while let Some(brackets) = at.attribute().filter(|_| at.inner_attribute().is_none()) {
        is_off |= cfg::keeps_item(&brackets.content(), features) == Some(false);
        at = brackets.next();
    }
    FORMS.into_iter().filter(|_| is_off).find_map(|form| {
        let mut is_first = true;
        items::ends_of(at, |input| std::mem::take(&mut is_first) && form(input)).pop()
    })
}
