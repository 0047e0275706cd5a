//! Decides conditional compilation as far as it is the same on every machine.

use cfg_expr::{Expression, Predicate};
use proc_macro2::{TokenStream, TokenTree};

use crate::crates::Features;
use crate::syntax::{first, places};

/// The `cfg` that holds in a bundle and in no build of Cargo's.
pub const IN_BUNDLE: &str = "cargo_ps_bundle";

/// An attribute that may apply.
pub struct Applied {
    /// What stands between its brackets.
    pub content: Vec<TokenTree>,
    /// The predicate of its `cfg_attr`, if only rustc can decide that.
    pub condition: Option<Vec<TokenTree>>,
}

/// Whether the attribute with this content keeps its item. The answer is `None` if the attribute
/// is no condition, or if it depends on the target or the profile.
pub fn keeps_item(attribute: &[TokenTree], features: &Features) -> Option<bool> {
    let name = first(attribute);
    if name.is("test") {
        return Some(false);
    }
    if name.is("cfg") {
        return holds(&name.next().content(), features);
    }
    None
}

pub fn removes_item(attributes: &[Vec<TokenTree>], features: &Features) -> bool {
    let removes = |attribute: &Vec<TokenTree>| keeps_item(attribute, features) == Some(false);
    attributes.iter().any(removes)
}

/// Replaces each `cfg_attr` by what it stands for.
pub fn expand(attributes: Vec<Vec<TokenTree>>, features: &Features) -> Vec<Applied> {
    let mut expanded: Vec<Applied> = Vec::new();
    for content in attributes {
        if first(&content).is("cfg_attr") {
            expanded.extend(expand_cfg_attr(&content, features));
        } else {
            expanded.push(Applied {
                content,
                condition: None,
            });
        }
    }
    expanded
}

fn expand_cfg_attr(attribute: &[TokenTree], features: &Features) -> Vec<Applied> {
    let arguments = arguments(attribute);
    let Some((predicate, attributes)) = arguments.split_first() else {
        return Vec::new();
    };
    let mut inner = expand(attributes.to_vec(), features);
    match holds(predicate, features) {
        Some(true) => {}
        Some(false) => inner.clear(),
        None => {
            for attribute in &mut inner {
                attribute.condition = Some(predicate.clone());
            }
        }
    }
    inner
}

/// Gives `a` and `b` for `name(a, b)`.
pub fn arguments(call: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let list = first(call).next().content();
    let is_comma =
        |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ',');
    let parts = list.split(is_comma).filter(|part| !part.is_empty());
    parts.map(<[TokenTree]>::to_vec).collect()
}

/// The answer is `None` if it depends on the target or the profile.
fn holds(predicate: &[TokenTree], features: &Features) -> Option<bool> {
    let predicate = TokenStream::from_iter(predicate.iter().cloned()).to_string();
    Expression::parse(&predicate).ok()?.eval(|part| match part {
        Predicate::Feature(name) => Some(features.contains(*name)),
        Predicate::Flag(IN_BUNDLE) => Some(true),
        Predicate::Test | Predicate::Flag("doc" | "doctest" | "docsrs") => Some(false),
        _ => None,
    })
}

/// Whether the judge's system may compile other parts of this code than ours does. `cfg!(…)` does
/// not count, since both of its branches are compiled.
pub fn depends_on_system(tokens: &[TokenTree]) -> bool {
    places(tokens).any(|at| {
        let is_condition = at.previous().is_any(&["cfg", "cfg_attr"])
            || at.macro_called().is_some_and(|name| name.is("cfg_select"));
        if is_condition {
            return names_system(&at.content());
        }
        depends_on_system(&at.content())
    })
}

fn names_system(predicate: &[TokenTree]) -> bool {
    places(predicate).any(|at| match at.name() {
        Some(name) => name == "unix" || name == "windows" || name.starts_with("target_"),
        None => names_system(&at.content()),
    })
}
