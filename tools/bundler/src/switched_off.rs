//! Finds the code under a `cfg` that is false on the judge. syn says where it ends.

use syn::parse::ParseStream;
use syn::{Arm, Field, FieldValue, Stmt, Token};

use crate::crates::Features;
use crate::syntax::At;
use crate::{cfg, items};

/// Parsers for what such code may be. A statement may be an item.
const FORMS: [fn(ParseStream<'_>) -> bool; 4] = [
    |input| input.parse::<Stmt>().is_ok() && !input.peek(Token![,]),
    |input| input.call(Field::parse_named).is_ok() && ends_element(input),
    |input| input.parse::<FieldValue>().is_ok() && ends_element(input),
    |input| input.parse::<Arm>().is_ok(),
];

fn ends_element(input: ParseStream<'_>) -> bool {
    input.is_empty() || input.parse::<Token![,]>().is_ok()
}

/// If such code starts at `start` and can be parsed, returns its last token.
pub fn last_token<'a>(start: At<'a>, features: &Features) -> Option<At<'a>> {
    let mut at = start;
    let mut is_off = false;
    while let Some(brackets) = at.outer_attribute() {
        is_off |= cfg::keeps_item(&brackets.content(), features) == Some(false);
        at = brackets.next();
    }
    if !is_off {
        return None;
    }
    FORMS
        .into_iter()
        .find_map(|form| items::end_of_one(at, form))
}
