//! What is known so far about the code that stays. It only ever grows.

use std::collections::{BTreeSet, HashMap, HashSet};

use fixedbitset::FixedBitSet;

use super::tree::{Layer, ModuleId, NodeId, Tree};

pub struct Reached<'a> {
    /// Whether each node stays.
    pub live: Vec<bool>,
    /// The solution's `mod` files of which something is used (rule 1).
    pub used_files: HashSet<ModuleId>,
    /// What a path that a macro builds from parts may name (rule 3).
    pub named_in_parts: HashSet<NodeId>,
    pub members: Members<'a>,
    pub globs: Globs,
}

impl Reached<'_> {
    pub fn nothing_of(tree: &Tree) -> Self {
        let no_modules = FixedBitSet::with_capacity(tree.modules.len());
        Reached {
            live: vec![false; tree.nodes.len()],
            used_files: HashSet::new(),
            named_in_parts: HashSet::new(),
            members: Members::default(),
            globs: Globs {
                looked_into: no_modules.clone(),
                found_in: no_modules.clone(),
                around_lookers: no_modules,
            },
        }
    }
}

/// Whose member a use may mean.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Receiver {
    Any,
    /// The member is named with its trait, as in `Trait::name`.
    Trait,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberUse {
    pub layer: Layer,
    pub receiver: Receiver,
}

/// The names of methods and associated items that live code uses (rule 4).
#[derive(Default)]
pub struct Members<'a> {
    pub uses: HashMap<&'a str, BTreeSet<MemberUse>>,
    /// For each trait, the lowest layer that names it, or whose items hand it out.
    pub known_down_to: HashMap<NodeId, Layer>,
    /// The names that live impls define.
    pub implemented: HashSet<&'a str>,
}

impl Members<'_> {
    /// Only a crate's own code and the layers above it can have a value of its types.
    pub fn needs_inherent(&self, name: &str, layer: Layer) -> bool {
        let mut uses = self.uses_of(name);
        uses.any(|used| used.layer <= layer && used.receiver == Receiver::Any)
    }

    /// `layer` is the trait's. An impl that overrides the method needs it to exist as well.
    pub fn needs_default(&self, name: &str, trait_: NodeId, layer: Layer) -> bool {
        let lowest_to_know = self
            .known_down_to
            .get(&trait_)
            .copied()
            .unwrap_or(Layer::Solution);
        let knows_trait = |used: MemberUse| used.layer == layer || used.layer <= lowest_to_know;
        self.uses_of(name).any(knows_trait) || self.implemented.contains(name)
    }

    fn uses_of(&self, name: &str) -> impl Iterator<Item = MemberUse> + '_ {
        self.uses.get(name).into_iter().flatten().copied()
    }
}

/// Sets of modules that say which globs matter (rule 2). A glob is live if it leads from a module
/// of `looked_into` to one of `found_in`.
pub struct Globs {
    /// The modules whose names were in view when a glob led to a name.
    pub looked_into: FixedBitSet,
    /// The modules that hold the names which were found in that way.
    pub found_in: FixedBitSet,
    /// The modules round the code that looked. A private glob serves only the code inside its module.
    pub around_lookers: FixedBitSet,
}
