//! Marks what the solution can reach, until nothing more is found. The rules are those of `mod.rs`.

use std::collections::{BTreeSet, HashSet};

use super::mentions::{Mentions, Path, Usage, ANY_NAME};
use super::needed::Needs;
use super::reached::{MemberUse, Reached, Receiver};
use super::resolve::{Resolver, Walk};
use super::tree::{Binding, Kind, Layer, ModuleId, NodeId, Tree};
use super::unnamed::Unnamed;
use crate::paths::BUNDLED;

/// Facts about the code that is left. A crate is known by its position in the bundle.
#[derive(Default)]
pub struct Findings {
    pub kept_crates: Vec<usize>,
    pub crates_of_called_macros: BTreeSet<usize>,
    pub hidden_crates: BTreeSet<HiddenCrate>,
}

/// A name that was taken for a crate, although a glob brings in something else with that name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct HiddenCrate {
    /// Where the name was used.
    pub layer: Layer,
    pub name: String,
}

/// Returns, for each node, whether it stays.
pub fn live_nodes(tree: &Tree) -> (Vec<bool>, Findings) {
    let resolver = Resolver::new(tree);
    let unnamed = Unnamed::of(tree, &resolver);
    let mut reach = Reach {
        tree,
        resolver: &resolver,
        unnamed: &unnamed,
        reached: Reached::nothing_of(tree),
        to_read: Vec::new(),
        done: Done::default(),
        waiting_arguments: Vec::new(),
        joins_paths: false,
        findings: Findings::default(),
    };
    let mut waiting: Vec<NodeId> = (0..tree.nodes.len()).collect();
    while reach.mark_needed(&waiting) {
        waiting.retain(|&id| !reach.reached.live[id]);
        // The rounds go to and fro, so that a long chain in either direction takes only two.
        waiting.reverse();
    }
    let live = reach.reached.live;
    let mut findings = reach.findings;
    findings.kept_crates =
        Vec::from_iter((0..tree.crates.len()).filter(|&at| live[tree.crates[at]]));
    (live, findings)
}

/// A node's code, and the module in which its names are looked up. That is the node's own module,
/// except that a macro is read again in each module that calls it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reading {
    node: NodeId,
    module: ModuleId,
}

/// The work that need not be repeated.
#[derive(Default)]
struct Done<'a> {
    readings: HashSet<Reading>,
    /// Pairs of a module that was searched, and the module whose code searched it.
    searches: HashSet<(ModuleId, ModuleId)>,
    member_uses: HashSet<(&'a str, ModuleId, Receiver)>,
}

struct Reach<'a> {
    tree: &'a Tree,
    resolver: &'a Resolver<'a>,
    unnamed: &'a Unnamed<'a>,
    reached: Reached<'a>,
    to_read: Vec<Reading>,
    done: Done<'a>,
    /// The names in macro arguments matter only once `joins_paths` is set, and wait here till then.
    waiting_arguments: Vec<&'a str>,
    /// Whether a live macro joins two of its arguments into a path.
    joins_paths: bool,
    findings: Findings,
}

impl<'a> Reach<'a> {
    /// One round over `waiting`. Returns whether it made any node live.
    fn mark_needed(&mut self, waiting: &[NodeId]) -> bool {
        let mut has_found = false;
        for &id in waiting {
            if self.reached.live[id] || !self.needs().node(id) {
                continue;
            }
            has_found = true;
            self.mark(id);
            while let Some(reading) = self.to_read.pop() {
                self.read(reading);
            }
        }
        has_found
    }

    fn needs(&self) -> Needs<'_> {
        Needs {
            tree: self.tree,
            resolver: self.resolver,
            unnamed: self.unnamed,
            reached: &self.reached,
        }
    }

    /// Makes a node live, with all that it stands in.
    fn mark(&mut self, id: NodeId) {
        if self.reached.live[id] {
            return;
        }
        self.reached.live[id] = true;
        let node = &self.tree.nodes[id];
        // A path that only passes through a file does not use it.
        if !matches!(node.kind, Kind::Module(_) | Kind::Import(_)) {
            self.reached.used_files.extend(self.tree.file_of(id));
        }
        self.to_read.push(Reading {
            node: id,
            module: node.module,
        });
        self.mark(node.parent);
    }

    /// Marks a binding that code in `from` found in `module`.
    fn mark_found(&mut self, binding: Binding, module: ModuleId, from: ModuleId) {
        self.mark(binding.node);
        for item in self.resolver.items_of(binding.node) {
            if self.tree.layer_of(item) != self.tree.modules[from].layer {
                self.note_known(item, from);
            }
        }
        let came_through_glob = binding.module != module;
        if came_through_glob {
            let globs = &mut self.reached.globs;
            globs
                .looked_into
                .union_with(self.resolver.view(module, from));
            globs.found_in.insert(binding.module);
            let mut around = from;
            while !globs.around_lookers.contains(around) {
                globs.around_lookers.insert(around);
                around = self.tree.modules[around].parent;
            }
        }
    }

    /// Marks those of `bindings` that code in `from` finds in `module`.
    fn mark_visible(&mut self, bindings: &[Binding], module: ModuleId, from: ModuleId) {
        for binding in self.resolver.visible(bindings, module, from) {
            self.mark_found(binding, module, from);
        }
    }

    /// Rule 4: notes that code in `from` knows the item, if that is a trait.
    fn note_known(&mut self, item: NodeId, from: ModuleId) {
        if self.tree.nodes[item].kind.is_trait() {
            let layer = self.tree.modules[from].layer;
            let lowest = self
                .reached
                .members
                .known_down_to
                .entry(item)
                .or_insert(layer);
            *lowest = layer.max(*lowest);
        }
    }

    /// Rules 5 and 7: code in `from` looks for a name in `module`, where it may find anything that
    /// we do not understand.
    fn search(&mut self, module: ModuleId, from: ModuleId) {
        if !self.done.searches.insert((module, from)) {
            return;
        }
        self.mark_visible(&self.unnamed.any_name, module, from);
        if module == from {
            self.mark_visible(&self.unnamed.unknown_traits, module, from);
        }
    }

    fn read(&mut self, reading: Reading) {
        if !self.done.readings.insert(reading) {
            return;
        }
        let mentions = &self.tree.nodes[reading.node].mentions;
        for (path, usage) in &mentions.paths {
            self.follow(path, *usage, reading);
        }
        for member in &mentions.members {
            self.use_member(member, reading.module, Receiver::Any);
        }
        for member in &mentions.trait_members {
            self.use_member(member, reading.module, Receiver::Trait);
        }
        let implemented = mentions.implemented.iter().map(String::as_str);
        self.reached.members.implemented.extend(implemented);
        self.read_parts_of_paths(mentions);
    }

    /// Rule 3.
    fn read_parts_of_paths(&mut self, mentions: &'a Mentions) {
        for name in &mentions.in_any_module {
            self.note_named_in_any_module(name);
        }
        let arguments = mentions.macro_arguments.iter().map(String::as_str);
        self.waiting_arguments.extend(arguments);
        self.joins_paths |= mentions.joins_paths;
        if self.joins_paths {
            while let Some(name) = self.waiting_arguments.pop() {
                self.note_named_in_any_module(name);
            }
        }
    }

    fn note_named_in_any_module(&mut self, name: &str) {
        for binding in self.tree.bindings_of(name) {
            if self.tree.nodes[binding.node].kind.is_import() && !binding.is_public {
                continue;
            }
            self.reached.named_in_parts.insert(binding.node);
            // The path may start anywhere, so every glob that leads to the name matters.
            let globs = &mut self.reached.globs;
            globs.looked_into.insert_range(..);
            globs.around_lookers.insert_range(..);
            globs.found_in.insert(binding.module);
        }
    }

    /// Rule 2.
    fn follow(&mut self, path: &'a Path, usage: Usage, reading: Reading) {
        let from = reading.module;
        let (path, is_open) = match path.split_last() {
            Some((last, known)) if last == ANY_NAME => (known, true),
            _ => (&path[..], false),
        };
        let mut walk = self.resolver.walk(from, path, |kind| kind.suits(usage));
        for &module in &walk.searched {
            self.search(module, from);
        }
        for step in &walk.steps {
            self.mark_found(step.binding, step.module, from);
        }
        match (path, usage) {
            ([_, .., member], Usage::Code) if walk.has_member => {
                self.use_member(member, from, self.receiver_of(&walk));
            }
            ([name], Usage::MacroCall | Usage::Any) => {
                walk.targets.extend(self.tree.macros_called(name, from));
            }
            _ => {}
        }
        for target in walk.targets {
            self.mark_target(target, usage, reading);
            if is_open {
                self.mark_all_inside(target, from);
            }
        }
        self.notice_hidden_crate(path, from);
    }

    /// Whose member the last segment of a path such as `A::name` is.
    fn receiver_of(&self, walk: &Walk) -> Receiver {
        let is_trait = |&id: &NodeId| self.tree.nodes[id].kind.is_trait();
        if !walk.targets.is_empty() && walk.targets.iter().all(is_trait) {
            return Receiver::Trait;
        }
        Receiver::Any
    }

    /// Marks what a path in `reading` names.
    fn mark_target(&mut self, target: NodeId, usage: Usage, reading: Reading) {
        self.mark(target);
        let user = &self.tree.nodes[reading.node];
        // Importing or implementing a trait, or naming it inside itself, gives no other crate a
        // way to call its methods without naming it.
        let is_inside_target = target == reading.node || target == user.parent;
        if !is_inside_target && !matches!(user.kind, Kind::Import(_) | Kind::TraitImpl) {
            self.note_known(target, reading.module);
        }
        let node = &self.tree.nodes[target];
        let is_macro = matches!(node.kind, Kind::Macro);
        if is_macro || !node.outline.macros.is_empty() {
            self.to_read.push(Reading {
                node: target,
                module: reading.module,
            });
        }
        if is_macro && usage == Usage::MacroCall {
            if let Layer::Crate(position) = self.tree.layer_of(target) {
                self.findings.crates_of_called_macros.insert(position);
            }
        }
    }

    /// Rule 3: a path such as `module::$name` may name anything in that module.
    fn mark_all_inside(&mut self, target: NodeId, from: ModuleId) {
        if let Some(module) = self.tree.as_module(target) {
            for bindings in self.tree.bindings.values() {
                self.mark_visible(bindings, module, from);
            }
        }
    }

    /// A path that started with a crate's name now starts with `crate::__bundled::name`. That was
    /// a mistake if a glob brings in a module or a type with the name, since those hide a crate.
    fn notice_hidden_crate(&mut self, path: &[String], from: ModuleId) {
        let tree = self.tree;
        let [_, wrapper, name, ..] = path else {
            return;
        };
        if wrapper != BUNDLED {
            return;
        }
        let bindings = tree.bindings_of(name);
        let is_the_crate = |node: NodeId| {
            tree.crates.contains(&node) && bindings.iter().any(|binding| binding.node == node)
        };
        let layer = tree.modules[from].layer;
        // A path into the code's own crate started with `crate`, which nothing hides.
        if matches!(layer, Layer::Crate(own) if is_the_crate(tree.crates[own])) {
            return;
        }
        let hides = |item: NodeId| {
            let kind = &tree.nodes[item].kind;
            matches!(kind, Kind::Module(_) | Kind::Type | Kind::Alias(_)) && !is_the_crate(item)
        };
        for binding in self.resolver.visible(bindings, from, from) {
            let came_through_glob = binding.module != from;
            if came_through_glob && self.resolver.items_of(binding.node).any(hides) {
                let name = name.clone();
                self.findings
                    .hidden_crates
                    .insert(HiddenCrate { layer, name });
            }
        }
    }

    /// Rules 4 and 5.
    fn use_member(&mut self, member: &'a str, module: ModuleId, receiver: Receiver) {
        if !self.done.member_uses.insert((member, module, receiver)) {
            return;
        }
        let layer = self.tree.modules[module].layer;
        let uses = self.reached.members.uses.entry(member).or_default();
        uses.insert(MemberUse { layer, receiver });
        self.search(module, module);
        if let Some(traits) = self.unnamed.traits_by_member.get(member) {
            self.mark_visible(traits, module, module);
        }
    }
}
