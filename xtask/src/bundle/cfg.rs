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

/// Adds what each `cfg_attr` stands for, if its condition is known to hold.
pub fn expand(mut attributes: Vec<Vec<TokenTree>>, features: &Features) -> Vec<Vec<TokenTree>> {
    let conditional = attributes
        .iter()
        .filter(|content| first(content).is("cfg_attr"));
    for parts in Vec::from_iter(conditional.map(|content| arguments(content))) {
        if parts
            .first()
            .and_then(|condition| holds(condition, features))
            == Some(true)
        {
            attributes.extend_from_slice(&parts[1..]);
        }
    }
    attributes
}

/// `a` and `b` of `name(a, b)`.
fn arguments(call: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let list = first(call).by(1).group().map(inside).unwrap_or_default();
    let parts = list.split(|token| first(std::slice::from_ref(token)).is_punct(','));
    parts
        .filter(|part| !part.is_empty())
        .map(<[TokenTree]>::to_vec)
        .collect()
}

pub fn holds(predicate: &[TokenTree], features: &Features) -> Option<bool> {
    let at = first(predicate);
    let parts = arguments(predicate);
    let values: Vec<Option<bool>> = parts.iter().map(|part| holds(part, features)).collect();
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
