//! Marks what the solution can reach, to a fixed point.

use std::collections::{HashMap, HashSet};

use super::mentions::{Path, Usage};
use super::outline::{Header, Outline};
use super::resolve::{Meaning, Resolver};
use super::tree::{Kind, ModuleId, NodeId, Tree};

/// By node: whether it stays.
pub fn live_nodes(tree: &Tree) -> Vec<bool> {
    let mut reach = Reach {
        tree,
        resolver: Resolver::new(tree),
        live: vec![false; tree.nodes.len()],
        to_read: Vec::new(),
        read: HashSet::new(),
        called: HashMap::new(),
        implemented: HashSet::new(),
        traits_in_scope: HashMap::new(),
    };
    loop {
        let woken = (0..tree.nodes.len()).filter(|&id| !reach.live[id] && reach.is_needed(id));
        let woken: Vec<NodeId> = woken.collect();
        if woken.is_empty() {
            return reach.live;
        }
        woken.into_iter().for_each(|id| reach.mark(id));
        while let Some((id, module)) = reach.to_read.pop() {
            reach.read_mentions(id, module);
        }
    }
}

struct Reach<'a> {
    tree: &'a Tree,
    resolver: Resolver<'a>,
    live: Vec<bool>,
    /// A node, and the module in which to resolve its names: a macro's depend on the caller.
    to_read: Vec<(NodeId, ModuleId)>,
    read: HashSet<(NodeId, ModuleId)>,
    /// For each member's name, the topmost crate that uses it. No crate uses one above it.
    called: HashMap<&'a str, Option<usize>>,
    implemented: HashSet<&'a str>,
    traits_in_scope: HashMap<ModuleId, Vec<Meaning>>,
}

impl<'a> Reach<'a> {
    fn mark(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.live[id], true) {
            let node = &self.tree.nodes[id];
            self.to_read.push((id, node.module));
            node.parent.into_iter().for_each(|parent| self.mark(parent));
        }
    }

    fn mark_meaning(&mut self, meaning: &Meaning) {
        for &id in meaning.via.iter().chain(&meaning.target) {
            self.mark(id);
        }
    }

    fn read_mentions(&mut self, id: NodeId, module: ModuleId) {
        if !self.read.insert((id, module)) {
            return;
        }
        let mentions = &self.tree.nodes[id].mentions;
        for (path, usage) in &mentions.paths {
            let meanings = self.resolver.resolve(module, path, *usage);
            let may_be_member =
                meanings.is_empty() || meanings.iter().any(|meaning| meaning.has_member);
            if let ([_, .., member], Usage::Code, true) = (&path[..], usage, may_be_member) {
                self.call(member, module);
            }
            for meaning in meanings {
                self.mark_meaning(&meaning);
                let is_macro = |&id: &NodeId| matches!(self.tree.nodes[id].kind, Kind::Macro);
                self.to_read
                    .extend(meaning.target.filter(is_macro).map(|id| (id, module)));
            }
        }
        mentions
            .members
            .iter()
            .for_each(|member| self.call(member, module));
        self.implemented
            .extend(mentions.implemented.iter().map(String::as_str));
    }

    /// A method call also needs any trait in scope that has such a method, and its import.
    fn call(&mut self, member: &'a str, module: ModuleId) {
        let krate = self.tree.modules[module].krate;
        let topmost = self.called.entry(member).or_insert(krate);
        *topmost = krate.min(*topmost);

        let (tree, resolver) = (self.tree, &self.resolver);
        let members_of = |meaning: &Meaning| match &tree.nodes[meaning.target?].kind {
            Kind::Trait { members } => Some(members),
            _ => None,
        };
        let traits = self.traits_in_scope.entry(module).or_insert_with(|| {
            let names = resolver.sees[module]
                .iter()
                .flat_map(|&seen| tree.modules[seen].names.keys());
            let resolve =
                |name: &String| resolver.resolve(module, std::slice::from_ref(name), Usage::Code);
            names
                .flat_map(resolve)
                .filter(|meaning| members_of(meaning).is_some())
                .collect()
        });
        let has_member = |meaning: &&Meaning| {
            members_of(meaning).is_some_and(|all| all.iter().any(|name| name == member))
        };
        let needed: Vec<Meaning> = traits.iter().filter(has_member).cloned().collect();
        needed.iter().for_each(|meaning| self.mark_meaning(meaning));
    }

    /// Whether a node has to stay although nothing names it.
    fn is_needed(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        let module = &self.tree.modules[node.module];
        let Some(krate) = module.krate else {
            return self.tree.is_solution(id) && !matches!(node.kind, Kind::Disabled);
        };
        if !self.live[self.tree.crates[krate]] {
            return false;
        }
        match &node.kind {
            Kind::Other => true,
            Kind::TraitImpl(header) => self.all_live(&header.paths, node.module, 0),
            Kind::Member(name) => {
                let called = self
                    .called
                    .get(name.as_str())
                    .is_some_and(|&by| by <= module.krate);
                node.parent
                    .is_some_and(|owner| match &self.tree.nodes[owner].kind {
                        Kind::InherentImpl(header) => {
                            called && self.all_live(&header.paths, node.module, 0)
                        }
                        _ => {
                            self.live[owner] && (called || self.implemented.contains(name.as_str()))
                        }
                    })
            }
            Kind::MacroCall(outline) => {
                let applies = |header: &Header| self.generated_impl_applies(header, outline, id);
                outline.is_unsure || outline.headers.iter().any(applies)
            }
            Kind::Import(leaf) if module.node.is_some_and(|module| self.live[module]) => {
                let Some(name) = &leaf.name else {
                    // From std or from an enum, so we cannot tell what it brings.
                    return self.resolver.glob_sources[id].is_empty();
                };
                // A trait of std's, or one that a macro made, is used without being named.
                let unknown = |meaning: &Meaning| {
                    let kind = meaning.target.map(|target| &self.tree.nodes[target].kind);
                    matches!(kind, None | Some(Kind::MacroCall(_)))
                };
                !name.trim_start_matches('_').starts_with(char::is_lowercase)
                    && self
                        .resolver
                        .imported_by(id, &mut Vec::new())
                        .iter()
                        .any(unknown)
            }
            _ => false,
        }
    }

    fn generated_impl_applies(&self, header: &Header, outline: &Outline, call: NodeId) -> bool {
        let node = &self.tree.nodes[call];
        let types = |path: &Path| self.bundled_types(path, node.module);
        if header.has_holes && header.paths.iter().all(|path| types(path).is_empty()) {
            // Then the arguments must be naming the types.
            let named = node.mentions.paths.iter().flat_map(|(path, _)| types(path));
            let named: Vec<NodeId> = named.collect();
            return named.is_empty() && !outline.takes_names
                || named.iter().any(|&id| self.type_is_live(id, 0));
        }
        self.all_live(&header.paths, node.module, 0)
    }

    /// An impl can matter only if every bundled type and trait in its header does.
    fn all_live<'p>(
        &self,
        paths: impl IntoIterator<Item = &'p Path>,
        module: ModuleId,
        depth: u8,
    ) -> bool {
        paths.into_iter().all(|path| {
            let types = self.bundled_types(path, module);
            types.is_empty() || types.iter().any(|&id| self.type_is_live(id, depth))
        })
    }

    fn type_is_live(&self, id: NodeId, depth: u8) -> bool {
        const LONGEST_ALIAS_CHAIN: u8 = 4;
        let node = &self.tree.nodes[id];
        let paths = node.mentions.paths.iter().map(|(path, _)| path);
        let aliased = paths.filter(|path| !self.bundled_types(path, node.module).contains(&id));
        self.live[id]
            || matches!(node.kind, Kind::Alias)
                && (depth == LONGEST_ALIAS_CHAIN || self.all_live(aliased, node.module, depth + 1))
    }

    fn bundled_types(&self, path: &Path, module: ModuleId) -> Vec<NodeId> {
        let meanings = self.resolver.resolve(module, path, Usage::Code);
        let is_type = |&id: &NodeId| {
            matches!(
                self.tree.nodes[id].kind,
                Kind::Type | Kind::Alias | Kind::Trait { .. }
            )
        };
        meanings
            .iter()
            .filter_map(|meaning| meaning.target)
            .filter(is_type)
            .collect()
    }
}
