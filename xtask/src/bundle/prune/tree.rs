//! The bundle as modules of nodes, a node being the smallest thing that can be cut.

use std::collections::BTreeMap;
use std::ops::Range;

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemImpl, ItemMacro, ItemMod, ItemTrait, ItemUse, TraitItem};

use super::mentions::{imported_path, Mentions};
use super::outline::{transcribers, Header, MacroBodies, Outline};
use crate::bundle::cfg::{self, Features};
use crate::bundle::paths::BUNDLED;
use crate::bundle::syntax::{first, inside, leaves, places, At, Leaf};

pub type NodeId = usize;
pub type ModuleId = usize;
pub const ROOT: ModuleId = 0;

#[derive(Default)]
pub struct Module {
    pub parent: ModuleId,
    pub node: Option<NodeId>,
    /// The inlined crate that it belongs to, counted from the top; `None` in the solution.
    pub krate: Option<usize>,
    pub names: BTreeMap<String, Vec<NodeId>>,
    pub globs: Vec<NodeId>,
}

pub struct Node {
    pub module: ModuleId,
    pub parent: Option<NodeId>,
    pub kind: Kind,
    pub mentions: Mentions,
}

pub enum Kind {
    Module(ModuleId),
    Value,
    Type,
    Alias,
    Trait {
        members: Vec<String>,
    },
    Macro,
    MacroCall(Outline),
    Import(Leaf),
    TraitImpl(Header),
    InherentImpl(Header),
    Member(String),
    /// Stays as long as its crate does.
    Other,
    /// Removed by a `cfg`.
    Disabled,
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
    /// `macro_rules!` are in scope by their place in the text, not by module.
    pub macros: BTreeMap<String, Vec<NodeId>>,
    pub crates: Vec<NodeId>,
    macro_bodies: MacroBodies,
    bundled: Option<ModuleId>,
}

impl Tree {
    pub fn of(file: &syn::File) -> Tree {
        let mut tree = Tree::default();
        tree.modules.push(Module::default());
        tree.modules[ROOT].node = Some(tree.add(ROOT, Kind::Module(ROOT), None, &[]));
        tree.items(&file.items, ROOT, 0);
        tree
    }

    pub fn is_solution(&self, node: NodeId) -> bool {
        let module = self.nodes[node].module;
        let wrapper = self.bundled.and_then(|bundled| self.modules[bundled].node);
        self.modules[module].krate.is_none()
            && Some(module) != self.bundled
            && Some(node) != wrapper
    }

    fn items(&mut self, items: &[Item], module: ModuleId, mut start: usize) {
        for item in items {
            let tokens = tokens_of(item);
            let range = start..end_of(&tokens);
            start = range.end;
            let first_node = self.nodes.len();
            let (mut count, mut import_keyword) = (1, None);
            match item {
                _ if is_disabled(&tokens) => drop(self.add(module, Kind::Disabled, None, &[])),
                Item::Mod(item) => self.module(item, module),
                Item::Trait(item) => self.trait_(item, module),
                Item::Impl(item) => self.impl_(item, module, &tokens),
                Item::Macro(item) => self.macro_(item, module, &tokens),
                Item::Use(item) => {
                    count = self.use_(item, module);
                    import_keyword = Some(item.use_token.span.byte_range().start);
                }
                _ => {
                    let (kind, name) = describe(item);
                    self.add(module, kind, name, &tokens);
                }
            }
            if count > 0 && !self.is_solution(first_node) {
                let nodes = first_node..first_node + count;
                self.pieces.push(Piece {
                    range,
                    nodes,
                    import_keyword,
                });
            }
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
        let (id, parent) = (self.nodes.len(), self.modules[module].node);
        self.nodes.push(Node {
            module,
            parent,
            kind,
            mentions,
        });
        if let Some(name) = name {
            self.bind(module, &name, id);
        }
        // Treating a block's imports as its module's can only keep too much.
        for leaf in imports {
            self.import(leaf, module);
        }
        id
    }

    fn bind(&mut self, module: ModuleId, name: &str, node: NodeId) {
        let name = name.trim_start_matches("r#").to_owned();
        self.modules[module]
            .names
            .entry(name)
            .or_default()
            .push(node);
    }

    fn import(&mut self, leaf: Leaf, module: ModuleId) {
        let (name, path) = (leaf.name.clone(), imported_path(&leaf));
        let id = self.add(module, Kind::Import(leaf), name.clone(), &[]);
        self.nodes[id].mentions.paths.insert(path);
        if name.is_none() {
            self.modules[module].globs.push(id);
        }
    }

    fn use_(&mut self, item: &ItemUse, module: ModuleId) -> usize {
        let leaves = leaves(item);
        let count = leaves.len();
        leaves
            .into_iter()
            .for_each(|leaf| self.import(leaf, module));
        count
    }

    fn module(&mut self, item: &ItemMod, parent: ModuleId) {
        let id = self.modules.len();
        let node = self.add(parent, Kind::Module(id), Some(item.ident.to_string()), &[]);
        let mut krate = self.modules[parent].krate;
        if parent == ROOT && item.ident == BUNDLED {
            self.bundled = Some(id);
        } else if Some(parent) == self.bundled {
            krate = Some(self.crates.len());
            self.crates.push(node);
        }
        let node = Some(node);
        self.modules.push(Module {
            parent,
            node,
            krate,
            ..Module::default()
        });
        if let Some((braces, items)) = &item.content {
            let inner_attributes = item
                .attrs
                .iter()
                .map(|attribute| attribute.span().byte_range().end);
            let start = inner_attributes.fold(braces.span.open().byte_range().end, usize::max);
            self.items(items, id, start);
        }
    }

    /// Members with a default can be cut one by one; the others belong to the trait.
    fn trait_(&mut self, item: &ItemTrait, module: ModuleId) {
        let describe = |member: &TraitItem| match member {
            TraitItem::Fn(f) => Some((f.sig.ident.to_string(), f.default.is_some())),
            TraitItem::Const(c) => Some((c.ident.to_string(), false)),
            TraitItem::Type(t) => Some((t.ident.to_string(), false)),
            _ => None,
        };
        let optional =
            |member: &TraitItem| Some(describe(member).filter(|described| described.1)?.0);
        let mut core = item.clone();
        core.items.retain(|member| optional(member).is_none());
        let members = item
            .items
            .iter()
            .filter_map(describe)
            .map(|(name, _)| name)
            .collect();
        let name = Some(item.ident.to_string());
        let id = self.add(module, Kind::Trait { members }, name, &tokens_of(&core));
        let members = item
            .items
            .iter()
            .map(|member| (optional(member), tokens_of(member)));
        self.members(id, item.brace_token, members);
    }

    fn impl_(&mut self, item: &ItemImpl, module: ModuleId, tokens: &[TokenTree]) {
        let keyword = places(tokens).find(|at| at.is("impl"));
        let header = Header::starting_at(keyword.unwrap_or(first(tokens)));
        let name = |member: &ImplItem| match member {
            ImplItem::Fn(f) => Some(f.sig.ident.to_string()),
            ImplItem::Const(c) => Some(c.ident.to_string()),
            _ => None,
        };
        if item.trait_.is_some() || item.items.iter().any(|member| name(member).is_none()) {
            self.add(module, Kind::TraitImpl(header), None, tokens);
            return;
        }
        let id = self.add(
            module,
            Kind::InherentImpl(header),
            None,
            &tokens[..tokens.len() - 1],
        );
        let members = item
            .items
            .iter()
            .map(|member| (name(member), tokens_of(member)));
        self.members(id, item.brace_token, members);
    }

    fn members(
        &mut self,
        owner: NodeId,
        braces: syn::token::Brace,
        members: impl Iterator<Item = (Option<String>, Vec<TokenTree>)>,
    ) {
        let mut start = braces.span.open().byte_range().end;
        for (name, tokens) in members {
            let range = start..end_of(&tokens);
            start = range.end;
            let kind = match name {
                _ if is_disabled(&tokens) => Kind::Disabled,
                Some(name) => Kind::Member(name.trim_start_matches("r#").to_owned()),
                None => continue,
            };
            let id = self.add(self.nodes[owner].module, kind, None, &tokens);
            self.nodes[id].parent = Some(owner);
            if !self.is_solution(id) {
                let (nodes, import_keyword) = (id..id + 1, None);
                self.pieces.push(Piece {
                    range,
                    nodes,
                    import_keyword,
                });
            }
        }
    }

    fn macro_(&mut self, item: &ItemMacro, module: ModuleId, tokens: &[TokenTree]) {
        let Some(name) = item.ident.as_ref().map(ToString::to_string) else {
            let outline = Outline::of_call(tokens, &self.macro_bodies);
            let names = outline.names.clone();
            let id = self.add(module, Kind::MacroCall(outline), None, tokens);
            return names.iter().for_each(|name| self.bind(module, name, id));
        };
        let body: Vec<TokenTree> = transcribers(&tokens_of(&item.mac.tokens)).collect();
        let id = self.add(module, Kind::Macro, None, &body);
        if item
            .attrs
            .iter()
            .any(|attribute| attribute.path().is_ident("macro_export"))
        {
            self.bind(ROOT, &name, id);
        }
        self.bind(module, &name, id);
        self.macros.entry(name.clone()).or_default().push(id);
        self.macro_bodies.entry(name).or_default().extend(body);
    }
}

fn describe(item: &Item) -> (Kind, Option<String>) {
    let (kind, name) = match item {
        Item::Const(item) if item.ident != "_" => (Kind::Value, &item.ident),
        Item::Static(item) => (Kind::Value, &item.ident),
        Item::Fn(item) => (Kind::Value, &item.sig.ident),
        Item::Struct(item) => (Kind::Type, &item.ident),
        Item::Enum(item) => (Kind::Type, &item.ident),
        Item::Union(item) => (Kind::Type, &item.ident),
        Item::Type(item) => (Kind::Alias, &item.ident),
        _ => return (Kind::Other, None),
    };
    (kind, Some(name.to_string()))
}

fn tokens_of(syntax: &impl ToTokens) -> Vec<TokenTree> {
    syntax.to_token_stream().into_iter().collect()
}

fn end_of(tokens: &[TokenTree]) -> usize {
    tokens.last().map_or(0, |last| last.span().byte_range().end)
}

/// Features are settled by now: those still named are off.
fn is_disabled(item: &[TokenTree]) -> bool {
    let brackets = places(item).filter_map(At::attribute).filter_map(At::group);
    cfg::removes_item(&Vec::from_iter(brackets.map(inside)), &Features::new())
}
