//! Decides conditional compilation as far as it is the same on every machine.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;

use super::syntax::first;

pub type Features = BTreeSet<String>;

/// The `cfg` that holds in a bundle and in no build of Cargo's.
pub const IN_BUNDLE: &str = "cargo_ps_bundle";

/// Among features, it says that debug assertions are off. No real feature can have this name.
pub const OPTIMISED: &str = "-O";

/// Whether the attribute with this content keeps its item; `None` if that is not its business,
/// or depends on the target or the profile.
pub fn keeps_item(attribute: &[TokenTree], features: &Features) -> Option<bool> {
    let at = first(attribute);
    if at.is("test") {
        return Some(false);
    }
    at.is("cfg")
        .then(|| holds(&at.next().content(), features))?
}

pub fn removes_item(attributes: &[Vec<TokenTree>], features: &Features) -> bool {
    let removes = |attribute: &Vec<TokenTree>| keeps_item(attribute, features) == Some(false);
    attributes.iter().any(removes)
}

/// An attribute that may apply, and the condition for it if only rustc can decide that.
pub type Conditional = (Vec<TokenTree>, Option<Vec<TokenTree>>);

/// Replaces each `cfg_attr` by what it stands for.
pub fn expand(attributes: Vec<Vec<TokenTree>>, features: &Features) -> Vec<Conditional> {
    let mut expanded = Vec::new();
    for attribute in attributes {
        if !first(&attribute).is("cfg_attr") {
            expanded.push((attribute, None));
        } else if let [condition, rest @ ..] = &arguments(&attribute)[..] {
            let inner = expand(rest.to_vec(), features).into_iter();
            match holds(condition, features) {
                Some(true) => expanded.extend(inner),
                Some(false) => {}
                None => expanded
                    .extend(inner.map(|(attribute, _)| (attribute, Some(condition.clone())))),
            }
        }
    }
    expanded
}

/// `a` and `b` of `name(a, b)`.
fn arguments(call: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let list = first(call).next().content();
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
        "feature" => Some(features.contains(&at.assigned_string()?.0)),
        IN_BUNDLE => Some(true),
        "debug_assertions" => features.contains(OPTIMISED).then_some(false),
        "test" | "doc" | "doctest" | "docsrs" => Some(false),
        "not" => Some(!(*values.first()?)?),
        "all" => decided_by(false),
        "any" => decided_by(true),
        _ => None,
    }
}
