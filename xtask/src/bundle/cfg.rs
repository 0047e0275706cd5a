//! Decides conditional compilation as far as it is the same on every machine.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;

use super::syntax::{first, inside};

pub type Features = BTreeSet<String>;

/// Whether the attribute with this content keeps its item; `None` if that is not its business,
/// or depends on the target or the profile.
pub fn keeps_item(attribute: &[TokenTree], features: &Features) -> Option<bool> {
    let at = first(attribute);
    if at.is("test") {
        return Some(false);
    }
    let predicate = at.by(1).group().filter(|_| at.is("cfg"))?;
    holds(&inside(predicate), features)
}

pub fn removes_item(attributes: &[Vec<TokenTree>], features: &Features) -> bool {
    let removes = |attribute: &Vec<TokenTree>| keeps_item(attribute, features) == Some(false);
    attributes.iter().any(removes)
}

pub fn holds(predicate: &[TokenTree], features: &Features) -> Option<bool> {
    let at = first(predicate);
    let arguments = at.by(1).group().map(inside).unwrap_or_default();
    let parts = arguments.split(|token| first(std::slice::from_ref(token)).is_punct(','));
    let parts = parts.filter(|part| !part.is_empty());
    let values: Vec<Option<bool>> = parts.map(|part| holds(part, features)).collect();
    let decided_by = |decisive: bool| match values.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!values.contains(&None)).then_some(!decisive),
    };
    match at.name()?.as_str() {
        "feature" => Some(features.contains(&at.by(2).string()?)),
        "test" | "doc" | "doctest" | "docsrs" => Some(false),
        "not" => Some(!(*values.first()?)?),
        "all" => decided_by(false),
        "any" => decided_by(true),
        _ => None,
    }
}
