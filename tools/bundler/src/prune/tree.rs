//! The bundle as modules of nodes, a node being the smallest thing that can be cut.

use std::collections::HashMap;
use std::ops::Range;

use super::header::Header;
use super::mentions::{Mentions, Usage};
use super::outline::Outline;
use crate::imports::Leaf;

pub type NodeId = usize;
/// Modules are numbered in the order of the text.
pub type ModuleId = usize;
pub const ROOT: ModuleId = 0;

/// The solution or one of the crates. Code can only use the layers below its own, and those
/// compare as greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Solution,
    /// The value is the crate's position in the bundle.
    Crate(usize),
}

pub struct Module {
    pub parent: ModuleId,
    pub node: NodeId,
    pub layer: Layer,
    /// For a module in a `mod` file of the solution: the module that the whole file is.
    pub file: Option<ModuleId>,
    /// The first module that is not inside this one.
    pub end: ModuleId,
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
    /// A function, a constant or a static.
    Value,
    Type,
    Alias(Header),
    Trait {
        members: Vec<String>,
    },
    Macro,
    /// A call whose outline says all that it defines.
    MacroCall,
    Import(Leaf),
    /// An impl that is kept or cut as a whole, by its outline.
    TraitImpl,
    InherentImpl(Header),
    /// A member of an inherent impl, or a trait's method with a default.
    Member(String),
    /// Code that is not understood. It may define any name, and stays as long as its module does.
    Other,
    /// An `extern` block or a `const _`, which stays as long as its module does.
    Nameless,
    /// An item that a `cfg` removes.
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

    pub fn is_import(&self) -> bool {
        matches!(self, Kind::Import(_))
    }

    pub fn is_glob(&self) -> bool {
        matches!(self, Kind::Import(leaf) if leaf.is_glob())
    }

    pub fn is_trait(&self) -> bool {
        matches!(self, Kind::Trait { .. })
    }
}

/// What a name stands for in a module.
#[derive(Clone, Copy)]
pub struct Binding {
    pub module: ModuleId,
    pub node: NodeId,
    pub is_public: bool,
}

/// A stretch of text that is cut unless one of its nodes is live.
pub struct Piece {
    pub range: Range<usize>,
    pub nodes: Range<NodeId>,
    /// A `use` has a node for each leaf, and may lose only some. This is where its keyword stands.
    pub import_keyword: Option<usize>,
}

#[derive(Default)]
pub struct Tree {
    pub modules: Vec<Module>,
    pub nodes: Vec<Node>,
    pub pieces: Vec<Piece>,
    pub bindings: HashMap<String, Vec<Binding>>,
    /// The node of each crate's module, in the order of the bundle.
    pub crates: Vec<NodeId>,
    /// A `macro_rules!` is in scope by its place in the text, and not by its module.
    pub macros: HashMap<String, Vec<NodeId>>,
    /// The module that holds the crates.
    pub wrapper: Option<ModuleId>,
}

impl Tree {
    pub fn layer_of(&self, node: NodeId) -> Layer {
        self.modules[self.nodes[node].module].layer
    }

    /// For a node in a `mod` file of the solution: the module that the file is.
    pub fn file_of(&self, node: NodeId) -> Option<ModuleId> {
        self.modules[self.nodes[node].module].file
    }

    /// Whether the node is the module that holds the crates, or one of those crates.
    pub fn is_wrapping(&self, node: NodeId) -> bool {
        let Some(wrapper) = self.wrapper else {
            return false;
        };
        node == self.modules[wrapper].node || self.nodes[node].module == wrapper
    }

    /// Whether the node stands in the solution's first file, and is not the module of another.
    pub fn is_in_main_file(&self, node: NodeId) -> bool {
        self.layer_of(node) == Layer::Solution
            && self.file_of(node).is_none()
            && !self.is_file(node)
            && !self.is_wrapping(node)
    }

    /// Whether the node is a module of the solution that has a file of its own.
    pub fn is_file(&self, node: NodeId) -> bool {
        self.as_module(node)
            .is_some_and(|module| self.modules[module].file == Some(module))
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
        Binding {
            module: self.nodes[node].module,
            node,
            is_public: self.nodes[node].is_public,
        }
    }

    pub fn bindings_of(&self, name: &str) -> &[Binding] {
        self.bindings.get(name).map_or(&[], Vec::as_slice)
    }

    /// The macros that `name!` may call without an import.
    pub fn macros_called(&self, name: &str, from: ModuleId) -> impl Iterator<Item = NodeId> + '_ {
        let layer = self.modules[from].layer;
        let macros = self.macros.get(name).into_iter().flatten().copied();
        macros.filter(move |&id| self.layer_of(id) == layer)
    }
}
