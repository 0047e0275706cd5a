//! Decides whether a node has to stay although no path names it. The rules are those of `mod.rs`.

use std::collections::HashSet;

use super::header::Header;
use super::mentions::{Path, Usage};
use super::reached::Reached;
use super::resolve::Resolver;
use super::tree::{Kind, Layer, ModuleId, NodeId, Tree};
use super::unnamed::Unnamed;

/// Beyond this many aliases in a row, a type counts as live. That also ends a circle of them.
const LONGEST_ALIAS_CHAIN: u8 = 4;
/// A macro that writes one of these attributes affects the whole program.
const GLOBAL_ATTRIBUTES: [&str; 3] = ["macro_export", "global_allocator", "no_mangle"];

pub struct Needs<'a> {
    pub tree: &'a Tree,
    pub resolver: &'a Resolver<'a>,
    pub unnamed: &'a Unnamed<'a>,
    pub reached: &'a Reached<'a>,
}

impl Needs<'_> {
    pub fn node(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        // Rules 1 and 8.
        if self.stays_as_written(id) || node.outline.acts_by_itself {
            return true;
        }
        if let Layer::Crate(position) = self.tree.layer_of(id) {
            if !self.reached.live[self.tree.crates[position]] {
                return false;
            }
        }
        if node.kind.is_glob() {
            return self.glob(id);
        }
        // Rules 3 and 8.
        if self.reached.named_in_parts.contains(&id) || node.outline.has_unknown_attribute {
            return true;
        }
        let is_needed_for_its_kind = match &node.kind {
            // Rule 7.
            Kind::Other | Kind::Nameless => {
                self.reached.live[node.parent] || self.may_act_from_afar(id)
            }
            Kind::Member(name) => self.member(name, id),
            _ => false,
        };
        let mut impls = node.outline.impls.iter();
        is_needed_for_its_kind || impls.any(|header| self.impl_applies(header, id))
    }

    /// Rule 1.
    fn stays_as_written(&self, id: NodeId) -> bool {
        let Some(file) = self.tree.file_of(id) else {
            return self.tree.is_in_main_file(id);
        };
        let node = &self.tree.nodes[id];
        // Keeping these would keep the files that they lead to.
        let is_public_import = node.kind.is_import() && node.is_public;
        let leads_to_files = self.tree.is_file(id) || is_public_import;
        self.reached.used_files.contains(&file) && !leads_to_files
    }

    /// Rule 2.
    fn glob(&self, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        let globs = &self.reached.globs;
        globs.looked_into.contains(node.module)
            && (node.is_public || globs.around_lookers.contains(node.module))
            && !self.resolver.brought_by(id).is_disjoint(&globs.found_in)
    }

    /// Rule 4.
    fn member(&self, name: &str, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        let layer = self.tree.layer_of(id);
        let members = &self.reached.members;
        match &self.tree.nodes[node.parent].kind {
            Kind::InherentImpl(header) => {
                members.needs_inherent(name, layer) && self.all_live(header, node.module, 0)
            }
            _ => self.reached.live[node.parent] && members.needs_default(name, node.parent, layer),
        }
    }

    /// Rule 7: whether the macros that a node calls may write a live impl, or something global.
    fn may_act_from_afar(&self, id: NodeId) -> bool {
        let macros = self.macros_called_by(id);
        if macros.is_empty() {
            return false;
        }
        let module = self.tree.nodes[id].module;
        // An impl needs a type or a trait of its own crate.
        let is_own_and_live = |named: NodeId| {
            self.tree.layer_of(named) == self.tree.layer_of(id) && self.type_is_live(named, 0)
        };
        let code = macros.into_iter().chain([id]);
        let mut paths = code.flat_map(|node| &self.tree.nodes[node].mentions.paths);
        paths.any(|(path, _)| {
            GLOBAL_ATTRIBUTES.contains(&path[0].as_str())
                || self
                    .bundled_types(path, module)
                    .into_iter()
                    .any(is_own_and_live)
        })
    }

    /// The macros that a node calls, directly or through each other.
    fn macros_called_by(&self, id: NodeId) -> HashSet<NodeId> {
        let module = self.tree.nodes[id].module;
        let mut called: HashSet<NodeId> = HashSet::new();
        let mut to_read = vec![id];
        while let Some(node) = to_read.pop() {
            for (path, usage) in &self.tree.nodes[node].mentions.paths {
                if *usage != Usage::MacroCall {
                    continue;
                }
                let mut macros = self
                    .resolver
                    .walk(module, path, |kind| kind.suits(*usage))
                    .targets;
                macros.extend(self.tree.macros_called(&path[0], module));
                for found in macros {
                    if called.insert(found) {
                        to_read.push(found);
                    }
                }
            }
        }
        called
    }

    /// Rule 6.
    fn impl_applies(&self, header: &Header, id: NodeId) -> bool {
        let module = self.tree.nodes[id].module;
        let is_bundled = |path: &Path| !self.bundled_types(path, module).is_empty();
        if header.paths.iter().any(is_bundled) {
            return self.all_live(header, module, 0);
        }
        if header.has_holes {
            return self.impl_with_holes_applies(header, id);
        }
        // We have found none of its types. Inside a block, they are probably that block's own.
        !header.is_in_a_block
    }

    /// An impl needs a type or a trait of its own crate, so the macro's arguments must name one.
    fn impl_with_holes_applies(&self, header: &Header, id: NodeId) -> bool {
        let node = &self.tree.nodes[id];
        let mut named: Vec<NodeId> = Vec::new();
        for (path, _) in &node.mentions.paths {
            named.extend(self.bundled_types(path, node.module));
        }
        if named.iter().any(|&named| self.type_is_live(named, 0)) {
            return true;
        }
        if header.is_in_a_block {
            return false;
        }
        // The type may be one that code which we do not understand has defined.
        let mut unknown = self
            .resolver
            .visible(&self.unnamed.any_name, node.module, node.module);
        let is_live_and_opaque =
            |id: NodeId| self.reached.live[id] && matches!(self.tree.nodes[id].kind, Kind::Other);
        named.is_empty() || unknown.any(|binding| is_live_and_opaque(binding.node))
    }

    /// Whether each path of the header that names something bundled names something live.
    fn all_live(&self, header: &Header, module: ModuleId, aliases_followed: u8) -> bool {
        header.paths.iter().all(|path| {
            let types = self.bundled_types(path, module);
            types.is_empty()
                || types
                    .iter()
                    .any(|&id| self.type_is_live(id, aliases_followed))
        })
    }

    /// An alias need not be named for its type to be in use.
    fn type_is_live(&self, id: NodeId, aliases_followed: u8) -> bool {
        let node = &self.tree.nodes[id];
        if self.reached.live[id] || node.outline.has_alias {
            return true;
        }
        let Kind::Alias(aliased) = &node.kind else {
            return false;
        };
        aliases_followed == LONGEST_ALIAS_CHAIN
            || self.all_live(aliased, node.module, aliases_followed + 1)
    }

    fn bundled_types(&self, path: &Path, module: ModuleId) -> Vec<NodeId> {
        let may_be_type = |kind: &Kind| {
            matches!(
                kind,
                Kind::Type | Kind::Alias(_) | Kind::Trait { .. } | Kind::MacroCall | Kind::Other
            )
        };
        Vec::from_iter(self.resolver.walk(module, path, may_be_type).targets)
    }
}
