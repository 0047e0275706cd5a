//! Finds the bindings that code may use without naming them: rules 5 and 7.

use std::collections::HashMap;

use super::resolve::Resolver;
use super::tree::{Binding, Kind, Node, Tree};
use crate::imports::Leaf;

/// Modules of std that have no trait with methods, other than the prelude's.
const WITHOUT_TRAITS: [&str; 9] = [
    "cell",
    "cmp",
    "collections",
    "marker",
    "panic",
    "rc",
    "string",
    "sync",
    "vec",
];

#[derive(Default)]
pub struct Unnamed<'a> {
    /// Each of these may stand for any name: a glob from std or of an enum, or a macro call that
    /// is not understood.
    pub any_name: Vec<Binding>,
    /// Each of these may be a trait whose methods we do not know.
    pub unknown_traits: Vec<Binding>,
    pub traits_by_member: HashMap<&'a str, Vec<Binding>>,
}

impl<'a> Unnamed<'a> {
    pub fn of(tree: &'a Tree, resolver: &Resolver<'_>) -> Self {
        let mut unnamed = Unnamed::default();
        for (id, node) in tree.nodes.iter().enumerate() {
            let binding = tree.binding(id);
            if node.kind.is_glob() {
                if resolver.brought_by(id).is_clear() {
                    unnamed.any_name.push(binding);
                }
                continue;
            }
            match &node.kind {
                Kind::Import(leaf) if resolver.is_from_std(id) && may_be_trait(leaf) => {
                    unnamed.unknown_traits.push(binding);
                }
                Kind::Other => unnamed.any_name.push(binding),
                _ => {}
            }
            for item in resolver.items_of(id) {
                unnamed.note_trait(&tree.nodes[item], binding);
            }
        }
        unnamed
    }

    /// `binding` brings `item` into scope. Nothing is noted if the item is no trait.
    fn note_trait(&mut self, item: &'a Node, binding: Binding) {
        if item.outline.has_unknown_trait {
            self.unknown_traits.push(binding);
        } else if let Kind::Trait { members } = &item.kind {
            for member in members {
                self.traits_by_member
                    .entry(member)
                    .or_default()
                    .push(binding);
            }
        }
    }
}

/// Judges an import of something outside the bundle by its path alone.
fn may_be_trait(leaf: &Leaf) -> bool {
    let passes_through =
        |names: &[&str]| leaf.path.iter().any(|name| names.contains(&name.as_str()));
    if passes_through(&["std", "core"]) && passes_through(&WITHOUT_TRAITS) {
        return false;
    }
    let last = leaf.path.last();
    last.is_some_and(|last| !last.starts_with(char::is_lowercase))
}
