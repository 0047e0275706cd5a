//! Marks what the solution can reach, to a fixed point. The numbers are those of `mod.rs`'s rules.

use std::collections::{BTreeSet, HashMap, HashSet};

use fixedbitset::FixedBitSet;

use super::mentions::{Path, Usage, ANY_NAME};
use super::outline::Header;
use super::resolve::Resolver;
use super::tree::{Binding, Kind, ModuleId, NodeId, Tree};
use super::unnamed::Unnamed;
use super::Findings;
use crate::paths::BUNDLED;

/// By node: whether it stays.
pub fn live_nodes(tree: &Tree) -> (Vec<bool>, Findings) {
    let resolver = Resolver::new(tree);
    let modules = FixedBitSet::with_capacity(tree.modules.len());
    let mut reach = Reach {
        tree,
        unnamed: Unnamed::of(tree, &resolver),
        resolver: &resolver,
        live: vec![false; tree.nodes.len()],
        to_read: Vec::new(),
        read: HashSet::new(),
        searched: HashSet::new(),
        calls: HashSet::new(),
        called: HashMap::new(),
        known_down_to: HashMap::new(),
        implemented: HashSet::new(),
        macro_arguments: Vec::new(),
        joins_paths: false,
        named_in_parts: HashSet::new(),
        seen_through_globs: modules.clone(),
        found_through_globs: modules.clone(),
        around_lookers: modules,
        findings: Findings::default(),
    };
    let mut waiting: Vec<NodeId> = (0..tree.nodes.len()).collect();
    loop {
        let mut woke = false;
        for &id in &waiting {
            if !reach.live[id] && reach.is_needed(id) {
                reach.mark(id);
                while let Some((id, module)) = reach.to_read.pop() {
                    reach.read_mentions(id, module);
                }
                woke = true;
            }
        }
        if !woke {
            return (reach.live, reach.findings);
        }
        waiting.retain(|&id| !reach.live[id]);
        // To and fro, so that a long chain in either direction takes two rounds.
        waiting.reverse();
    }
}

/// Whose member a call may mean.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Owner {
    Any,
    Trait,
}

struct Reach<'a> {
    tree: &'a Tree,
    resolver: &'a Resolver<'a>,
    unnamed: Unnamed<'a>,
    live: Vec<bool>,
    /// A node, and the module in which to resolve its names: a macro's depend on the caller.
    to_read: Vec<(NodeId, ModuleId)>,
    read: HashSet<(NodeId, ModuleId)>,
    /// Pairs of a module that was searched, and the module that searched it.
    searched: HashSet<(ModuleId, ModuleId)>,
    calls: HashSet<(&'a str, ModuleId, Owner)>,
    /// For each member's name, the crates that use it. No crate uses one above it.
    called: HashMap<&'a str, BTreeSet<(Option<usize>, Owner)>>,
    /// For each trait, the lowest crate that names it, or whose items hand it out.
    known_down_to: HashMap<NodeId, Option<usize>>,
    implemented: HashSet<&'a str>,
    /// They wait here until a live macro joins two of its arguments into a path.
    macro_arguments: Vec<&'a str>,
    joins_paths: bool,
    /// What such a path may name, if live code names its crate.
    named_in_parts: HashSet<NodeId>,
    /// A glob is live if it leads from one of the first modules to one of the second.
    seen_through_globs: FixedBitSet,
    found_through_globs: FixedBitSet,
    /// A private one must also be in a module around the code that looked.
    around_lookers: FixedBitSet,
    findings: Findings,
}

impl<'a> Reach<'a> {
    fn mark(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.live[id], true) {
            let node = &self.tree.nodes[id];
            self.to_read.push((id, node.module));
            self.mark(node.parent);
        }
    }

    /// Marks a binding that code in `from` found in `module`.
    fn mark_found(&mut self, binding: Binding, module: ModuleId, from: ModuleId) {
        self.mark(binding.node);
        for item in self.resolver.items_of(binding.node) {
            if self.tree.modules[self.tree.nodes[item].module].krate
                != self.tree.modules[from].krate
            {
                self.note_known(item, from);
            }
        }
        if binding.module != module {
            self.seen_through_globs
                .union_with(self.resolver.view(module, from));
            self.found_through_globs.insert(binding.module);
            let mut around = from;
            while !self.around_lookers.put(around) {
                around = self.tree.modules[around].parent;
            }
        }
    }

    fn mark_visible(
        &mut self,
        bindings: impl Fn(&Self) -> &[Binding],
        module: ModuleId,
        from: ModuleId,
    ) {
        for binding in Vec::from_iter(self.resolver.visible(bindings(self), module, from)) {
            self.mark_found(binding, module, from);
        }
    }

    fn note_known(&mut self, item: NodeId, from: ModuleId) {
        if let Kind::Trait { .. } = self.tree.nodes[item].kind {
            let lowest = self.known_down_to.entry(item).or_default();
            *lowest = self.tree.modules[from].krate.max(*lowest);
        }
    }

    fn search(&mut self, module: ModuleId, from: ModuleId) {
        if self.searched.insert((module, from)) {
            self.mark_visible(|reach| &reach.unnamed.any_name, module, from);
            if module == from {
                self.mark_visible(|reach| &reach.unnamed.unknown_traits, module, from);
            }
        }
    }

    fn read_mentions(&mut self, id: NodeId, module: ModuleId) {
        if !self.read.insert((id, module)) {
            return;
        }
        let (tree, mentions) = (self.tree, &self.tree.nodes[id].mentions);
        for (path, usage) in &mentions.paths {
            self.follow(path, *usage, id, module);
        }
        mentions
            .members
            .iter()
            .for_each(|member| self.call(member, module, Owner::Any));
        mentions
            .trait_members
            .iter()
            .for_each(|member| self.call(member, module, Owner::Trait));
        self.implemented
            .extend(mentions.implemented.iter().map(String::as_str));
        if let Some((name, line)) = &mentions.outside_content {
            let krate = tree.modules[tree.nodes[id].module].krate;
            self.findings
                .outside_content
                .get_or_insert((krate, name.clone(), *line));
        }

        // Rule 3.
        self.joins_paths |= mentions.joins_paths;
        self.macro_arguments
            .extend(mentions.macro_arguments.iter().map(String::as_str));
        let arguments = if self.joins_paths {
            std::mem::take(&mut self.macro_arguments)
        } else {
            Vec::new()
        };
        for name in mentions
            .in_any_module
            .iter()
            .map(String::as_str)
            .chain(arguments)
        {
            let bindings = tree.bindings_of(name).iter();
            let is_item = |binding: &&Binding| {
                binding.is_public || !matches!(tree.nodes[binding.node].kind, Kind::Import(_))
            };
            for binding in bindings.filter(is_item) {
                self.named_in_parts.insert(binding.node);
                self.seen_through_globs.insert_range(..);
                self.around_lookers.insert_range(..);
                self.found_through_globs.insert(binding.module);
            }
        }
    }

    /// Rule 2.
    fn follow(&mut self, path: &'a Path, usage: Usage, user: NodeId, from: ModuleId) {
        let tree = self.tree;
        let is_open = path.last().is_some_and(|last| last == ANY_NAME);
        let path = &path[..path.len() - usize::from(is_open)];
        let mut walk = self.resolver.walk(from, path, |kind| kind.suits(usage));
        walk.searched
            .into_iter()
            .for_each(|module| self.search(module, from));
        for (module, binding) in walk.steps {
            self.mark_found(binding, module, from);
        }
        if let ([_, .., member], Usage::Code, true) = (path, usage, walk.has_member) {
            let is_trait = |&id: &NodeId| matches!(tree.nodes[id].kind, Kind::Trait { .. });
            let names_trait = !walk.targets.is_empty() && walk.targets.iter().all(is_trait);
            self.call(
                member,
                from,
                if names_trait {
                    Owner::Trait
                } else {
                    Owner::Any
                },
            );
        }
        if let ([name], Usage::MacroCall | Usage::Any) = (path, usage) {
            walk.targets.extend(tree.macros_called(name, from));
        }
        for target in walk.targets {
            self.mark(target);
            let node = &tree.nodes[target];
            // In its own crate, these do not let another crate call a trait's methods unnamed.
            let hands_out = !matches!(tree.nodes[user].kind, Kind::Import(_) | Kind::TraitImpl)
                && ![user, tree.nodes[user].parent].contains(&target);
            if hands_out {
                self.note_known(target, from);
            }
            if matches!(node.kind, Kind::Macro) || !node.outline.macros.is_empty() {
                self.to_read.push((target, from));
            }
            if usage == Usage::MacroCall && matches!(node.kind, Kind::Macro) {
                self.findings
                    .crates_of_called_macros
                    .extend(tree.modules[node.module].krate);
            }
            if let Some(module) = tree.as_module(target).filter(|_| is_open) {
                let everything = Vec::from_iter(tree.bindings.values().flatten().copied());
                for binding in self.resolver.visible(&everything, module, from) {
                    self.mark_found(binding, module, from);
                }
            }
        }
        self.notice_hidden_crate(path, from);
    }

    fn notice_hidden_crate(&mut self, path: &[String], from: ModuleId) {
        let (tree, krate) = (self.tree, self.tree.modules[from].krate);
        let [_, wrapper, name, ..] = path else { return };
        let crates = tree.bindings_of(name).iter().map(|binding| binding.node);
        let crates = Vec::from_iter(crates.filter(|node| tree.crates.contains(node)));
        if wrapper != BUNDLED || krate.is_some_and(|own| crates.contains(&tree.crates[own])) {
            return;
        }
        let mut globbed = self
            .resolver
            .visible(tree.bindings_of(name), from, from)
            .filter(|binding| binding.module != from);
        let hides = |item: NodeId| {
            !crates.contains(&item)
                && matches!(
                    tree.nodes[item].kind,
                    Kind::Module(_) | Kind::Type | Kind::Alias(_)
                )
        };
        if globbed.any(|binding| self.resolver.items_of(binding.node).any(hides)) {
            self.findings.hidden_crates.insert((krate, name.clone()));
        }
    }

    /// Rules 4 and 5.
    fn call(&mut self, member: &'a str, module: ModuleId, owner: Owner) {
        if self.calls.insert((member, module, owner)) {
            let krate = self.tree.modules[module].krate;
            self.called
                .entry(member)
                .or_default()
                .insert((krate, owner));
            self.search(module, module);
            self.mark_visible(
                |reach| {
                    reach
                        .unnamed
                        .traits_by_member
                        .get(member)
                        .map_or(&[], Vec::as_slice)
                },
                module,
                module,
            );
        }
    }

    /// Whether a node has to stay although nothing names it.
    fn is_needed(&self, id: NodeId) -> bool {
        let (tree, node) = (self.tree, &self.tree.nodes[id]);
        let Some(krate) = tree.modules[node.module].krate else {
            return tree.is_solution(id) && !matches!(node.kind, Kind::Disabled);
        };
        // Rule 8.
        if node.outline.acts_by_itself {
            return true;
        }
        let by_kind = match &node.kind {
            _ if !self.live[tree.crates[krate]] => return false,
            Kind::Import(leaf) if leaf.name.is_none() => {
                return self.seen_through_globs.contains(node.module)
                    && (node.is_public || self.around_lookers.contains(node.module))
                    && !self
                        .resolver
                        .brought_by(id)
                        .is_disjoint(&self.found_through_globs);
            }
            // Rules 3 and 8.
            _ if self.named_in_parts.contains(&id) || node.outline.has_unknown_attribute => true,
            // Rule 7.
            Kind::Other | Kind::Nameless => self.live[node.parent] || self.may_act_from_afar(id),
            Kind::Member(name) => match &tree.nodes[node.parent].kind {
                Kind::InherentImpl(header) => {
                    self.is_called_from_above(name, krate) && self.all_live(header, node.module, 0)
                }
                _ => self.live[node.parent] && self.needs_default(name, node.parent, krate),
            },
            _ => false,
        };
        by_kind
            || node
                .outline
                .impls
                .iter()
                .any(|header| self.impl_applies(header, id))
    }

    /// Rule 7: whether the macros that a node calls may make a live impl, or something global.
    fn may_act_from_afar(&self, id: NodeId) -> bool {
        const GLOBAL: [&str; 3] = ["macro_export", "global_allocator", "no_mangle"];
        let (tree, module) = (self.tree, self.tree.nodes[id].module);
        let (mut to_read, mut called, mut paths) = (vec![id], HashSet::new(), Vec::new());
        while let Some(node) = to_read.pop() {
            for (path, usage) in &tree.nodes[node].mentions.paths {
                paths.push(path);
                if *usage == Usage::MacroCall {
                    let mut macros = self
                        .resolver
                        .walk(module, path, |kind| kind.suits(*usage))
                        .targets;
                    macros.extend(tree.macros_called(&path[0], module));
                    to_read.extend(macros.into_iter().filter(|&found| called.insert(found)));
                }
            }
        }
        // An impl needs a type or a trait of its own crate.
        let krate = |node: NodeId| tree.modules[tree.nodes[node].module].krate;
        let is_own_and_live =
            |named: NodeId| krate(named) == krate(id) && self.type_is_live(named, 0);
        let matters = |path: &Path| {
            GLOBAL.contains(&path[0].as_str())
                || self
                    .bundled_types(path, module)
                    .into_iter()
                    .any(is_own_and_live)
        };
        !called.is_empty() && paths.into_iter().any(matters)
    }

    /// Rule 4: only a crate's own code and the crates above it can have a value of its types.
    fn is_called_from_above(&self, member: &str, krate: usize) -> bool {
        self.callers(member)
            .any(|(caller, owner)| caller <= Some(krate) && owner == Owner::Any)
    }

    /// Rule 4 for a trait's method. An impl that overrides it needs it to exist as well.
    fn needs_default(&self, method: &str, trait_: NodeId, krate: usize) -> bool {
        let lowest_to_know = self.known_down_to.get(&trait_).copied().flatten();
        let knows_trait =
            |(caller, _): (Option<usize>, Owner)| caller == Some(krate) || caller <= lowest_to_know;
        self.callers(method).any(knows_trait) || self.implemented.contains(method)
    }

    /// The crates that use this name, counted from the top; `None` is the solution.
    fn callers(&self, member: &str) -> impl Iterator<Item = (Option<usize>, Owner)> + '_ {
        self.called.get(member).into_iter().flatten().copied()
    }

    /// Rule 6.
    fn impl_applies(&self, header: &Header, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        let types = |path: &Path| self.bundled_types(path, node.module);
        if header.paths.iter().any(|path| !types(path).is_empty()) {
            return self.all_live(header, node.module, 0);
        }
        if !header.has_holes {
            return !header.is_in_a_block;
        }
        // An impl needs a type or a trait of its own crate, so the arguments must name one.
        let named = Vec::from_iter(node.mentions.paths.iter().flat_map(|(path, _)| types(path)));
        let mut unknown = self
            .resolver
            .visible(&self.unnamed.any_name, node.module, node.module);
        let may_be_unknown = named.is_empty()
            || unknown.any(|binding| {
                self.live[binding.node] && matches!(self.tree.nodes[binding.node].kind, Kind::Other)
            });
        may_be_unknown && !header.is_in_a_block || named.iter().any(|&id| self.type_is_live(id, 0))
    }

    fn all_live(&self, header: &Header, module: ModuleId, depth: u8) -> bool {
        header.paths.iter().all(|path| {
            let types = self.bundled_types(path, module);
            types.is_empty() || types.iter().any(|&id| self.type_is_live(id, depth))
        })
    }

    /// An alias need not be named for its type to be in use.
    fn type_is_live(&self, id: NodeId, depth: u8) -> bool {
        const LONGEST_ALIAS_CHAIN: u8 = 4;
        let node = &self.tree.nodes[id];
        match &node.kind {
            _ if self.live[id] || node.outline.has_alias => true,
            Kind::Alias(aliased) => {
                depth == LONGEST_ALIAS_CHAIN || self.all_live(aliased, node.module, depth + 1)
            }
            _ => false,
        }
    }

    fn bundled_types(&self, path: &Path, module: ModuleId) -> Vec<NodeId> {
        let is_type = |kind: &Kind| {
            matches!(
                kind,
                Kind::Type | Kind::Alias(_) | Kind::Trait { .. } | Kind::MacroCall | Kind::Other
            )
        };
        Vec::from_iter(self.resolver.walk(module, path, is_type).targets)
    }
}
