//! Finds all that a path may name. It works with sets, to a fixed point, so cycles of imports
//! cost nothing. It ignores shadowing, and takes any `pub(…)` for `pub`, so it errs towards more.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::tree::{Binding, Kind, ModuleId, NodeId, Tree, ROOT};

pub struct Resolver<'a> {
    tree: &'a Tree,
    /// By node: the items that an import leads to. None for one from std.
    targets: Vec<BTreeSet<NodeId>>,
    /// By module: itself, and those whose names its globs bring in.
    sees: Vec<FixedBitSet>,
    /// The same through `pub` globs alone: what it shows to other modules.
    shows: Vec<FixedBitSet>,
}

/// What a path comes to.
#[derive(Default)]
pub struct Walk {
    /// The modules in which a name was looked for.
    pub searched: Vec<ModuleId>,
    /// Each binding that was found, and the module that was searched for it.
    pub steps: Vec<(ModuleId, Binding)>,
    pub targets: BTreeSet<NodeId>,
    /// Whether it goes on into something that is not a bundled module, as `Type::member` does.
    pub has_member: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let count = tree.modules.len();
        let only = |module: ModuleId| {
            let mut set = FixedBitSet::with_capacity(count);
            set.insert(module);
            set
        };
        let mut resolver = Resolver {
            tree,
            targets: vec![BTreeSet::new(); tree.nodes.len()],
            sees: (0..count).map(only).collect(),
            shows: (0..count).map(only).collect(),
        };
        let is_import = |&id: &NodeId| matches!(tree.nodes[id].kind, Kind::Import(_));
        let mut imports: Vec<NodeId> = (0..tree.nodes.len()).filter(is_import).collect();
        // To and fro, so that a long chain in either direction takes two rounds.
        while imports
            .iter()
            .filter(|&&import| resolver.follow(import))
            .count()
            > 0
        {
            imports.reverse();
        }
        resolver
    }

    /// Returns whether that taught us something.
    fn follow(&mut self, import: NodeId) -> bool {
        let node = &self.tree.nodes[import];
        let Kind::Import(leaf) = &node.kind else {
            return false;
        };
        let found = self.walk(node.module, &leaf.path, |_| true).targets;
        let known = self.targets[import].len();
        self.targets[import].extend(found);
        let mut grew = self.targets[import].len() > known;
        if leaf.name.is_none() {
            let brought = self.brought_by(import);
            let (sees, shows) = (&mut self.sees[node.module], &mut self.shows[node.module]);
            for set in [sees].into_iter().chain(node.is_public.then_some(shows)) {
                grew |= !brought.is_subset(set);
                set.union_with(&brought);
            }
        }
        grew
    }

    /// The modules whose names a glob brings in.
    pub fn brought_by(&self, glob: NodeId) -> FixedBitSet {
        let mut brought = FixedBitSet::with_capacity(self.tree.modules.len());
        for source in self.targets[glob]
            .iter()
            .filter_map(|&target| self.tree.as_module(target))
        {
            brought.union_with(self.view(source, self.tree.nodes[glob].module));
        }
        brought
    }

    /// The modules whose names `module` has, for code in `from`.
    pub fn view(&self, module: ModuleId, from: ModuleId) -> &FixedBitSet {
        match self.tree.is_within(from, module) {
            true => &self.sees[module],
            false => &self.shows[module],
        }
    }

    /// Those of `bindings` that code in `from` finds in `module`.
    pub fn visible<'b>(
        &'b self,
        bindings: &'b [Binding],
        module: ModuleId,
        from: ModuleId,
    ) -> impl Iterator<Item = Binding> + 'b {
        let view = self.view(module, from);
        bindings.iter().copied().filter(move |binding| {
            view.contains(binding.module)
                && (binding.is_public || self.tree.is_within(from, binding.module))
        })
    }

    /// The node itself, or what it imports.
    pub fn items_of(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let is_item = !matches!(self.tree.nodes[node].kind, Kind::Import(_));
        self.targets[node]
            .iter()
            .copied()
            .chain(is_item.then_some(node))
    }

    /// `fits` says what the last segment may name.
    pub fn walk(&self, from: ModuleId, path: &[String], fits: impl Fn(&Kind) -> bool) -> Walk {
        let (tree, mut walk) = (self.tree, Walk::default());
        let mut modules = BTreeSet::from([from]);
        for (index, segment) in path.iter().enumerate() {
            let is_last = index + 1 == path.len();
            let fits = |&item: &NodeId| match &tree.nodes[item].kind {
                kind if is_last => fits(kind),
                kind => !matches!(kind, Kind::Value | Kind::Macro),
            };
            let mut items: BTreeSet<NodeId> = BTreeSet::new();
            for &module in &modules {
                let named = match segment.as_str() {
                    "crate" => Some(ROOT),
                    "self" => Some(module),
                    "super" => Some(tree.modules[module].parent),
                    _ => None,
                };
                if let Some(named) = named {
                    items.insert(tree.modules[named].node);
                    continue;
                }
                walk.searched.push(module);
                for binding in self.visible(tree.bindings_of(segment), module, from) {
                    let is_from_std = self.items_of(binding.node).next().is_none();
                    if is_from_std || self.items_of(binding.node).any(|item| fits(&item)) {
                        walk.steps.push((module, binding));
                        walk.has_member |= is_from_std && !is_last;
                        items.extend(self.items_of(binding.node).filter(fits));
                    }
                }
            }
            walk.has_member |= items.is_empty() && !is_last;
            modules.clear();
            for item in items {
                match tree.as_module(item).filter(|_| !is_last) {
                    Some(module) => drop(modules.insert(module)),
                    None => {
                        walk.targets.insert(item);
                        walk.has_member |= !is_last;
                    }
                }
            }
        }
        walk
    }
}
