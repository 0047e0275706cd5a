//! Finds the bindings that code may use without naming them: rules 5 and 7.

use std::collections::HashMap;

use super::resolve::Resolver;
use super::tree::{Binding, Kind, Tree};

/// Modules of std that have no trait with methods, other than the prelude's.
const WITHOUT_TRAITS: &str = "cell cmp collections marker panic rc string sync vec";

#[derive(Default)]
pub struct Unnamed<'a> {
    /// Each may stand for any name: globs from std or of an enum, macro calls not understood.
    pub any_name: Vec<Binding>,
    pub unknown_traits: Vec<Binding>,
    pub traits_by_member: HashMap<&'a str, Vec<Binding>>,
}

impl<'a> Unnamed<'a> {
    pub fn of(tree: &'a Tree, resolver: &Resolver<'_>) -> Self {
        let mut unnamed = Unnamed::default();
        for (id, node) in tree.nodes.iter().enumerate() {
            let binding = tree.binding(id);
            match &node.kind {
                Kind::Import(leaf) if leaf.name.is_none() => {
                    unnamed
                        .any_name
                        .extend(resolver.brought_by(id).is_clear().then_some(binding));
                    continue;
                }
                Kind::Import(leaf) if resolver.items_of(id).next().is_none() => {
                    let is_capital = leaf
                        .path
                        .last()
                        .is_some_and(|last| !last.starts_with(char::is_lowercase));
                    let has_no_traits = leaf
                        .path
                        .iter()
                        .any(|name| WITHOUT_TRAITS.split(' ').any(|known| known == name));
                    let is_std = leaf
                        .path
                        .iter()
                        .any(|name| ["std", "core"].contains(&name.as_str()));
                    unnamed
                        .unknown_traits
                        .extend((is_capital && !(is_std && has_no_traits)).then_some(binding));
                }
                Kind::Other => unnamed.any_name.push(binding),
                _ => {}
            }
            for item in resolver.items_of(id).map(|item| &tree.nodes[item]) {
                if let (Kind::Trait { members }, false) =
                    (&item.kind, item.outline.has_unknown_trait)
                {
                    for member in members {
                        unnamed
                            .traits_by_member
                            .entry(member)
                            .or_default()
                            .push(binding);
                    }
                }
                unnamed
                    .unknown_traits
                    .extend(item.outline.has_unknown_trait.then_some(binding));
            }
        }
        unnamed
    }
}
