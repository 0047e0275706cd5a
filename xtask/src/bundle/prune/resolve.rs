//! Finds all that a path may name. It ignores privacy and shadowing, so it errs towards more.

use std::collections::BTreeSet;

use super::mentions::Usage;
use super::tree::{Kind, ModuleId, NodeId, Tree, ROOT};

#[derive(Clone)]
pub struct Meaning {
    /// `None` for something in std.
    pub target: Option<NodeId>,
    /// The modules and imports on the way.
    pub via: Vec<NodeId>,
    /// Whether the path goes on into the target, as `Type::member` does.
    pub has_member: bool,
}

pub struct Resolver<'a> {
    tree: &'a Tree,
    /// By node: the modules that a glob imports from.
    pub glob_sources: Vec<BTreeSet<ModuleId>>,
    /// By module: itself, and all whose names it sees through globs.
    pub sees: Vec<BTreeSet<ModuleId>>,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut resolver = Resolver {
            tree,
            glob_sources: vec![BTreeSet::new(); tree.nodes.len()],
            sees: (0..tree.modules.len())
                .map(|id| BTreeSet::from([id]))
                .collect(),
        };
        // One glob's path may lead through another.
        while resolver.follow_globs() {}
        resolver
    }

    fn follow_globs(&mut self) -> bool {
        let mut grew = false;
        for (id, module) in self.tree.modules.iter().enumerate() {
            for &glob in &module.globs {
                for meaning in self.imported_by(glob, &mut Vec::new()) {
                    if let Some(source) = self.as_module(&meaning) {
                        grew |= self.glob_sources[glob].insert(source);
                        for seen in self.sees[source].clone() {
                            grew |= self.sees[id].insert(seen);
                        }
                    }
                }
            }
        }
        grew
    }

    pub fn resolve(&self, module: ModuleId, path: &[String], usage: Usage) -> Vec<Meaning> {
        let mut meanings = self.walk(module, path, &mut Vec::new());
        if let ([name], Usage::MacroCall | Usage::Any) = (path, usage) {
            let macros = self.tree.macros.get(name).into_iter().flatten();
            let krate = |module: ModuleId| self.tree.modules[module].krate;
            let own = macros.filter(|&&id| krate(self.tree.nodes[id].module) == krate(module));
            meanings.extend(own.map(|&id| direct(Some(id))));
        }
        meanings.retain(|meaning| {
            let kind = meaning.target.map(|id| &self.tree.nodes[id].kind);
            !matches!(
                (usage, kind),
                (Usage::Code, Some(Kind::Macro))
                    | (Usage::MacroCall, Some(Kind::Value | Kind::Module(_)))
            )
        });
        meanings
    }

    /// `open` holds the imports being followed, which must not be entered again.
    fn walk(&self, module: ModuleId, path: &[String], open: &mut Vec<NodeId>) -> Vec<Meaning> {
        let Some((head, rest)) = path.split_first() else {
            return vec![direct(self.tree.modules[module].node)];
        };
        let heads = match head.as_str() {
            "crate" => return self.walk(ROOT, rest, open),
            "self" => return self.walk(module, rest, open),
            "super" => return self.walk(self.tree.modules[module].parent, rest, open),
            name => self.look_up(module, name, open),
        };
        if rest.is_empty() {
            return heads;
        }
        let mut meanings = Vec::new();
        for mut head in heads {
            let Some(inner) = self.as_module(&head) else {
                let kind = head.target.map(|id| &self.tree.nodes[id].kind);
                head.has_member = true;
                meanings.extend((!matches!(kind, Some(Kind::Value | Kind::Macro))).then_some(head));
                continue;
            };
            head.via.extend(head.target);
            let mut tails = self.walk(inner, rest, open);
            if tails.is_empty() {
                // Defined by a macro, or nowhere: the module at least is needed.
                tails.push(direct(None));
            }
            meanings.extend(tails.into_iter().map(|tail| tail.through(&head.via)));
        }
        meanings
    }

    fn look_up(&self, module: ModuleId, name: &str, open: &mut Vec<NodeId>) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        for &owner in &self.sees[module] {
            let Some(nodes) = self.tree.modules[owner].names.get(name) else {
                continue;
            };
            let globs = if owner == module {
                Vec::new()
            } else {
                self.globs_between(module, owner)
            };
            for &node in nodes {
                let found = match &self.tree.nodes[node].kind {
                    Kind::Import(_) if open.contains(&node) => continue,
                    Kind::Import(_) => self.imported_by(node, open),
                    _ => vec![direct(Some(node))],
                };
                meanings.extend(found.into_iter().map(|meaning| meaning.through(&globs)));
            }
        }
        meanings
    }

    pub fn imported_by(&self, import: NodeId, open: &mut Vec<NodeId>) -> Vec<Meaning> {
        let node = &self.tree.nodes[import];
        let Kind::Import(leaf) = &node.kind else {
            return Vec::new();
        };
        open.push(import);
        let mut meanings = self.walk(node.module, &leaf.path, open);
        open.pop();
        if meanings.is_empty() {
            meanings.push(direct(None));
        }
        meanings
            .into_iter()
            .map(|meaning| meaning.through(&[import]))
            .collect()
    }

    fn globs_between(&self, from: ModuleId, to: ModuleId) -> Vec<NodeId> {
        let globs = self.sees[from]
            .iter()
            .flat_map(|&module| &self.tree.modules[module].globs);
        let leads_there = |glob: &NodeId| {
            let mut sources = self.glob_sources[*glob].iter();
            sources.any(|&source| self.sees[source].contains(&to))
        };
        globs.copied().filter(leads_there).collect()
    }

    fn as_module(&self, meaning: &Meaning) -> Option<ModuleId> {
        match self.tree.nodes[meaning.target?].kind {
            Kind::Module(module) => Some(module),
            _ => None,
        }
    }
}

impl Meaning {
    fn through(mut self, nodes: &[NodeId]) -> Meaning {
        self.via.extend(nodes);
        self
    }
}

fn direct(target: Option<NodeId>) -> Meaning {
    Meaning {
        target,
        via: Vec::new(),
        has_member: false,
    }
}
