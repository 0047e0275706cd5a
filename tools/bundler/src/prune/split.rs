//! Builds the [`Tree`] of a bundle's text.

use std::mem;
use std::ops::Range;

use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};

use super::header::Header;
use super::mentions::{Mentions, Usage};
use super::outline::{transcribers, MacroBodies, Outline};
use super::tree::{Binding, Kind, Layer, Module, ModuleId, Node, NodeId, Piece, Tree, ROOT};
use crate::imports::{self, Leaf};
use crate::items::{self, is_disabled, Item};
use crate::paths::BUNDLED;
use crate::syntax::{end_of_inner_attributes, first, places, At};
use crate::text::Text;

pub fn into_tree(text: &Text) -> Result<Tree> {
    let mut splitter = Splitter {
        text,
        tree: Tree::default(),
        macro_bodies: MacroBodies::new(),
    };
    splitter.tree.modules.push(Module {
        parent: ROOT,
        node: 0,
        layer: Layer::Solution,
        file: None,
        end: ModuleId::MAX,
    });
    let root = splitter.add(ROOT, Kind::Module(ROOT), &[]);
    // No code names `main`, and a glob may bring it in from another file.
    let main = (vec!["main".to_owned()], Usage::Code);
    splitter.tree.nodes[root].mentions.paths.insert(main);
    splitter.items(&text.tokens()?, ROOT, 0);
    Ok(splitter.tree)
}

struct Splitter<'a> {
    text: &'a Text,
    tree: Tree,
    /// The macros of the crate that is being read.
    macro_bodies: MacroBodies,
}

impl Splitter<'_> {
    /// `start` is where the text of `tokens` begins.
    fn items(&mut self, tokens: &[TokenTree], module: ModuleId, start: usize) {
        let Module { layer, file, .. } = self.tree.modules[module];
        for (index, (item, mut range)) in with_ranges(tokens, start).into_iter().enumerate() {
            // The comments at the head of a crate's module are about all of it, and those in the
            // solution's first file are never cut.
            let keeps_comments = match layer {
                Layer::Crate(_) => index == 0,
                Layer::Solution => file.is_none() && Some(module) != self.tree.wrapper,
            };
            if keeps_comments {
                range.start = first(item.tokens).range().start;
            }
            match imports::at(item.keyword) {
                Some(import) if !is_disabled(item.tokens) => {
                    self.import_item(import.leaves, item.keyword, module, range);
                }
                _ => {
                    let node = self.item(&item, module);
                    self.add_piece(range, node..node + 1, None);
                }
            }
        }
    }

    fn item(&mut self, item: &Item<'_>, module: ModuleId) -> NodeId {
        let keyword = item.keyword;
        if is_disabled(item.tokens) {
            self.add(module, Kind::Disabled, &[])
        } else if keyword.is("mod") {
            self.module(item, module)
        } else if keyword.is("trait") {
            self.trait_(item, module)
        } else if keyword.is("impl") {
            self.impl_(item, module)
        } else if let Some(name) = keyword.macro_defined() {
            self.macro_definition(keyword, name, module)
        } else if item.is_macro_call() {
            self.macro_call(item.tokens, module)
        } else if keyword.is_group(Delimiter::Brace) {
            self.extern_block(item, module)
        } else {
            let node = self.add(module, kind_of(item), item.tokens);
            self.name(node, item.name());
            node
        }
    }

    fn add_piece(
        &mut self,
        range: Range<usize>,
        nodes: Range<NodeId>,
        import_keyword: Option<usize>,
    ) {
        if !nodes.is_empty() {
            self.tree.pieces.push(Piece {
                range,
                nodes,
                import_keyword,
            });
        }
    }

    /// `tokens` are the code that is live if the node is.
    fn add(&mut self, module: ModuleId, kind: Kind, tokens: &[TokenTree]) -> NodeId {
        let mut mentions = Mentions::of(tokens);
        let imports_in_blocks = mem::take(&mut mentions.imports);
        let outline = match kind {
            Kind::Macro | Kind::MacroCall | Kind::Module(_) => Outline::default(),
            _ => Outline::of_item(tokens, &self.macro_bodies),
        };
        let has_unknown_visibility = matches!(
            kind,
            Kind::Macro | Kind::MacroCall | Kind::Other | Kind::Nameless
        );
        let id = self.tree.nodes.len();
        self.tree.nodes.push(Node {
            module,
            parent: self.tree.modules[module].node,
            kind,
            is_public: has_unknown_visibility || places(tokens).any(|at| at.is("pub")),
            mentions,
            outline,
        });
        // Treating a block's imports as its module's can only keep too much.
        for import in imports_in_blocks {
            self.import(import.leaf, module, import.is_public);
        }
        id
    }

    /// Lets a path find the node by its own name.
    fn name(&mut self, node: NodeId, name: Option<String>) {
        if let Some(name) = name {
            // Defining a function does not implement a trait's method of that name.
            self.tree.nodes[node].mentions.implemented.remove(&name);
            self.bind(&name, node);
        }
    }

    fn bind(&mut self, name: &str, node: NodeId) {
        self.add_binding(name, self.tree.binding(node));
    }

    fn add_binding(&mut self, name: &str, binding: Binding) {
        let bindings = self.tree.bindings.entry(name.to_owned()).or_default();
        bindings.push(binding);
    }

    fn import_item(
        &mut self,
        leaves: Vec<Leaf>,
        keyword: At<'_>,
        module: ModuleId,
        range: Range<usize>,
    ) {
        let first_node = self.tree.nodes.len();
        for leaf in leaves {
            self.import(leaf, module, keyword.is_public());
        }
        let nodes = first_node..self.tree.nodes.len();
        self.add_piece(range, nodes, Some(keyword.range().start));
    }

    fn import(&mut self, leaf: Leaf, module: ModuleId, is_public: bool) {
        let name = leaf.name.clone();
        let mut mentions = Mentions::default();
        mentions.note_import(&leaf);
        let id = self.add(module, Kind::Import(leaf), &[]);
        self.tree.nodes[id].mentions = mentions;
        self.tree.nodes[id].is_public = is_public;
        self.name(id, name);
    }

    fn module(&mut self, item: &Item<'_>, parent: ModuleId) -> NodeId {
        let content = item.end.content();
        let inner_attributes = &content[..first(&content).after_inner_attributes().index];
        if is_disabled(inner_attributes) {
            return self.add(parent, Kind::Disabled, &[]);
        }
        let id = self.tree.modules.len();
        let name = item.name().unwrap_or_default();
        let node = self.add(parent, Kind::Module(id), &[]);
        self.tree.nodes[node].is_public = item.keyword.is_public();
        self.bind(&name, node);

        let Module {
            mut layer,
            mut file,
            ..
        } = self.tree.modules[parent];
        if parent == ROOT && name == BUNDLED {
            self.tree.wrapper = Some(id);
        } else if Some(parent) == self.tree.wrapper {
            layer = Layer::Crate(self.tree.crates.len());
            self.tree.crates.push(node);
            self.macro_bodies.clear();
        } else if layer == Layer::Solution && self.text.holds_other_file(item.end.range()) {
            file = Some(id);
        }
        self.tree.modules.push(Module {
            parent,
            node,
            layer,
            file,
            end: ModuleId::MAX,
        });
        self.items(&content, id, item.end.range().start + 1);
        self.tree.modules[id].end = self.tree.modules.len();

        // A file that is named, and of which nothing is used, loses its comments too. A `cfg`
        // inside the file has to stay, though.
        let has_condition = places(inner_attributes).any(|at| first(&at.content()).is("cfg"));
        if file == Some(id) && !has_condition {
            self.add_piece(
                item.end.inner_range(),
                node + 1..self.tree.nodes.len(),
                None,
            );
        }
        node
    }

    fn extern_block(&mut self, item: &Item<'_>, module: ModuleId) -> NodeId {
        let id = self.add(module, Kind::Nameless, item.tokens);
        let content = item.end.content();
        for name in items::split(&content).iter().filter_map(Item::name) {
            self.bind(&name, id);
        }
        id
    }

    /// Methods with a default can be cut one by one. The other members belong to the trait.
    fn trait_(&mut self, item: &Item<'_>, module: ModuleId) -> NodeId {
        let content = item.end.content();
        let all = items::split(&content);
        let is_optional = |member: &Item<'_>| member.keyword.is("fn") && member.has_body();
        let mut required = item.heading().to_vec();
        for member in &all {
            if !is_optional(member) && !is_disabled(member.tokens) {
                required.extend_from_slice(member.tokens);
            }
        }
        let members = all.iter().filter_map(Item::name).collect();
        let id = self.add(module, Kind::Trait { members }, &required);
        self.name(id, item.name());
        self.tree.nodes[id].outline.has_unknown_trait = all.iter().any(Item::is_opaque);
        self.members(id, item, &content, is_optional);
        id
    }

    fn impl_(&mut self, item: &Item<'_>, module: ModuleId) -> NodeId {
        let header = Header::after(item.keyword);
        let content = item.end.content();
        let mut before_bounds = places(item.heading()).take_while(|at| !at.is("where"));
        let is_of_trait = before_bounds.any(|at| at.is("for"));
        if is_of_trait || items::split(&content).iter().any(Item::is_opaque) {
            let id = self.add(module, Kind::TraitImpl, item.tokens);
            self.tree.nodes[id].outline.impls.push(header);
            return id;
        }
        let id = self.add(module, Kind::InherentImpl(header), item.heading());
        self.members(id, item, &content, |_| true);
        id
    }

    fn members(
        &mut self,
        owner: NodeId,
        item: &Item<'_>,
        content: &[TokenTree],
        can_be_cut: impl Fn(&Item<'_>) -> bool,
    ) {
        let module = self.tree.nodes[owner].module;
        for (member, range) in with_ranges(content, item.end.range().start + 1) {
            let id = match member.name() {
                _ if is_disabled(member.tokens) => self.add(module, Kind::Disabled, &[]),
                Some(name) if can_be_cut(&member) => {
                    let id = self.add(module, Kind::Member(name.clone()), member.tokens);
                    self.tree.nodes[id].mentions.implemented.remove(&name);
                    id
                }
                _ => continue,
            };
            self.tree.nodes[id].parent = owner;
            self.add_piece(range, id..id + 1, None);
        }
    }

    fn macro_call(&mut self, tokens: &[TokenTree], module: ModuleId) -> NodeId {
        let outline = Outline::of_call(tokens, &self.macro_bodies);
        let kind = if outline.is_unsure {
            Kind::Other
        } else {
            Kind::MacroCall
        };
        let id = self.add(module, kind, tokens);
        for name in &outline.names {
            self.bind(name, id);
        }
        for name in &outline.macros {
            self.tree.macros.entry(name.clone()).or_default().push(id);
            self.macro_bodies.insert(name.clone(), None);
        }
        self.tree.nodes[id].outline = outline;
        id
    }

    fn macro_definition(&mut self, keyword: At<'_>, name: At<'_>, module: ModuleId) -> NodeId {
        let body: Vec<TokenTree> = transcribers(&name.next().content()).collect();
        let name = name.name().unwrap_or_default();
        let id = self.add(module, Kind::Macro, &body);
        self.name(id, Some(name.clone()));
        if keyword.has_attribute("macro_export") {
            let at_root = Binding {
                module: ROOT,
                ..self.tree.binding(id)
            };
            self.add_binding(&name, at_root);
        }
        self.tree.macros.entry(name.clone()).or_default().push(id);
        if let Some(known) = self.macro_bodies.entry(name).or_insert(Some(Vec::new())) {
            known.extend(body);
        }
        id
    }
}

/// Each item, and the range of its text with the comments above it.
fn with_ranges(tokens: &[TokenTree], start: usize) -> Vec<(Item<'_>, Range<usize>)> {
    let mut start = end_of_inner_attributes(tokens).unwrap_or(start);
    let mut found: Vec<(Item<'_>, Range<usize>)> = Vec::new();
    for item in items::split(tokens) {
        let end = item.end.range().end;
        found.push((item, start..end));
        start = end;
    }
    found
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
