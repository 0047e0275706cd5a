//! Finds all that a path may name. It works with sets, to a fixed point, so cycles of imports
//! cost nothing. It ignores shadowing, and takes any `pub(…)` for `pub`, so it errs towards more.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::tree::{Binding, Kind, ModuleId, NodeId, Tree, ROOT};

pub struct Resolver<'a> {
    tree: &'a Tree,
    /// For each node that is an import, the items that it leads to. An import from std has none.
    targets: Vec<BTreeSet<NodeId>>,
    /// For each module: itself, and the modules whose names its globs bring in.
    sees: Vec<FixedBitSet>,
    /// Like `sees`, but through `pub` globs alone. This is what a module shows to others.
    shows: Vec<FixedBitSet>,
}

/// What a path comes to.
#[derive(Default)]
pub struct Walk {
    /// The modules in which a name was looked for.
    pub searched: Vec<ModuleId>,
    pub steps: Vec<Step>,
    pub targets: BTreeSet<NodeId>,
    /// Whether the path goes on into something that is not a bundled module, as `Type::member` does.
    pub has_member: bool,
}

/// A binding that was found on the way, and the module that was searched for it.
pub struct Step {
    pub module: ModuleId,
    pub binding: Binding,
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
        let mut imports: Vec<NodeId> = (0..tree.nodes.len()).collect();
        imports.retain(|&id| tree.nodes[id].kind.is_import());
        loop {
            let mut has_learned = false;
            for &import in &imports {
                has_learned |= resolver.follow(import);
            }
            if !has_learned {
                return resolver;
            }
            // The rounds go to and fro, so that a long chain in either direction takes only two.
            imports.reverse();
        }
    }

    /// Notes where an import leads, and returns whether any of that is new.
    fn follow(&mut self, import: NodeId) -> bool {
        let node = &self.tree.nodes[import];
        let Kind::Import(leaf) = &node.kind else {
            return false;
        };
        let found = self.walk(node.module, &leaf.path, |_| true).targets;
        let mut has_learned = !found.is_subset(&self.targets[import]);
        self.targets[import].extend(found);
        if leaf.is_glob() {
            let brought = self.brought_by(import);
            has_learned |= grow(&mut self.sees[node.module], &brought);
            if node.is_public {
                has_learned |= grow(&mut self.shows[node.module], &brought);
            }
        }
        has_learned
    }

    /// The modules whose names a glob brings in.
    pub fn brought_by(&self, glob: NodeId) -> FixedBitSet {
        let mut brought = FixedBitSet::with_capacity(self.tree.modules.len());
        for &target in &self.targets[glob] {
            if let Some(source) = self.tree.as_module(target) {
                brought.union_with(self.view(source, self.tree.nodes[glob].module));
            }
        }
        brought
    }

    /// The modules whose names `module` has, for code in `from`.
    pub fn view(&self, module: ModuleId, from: ModuleId) -> &FixedBitSet {
        if self.tree.is_within(from, module) {
            &self.sees[module]
        } else {
            &self.shows[module]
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

    /// What the node imports, or the node itself if it is no import.
    pub fn items_of(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let itself = match self.tree.nodes[node].kind {
            Kind::Import(_) => None,
            _ => Some(node),
        };
        self.targets[node].iter().copied().chain(itself)
    }

    /// Whether the node imports something that is not in the bundle.
    pub fn is_from_std(&self, node: NodeId) -> bool {
        self.items_of(node).next().is_none()
    }

    /// Follows a path in the code of `from`. `fits` says what its last segment may name.
    pub fn walk(&self, from: ModuleId, path: &[String], fits: impl Fn(&Kind) -> bool) -> Walk {
        let mut walk = Walk::default();
        let Some((last, leading)) = path.split_last() else {
            return walk;
        };
        let has_members = |kind: &Kind| !matches!(kind, Kind::Value | Kind::Macro);
        let mut modules = BTreeSet::from([from]);
        for segment in leading {
            let found = self.look_up(segment, &modules, from, has_members, &mut walk);
            if found.items.is_empty() || found.may_be_from_std {
                walk.has_member = true;
            }
            modules.clear();
            for item in found.items {
                if let Some(module) = self.tree.as_module(item) {
                    modules.insert(module);
                } else {
                    walk.targets.insert(item);
                    walk.has_member = true;
                }
            }
        }
        let found = self.look_up(last, &modules, from, fits, &mut walk);
        walk.targets.extend(found.items);
        walk
    }

    /// Looks for one segment in each of `modules`, and adds the steps to `walk`.
    fn look_up(
        &self,
        segment: &str,
        modules: &BTreeSet<ModuleId>,
        from: ModuleId,
        fits: impl Fn(&Kind) -> bool,
        walk: &mut Walk,
    ) -> Found {
        let mut found = Found::default();
        for &module in modules {
            if let Some(named) = self.module_by_keyword(segment, module) {
                found.items.insert(self.tree.modules[named].node);
                continue;
            }
            walk.searched.push(module);
            for binding in self.visible(self.tree.bindings_of(segment), module, from) {
                let items = self.items_of(binding.node);
                let fitting =
                    Vec::from_iter(items.filter(|&item| fits(&self.tree.nodes[item].kind)));
                let is_from_std = self.is_from_std(binding.node);
                if is_from_std || !fitting.is_empty() {
                    walk.steps.push(Step { module, binding });
                }
                found.may_be_from_std |= is_from_std;
                found.items.extend(fitting);
            }
        }
        found
    }

    fn module_by_keyword(&self, segment: &str, module: ModuleId) -> Option<ModuleId> {
        match segment {
            "crate" => Some(ROOT),
            "self" => Some(module),
            "super" => Some(self.tree.modules[module].parent),
            _ => None,
        }
    }
}

/// What one segment of a path may name.
#[derive(Default)]
struct Found {
    items: BTreeSet<NodeId>,
    may_be_from_std: bool,
}

/// Adds `more` to `set`, and returns whether that changed it.
fn grow(set: &mut FixedBitSet, more: &FixedBitSet) -> bool {
    let is_new = !more.is_subset(set);
    set.union_with(more);
    is_new
}
