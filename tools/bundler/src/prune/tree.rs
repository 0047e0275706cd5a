//! The bundle as modules of nodes, a node being the smallest thing that can be cut.

use std::collections::HashMap;
use std::ops::Range;

use proc_macro2::{Delimiter, TokenTree};

use super::mentions::{Mentions, Usage};
use super::outline::{transcribers, Header, MacroBodies, Outline};
use crate::items::{self, is_disabled, Item};
use crate::paths::BUNDLED;
use crate::syntax::{first, places, Leaf};

pub type NodeId = usize;
/// Modules are numbered in the order of the text.
pub type ModuleId = usize;
pub const ROOT: ModuleId = 0;

pub struct Module {
    pub parent: ModuleId,
    pub node: NodeId,
    /// The inlined crate that it belongs to, counted from the top; `None` in the solution.
    pub krate: Option<usize>,
    /// The first module that is not inside it.
    end: ModuleId,
}

pub struct Node {
    pub module: ModuleId,
    /// The module, trait or impl that it stands in.
    pub parent: NodeId,
    pub kind: Kind,
    pub is_public: bool,
    pub mentions: Mentions,
    pub outline: Outline,
}

pub enum Kind {
    Module(ModuleId),
    Value,
    Type,
    Alias(Header),
    Trait {
        members: Vec<String>,
    },
    Macro,
    /// One whose outline says all that it defines.
    MacroCall,
    Import(Leaf),
    /// Kept or cut as a whole, by its outline.
    TraitImpl,
    InherentImpl(Header),
    Member(String),
    /// Not understood, so it may define any name, and stays as long as its module does.
    Other,
    /// An `extern` block or a `const _`, which stays as long as its module does.
    Nameless,
    /// Removed by a `cfg`.
    Disabled,
}

impl Kind {
    /// Whether a path that is used in this way may name such a thing.
    pub fn suits(&self, usage: Usage) -> bool {
        match usage {
            Usage::Code => !matches!(self, Kind::Macro | Kind::Module(_)),
            Usage::MacroCall => matches!(self, Kind::Macro | Kind::Other),
            Usage::Module => !matches!(self, Kind::Macro | Kind::Value),
            Usage::Any => true,
        }
    }
}

/// What a name stands for in a module.
#[derive(Clone, Copy)]
pub struct Binding {
    pub module: ModuleId,
    pub node: NodeId,
    pub is_public: bool,
}

/// A stretch of inlined code, with the comments above it, and the nodes that keep it.
pub struct Piece {
    pub range: Range<usize>,
    pub nodes: Range<NodeId>,
    /// For a `use`, which has a node for each leaf: where `use` stands.
    pub import_keyword: Option<usize>,
}

#[derive(Default)]
pub struct Tree {
    pub modules: Vec<Module>,
    pub nodes: Vec<Node>,
    pub pieces: Vec<Piece>,
    pub bindings: HashMap<String, Vec<Binding>>,
    pub crates: Vec<NodeId>,
    /// `macro_rules!` are in scope by their place in the text, not by module.
    macros: HashMap<String, Vec<NodeId>>,
    /// Those of the crate that is being read.
    macro_bodies: MacroBodies,
    bundled: Option<ModuleId>,
}

impl Tree {
    pub fn of(file: &[TokenTree]) -> Tree {
        let mut tree = Tree::default();
        tree.modules.push(Module {
            parent: ROOT,
            node: 0,
            krate: None,
            end: ModuleId::MAX,
        });
        tree.add(ROOT, Kind::Module(ROOT), None, &[]);
        tree.items(file, ROOT, 0);
        tree
    }

    pub fn is_solution(&self, node: NodeId) -> bool {
        let module = self.nodes[node].module;
        let is_wrapper =
            |bundled: ModuleId| module == bundled || node == self.modules[bundled].node;
        self.modules[module].krate.is_none() && !self.bundled.is_some_and(is_wrapper)
    }

    pub fn is_within(&self, inner: ModuleId, outer: ModuleId) -> bool {
        (outer..self.modules[outer].end).contains(&inner)
    }

    pub fn as_module(&self, node: NodeId) -> Option<ModuleId> {
        match self.nodes[node].kind {
            Kind::Module(module) => Some(module),
            _ => None,
        }
    }

    pub fn binding(&self, node: NodeId) -> Binding {
        let Node {
            module, is_public, ..
        } = self.nodes[node];
        Binding {
            module,
            node,
            is_public,
        }
    }

    pub fn bindings_of(&self, name: &str) -> &[Binding] {
        self.bindings.get(name).map_or(&[], Vec::as_slice)
    }

    /// The macros that `name!` may call without an import.
    pub fn macros_called(&self, name: &str, from: ModuleId) -> impl Iterator<Item = NodeId> + '_ {
        let krate = |module: ModuleId| self.modules[module].krate;
        let macros = self.macros.get(name).into_iter().flatten().copied();
        macros.filter(move |&id| krate(self.nodes[id].module) == krate(from))
    }

    /// `start` is where the text of `tokens` begins.
    fn items(&mut self, tokens: &[TokenTree], module: ModuleId, start: usize) {
        for (index, (item, mut range)) in with_ranges(tokens, start).enumerate() {
            // The comments at the head of a module are about all of it.
            if index == 0 && self.modules[module].krate.is_some() {
                range.start = first(item.tokens).range().start;
            }
            let first_node = self.nodes.len();
            let (mut count, mut import_keyword) = (1, None);
            if is_disabled(item.tokens) {
                self.add(module, Kind::Disabled, None, &[]);
            } else if item.keyword.is("mod") {
                self.module(&item, module);
            } else if item.keyword.is("trait") {
                self.trait_(&item, module);
            } else if item.keyword.is("impl") {
                self.impl_(&item, module);
            } else if let Some(name) = item.keyword.macro_defined() {
                self.macro_definition(
                    &item,
                    name.name().unwrap_or_default(),
                    &name.next().content(),
                    module,
                );
            } else if item.is_macro_call() {
                self.macro_call(item.tokens, module);
            } else if item.keyword.is_group(Delimiter::Brace) {
                self.extern_block(&item, module);
            } else if let Some((leaves, _)) = item.keyword.import() {
                (count, import_keyword) = (leaves.len(), Some(item.keyword.range().start));
                leaves
                    .into_iter()
                    .for_each(|leaf| self.import(leaf, module, item.keyword.is_public()));
            } else {
                self.add(module, kind_of(&item), item.name(), item.tokens);
            }
            if count > 0 {
                self.add_piece(range, first_node..first_node + count, import_keyword);
            }
        }
    }

    fn add_piece(
        &mut self,
        range: Range<usize>,
        nodes: Range<NodeId>,
        import_keyword: Option<usize>,
    ) {
        if !self.is_solution(nodes.start) {
            self.pieces.push(Piece {
                range,
                nodes,
                import_keyword,
            });
        }
    }

    fn add(
        &mut self,
        module: ModuleId,
        kind: Kind,
        name: Option<String>,
        tokens: &[TokenTree],
    ) -> NodeId {
        let mut mentions = Mentions::of(tokens);
        let imports = std::mem::take(&mut mentions.imports);
        if let (Kind::Member(name), _) | (_, Some(name)) = (&kind, &name) {
            mentions.implemented.remove(name);
        }
        let outline = match kind {
            Kind::Macro | Kind::MacroCall | Kind::Module(_) => Outline::default(),
            _ => Outline::of_item(tokens, &self.macro_bodies),
        };
        let id = self.nodes.len();
        self.nodes.push(Node {
            module,
            parent: self.modules[module].node,
            is_public: places(tokens).any(|at| at.is("pub"))
                || matches!(
                    kind,
                    Kind::Macro | Kind::MacroCall | Kind::Other | Kind::Nameless
                ),
            kind,
            mentions,
            outline,
        });
        if let Some(name) = name {
            self.bind(&name, self.binding(id));
        }
        // Treating a block's imports as its module's can only keep too much.
        for (leaf, is_public) in imports {
            self.import(leaf, module, is_public);
        }
        id
    }

    fn bind(&mut self, name: &str, binding: Binding) {
        self.bindings
            .entry(name.to_owned())
            .or_default()
            .push(binding);
    }

    fn import(&mut self, leaf: Leaf, module: ModuleId, is_public: bool) {
        let (name, mut mentions) = (leaf.name.clone(), Mentions::default());
        mentions.import(&leaf);
        let id = self.add(module, Kind::Import(leaf), None, &[]);
        (self.nodes[id].mentions, self.nodes[id].is_public) = (mentions, is_public);
        if let Some(name) = name {
            self.bind(&name, self.binding(id));
        }
    }

    fn module(&mut self, item: &Item<'_>, parent: ModuleId) {
        let content = item.end.content();
        if is_disabled(&content[..first(&content).after_inner_attributes().index]) {
            self.add(parent, Kind::Disabled, None, &[]);
            return;
        }
        let (id, name) = (self.modules.len(), item.name().unwrap_or_default());
        let node = self.add(parent, Kind::Module(id), None, &[]);
        self.nodes[node].is_public = item.keyword.is_public();
        self.bind(&name, self.binding(node));
        let mut krate = self.modules[parent].krate;
        if parent == ROOT && name == BUNDLED {
            self.bundled = Some(id);
        } else if Some(parent) == self.bundled {
            krate = Some(self.crates.len());
            self.crates.push(node);
            self.macro_bodies.clear();
        }
        self.modules.push(Module {
            parent,
            node,
            krate,
            end: ModuleId::MAX,
        });
        self.items(&content, id, item.end.range().start + 1);
        self.modules[id].end = self.modules.len();
    }

    fn extern_block(&mut self, item: &Item<'_>, module: ModuleId) {
        let id = self.add(module, Kind::Nameless, None, item.tokens);
        for name in items::split(&item.end.content())
            .iter()
            .filter_map(Item::name)
        {
            self.bind(&name, self.binding(id));
        }
    }

    /// Methods with a default can be cut one by one; the other members belong to the trait.
    fn trait_(&mut self, item: &Item<'_>, module: ModuleId) {
        let content = item.end.content();
        let all = items::split(&content);
        let is_optional = |member: &Item<'_>| member.keyword.is("fn") && member.has_body();
        let required = all
            .iter()
            .filter(|member| !is_optional(member) && !is_disabled(member.tokens));
        let core = Vec::from_iter(
            item.heading()
                .iter()
                .chain(required.flat_map(|member| member.tokens))
                .cloned(),
        );
        let members = all.iter().filter_map(Item::name).collect();
        let id = self.add(module, Kind::Trait { members }, item.name(), &core);
        self.nodes[id].outline.has_unknown_trait = all.iter().any(Item::is_opaque);
        self.members(id, item, &content, is_optional);
    }

    fn impl_(&mut self, item: &Item<'_>, module: ModuleId) {
        let (header, content) = (Header::after(item.keyword), item.end.content());
        let mut before_bounds = places(item.heading()).take_while(|at| !at.is("where"));
        if before_bounds.any(|at| at.is("for"))
            || items::split(&content).iter().any(Item::is_opaque)
        {
            let id = self.add(module, Kind::TraitImpl, None, item.tokens);
            return self.nodes[id].outline.impls.push(header);
        }
        let id = self.add(module, Kind::InherentImpl(header), None, item.heading());
        self.members(id, item, &content, |_| true);
    }

    fn members(
        &mut self,
        owner: NodeId,
        item: &Item<'_>,
        content: &[TokenTree],
        can_be_cut: impl Fn(&Item<'_>) -> bool,
    ) {
        for (member, range) in with_ranges(content, item.end.range().start + 1) {
            let (kind, tokens) = match member.name() {
                _ if is_disabled(member.tokens) => (Kind::Disabled, &[][..]),
                Some(name) if can_be_cut(&member) => (Kind::Member(name), member.tokens),
                _ => continue,
            };
            let id = self.add(self.nodes[owner].module, kind, None, tokens);
            self.nodes[id].parent = owner;
            self.add_piece(range, id..id + 1, None);
        }
    }

    fn macro_call(&mut self, tokens: &[TokenTree], module: ModuleId) {
        let outline = Outline::of_call(tokens, &self.macro_bodies);
        let kind = if outline.is_unsure {
            Kind::Other
        } else {
            Kind::MacroCall
        };
        let id = self.add(module, kind, None, tokens);
        outline
            .names
            .iter()
            .for_each(|name| self.bind(name, self.binding(id)));
        for name in &outline.macros {
            self.macros.entry(name.clone()).or_default().push(id);
            self.macro_bodies.insert(name.clone(), None);
        }
        self.nodes[id].outline = outline;
    }

    fn macro_definition(
        &mut self,
        item: &Item<'_>,
        name: String,
        rules: &[TokenTree],
        module: ModuleId,
    ) {
        let body: Vec<TokenTree> = transcribers(rules).collect();
        let id = self.add(module, Kind::Macro, Some(name.clone()), &body);
        if item.keyword.has_attribute("macro_export") {
            self.bind(
                &name,
                Binding {
                    module: ROOT,
                    ..self.binding(id)
                },
            );
        }
        self.macros.entry(name.clone()).or_default().push(id);
        if let Some(known) = self.macro_bodies.entry(name).or_insert(Some(Vec::new())) {
            known.extend(body);
        }
    }
}

/// Each item, and its text with the comments above it.
fn with_ranges(
    tokens: &[TokenTree],
    start: usize,
) -> impl Iterator<Item = (Item<'_>, Range<usize>)> {
    let last_attribute = first(tokens).after_inner_attributes().previous();
    let mut start = last_attribute
        .token()
        .map_or(start, |_| last_attribute.range().end);
    items::split(tokens).into_iter().map(move |item| {
        let end = item.end.range().end;
        (item, std::mem::replace(&mut start, end)..end)
    })
}

fn kind_of(item: &Item<'_>) -> Kind {
    match item.keyword.name().as_deref() {
        Some("const") if item.keyword.next().is("_") => Kind::Nameless,
        Some("const" | "static" | "fn") => Kind::Value,
        Some("struct" | "enum" | "union") => Kind::Type,
        Some("type") => Kind::Alias(Header::after(item.keyword.next())),
        _ => Kind::Other,
    }
}
