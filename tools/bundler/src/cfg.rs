//! Decides conditional compilation as far as it is the same on every machine.

use cfg_expr::{Expression, Predicate};
use proc_macro2::{TokenStream, TokenTree};

use super::syntax::first;
use super::Features;

/// The `cfg` that holds in a bundle and in no build of Cargo's.
pub const IN_BUNDLE: &str = "cargo_ps_bundle";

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

/// `None` if that depends on the target or the profile.
pub fn holds(predicate: &[TokenTree], features: &Features) -> Option<bool> {
    let predicate = TokenStream::from_iter(predicate.iter().cloned()).to_string();
    Expression::parse(&predicate).ok()?.eval(|part| match part {
        Predicate::Feature(name) => Some(features.contains(*name)),
        Predicate::Flag(IN_BUNDLE) => Some(true),
        Predicate::Test | Predicate::Flag("doc" | "doctest" | "docsrs") => Some(false),
        _ => None,
    })
}
