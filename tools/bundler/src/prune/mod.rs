//! Cuts the inlined code that the solution cannot reach.
//!
//! rustc notices a missing item only if nothing else answers to its name, so compiling proves
//! little. Code therefore stays unless these rules show it to be dead. "Live" means it stays.
//!
//! 1. The whole solution is live.
//! 2. Whatever a path in live code may name is live, with the modules, imports and globs on the
//!    way. Shadowing is ignored: both candidates stay. Format strings name things too.
//! 3. A macro's body is read in every module that calls it. Where a macro builds a path from
//!    parts, everything that the path could name is live.
//! 4. Only the compiler knows types, so methods are matched by name. A method is live if its type
//!    is, and its name is used in its crate or one above. For a trait's method, that crate or one
//!    below it must also know the trait. Any argument of a macro may be a method, and
//!    `Trait::name` is no inherent one.
//! 5. A trait is live if it is named, or in scope where one of its methods is called. What may be
//!    a trait with unknown methods (an import from std, one that a macro made) needs only to be
//!    in scope of live code.
//! 6. An `impl` is live if all the bundled types and traits in its header are, wherever it
//!    stands: also inside a function or a macro call. This is what keeps `Drop`.
//! 7. A macro call among items is judged by what it defines. If that is not understood, it stays
//!    with its module, as an `extern` block and a `const _` do, or if it may hold a live `impl`.
//! 8. An item with an attribute that acts by itself, such as `#[global_allocator]`, stays. One
//!    with an attribute that we do not know stays if its crate does.
//!
//! ```text
//! // The solution: `fn main() { boj::Timer::start(); }`
//! pub struct Timer;                       pub struct Timer;
//! impl Timer {                            impl Timer {
//!     pub fn start() -> Timer { … }           pub fn start() -> Timer { … }
//!     pub fn lap(&self) { … }       →     }
//! }                                       impl Drop for Timer { … }
//! impl Drop for Timer { … }
//! pub fn gcd(a: u64, b: u64) { … }
//! ```
//!
//! `tree` splits the bundle into nodes, `mentions` and `outline` read a node's tokens, `resolve`
//! follows paths, `unnamed` lists what needs no path, and `reach` applies the rules to a fixed point.

mod mentions;
mod outline;
mod reach;
mod resolve;
mod tree;
mod unnamed;

use std::collections::BTreeSet;

use anyhow::Result;

use super::text::{Edit, Text};
use tree::{Kind, Piece, Tree};

pub struct Pruned {
    pub text: Text,
    pub findings: Findings,
}

/// About the code that is left. Crates are counted from the top, and `None` is the solution.
#[derive(Default)]
pub struct Findings {
    pub kept_crates: Vec<usize>,
    pub crates_of_called_macros: BTreeSet<usize>,
    /// A call such as `include!`: its crate, its name, and its line in the unpruned text.
    pub outside_content: Option<(Option<usize>, String, usize)>,
    /// Where a crate's name was taken for the crate, although a glob brings in the same name.
    pub hidden_crates: BTreeSet<(Option<usize>, String)>,
}

pub fn prune(whole: &Text) -> Result<Pruned> {
    let mut tree = Tree::of(&whole.tokens()?);
    let (live, mut findings) = reach::live_nodes(&tree);
    findings.kept_crates =
        Vec::from_iter((0..tree.crates.len()).filter(|&krate| live[tree.crates[krate]]));

    // Outer pieces first, so that those inside a cut one are passed over.
    tree.pieces.sort_by_key(|piece| piece.range.start);
    let mut edits: Vec<Edit> = Vec::new();
    for piece in &tree.pieces {
        if edits
            .last()
            .is_none_or(|(cut, _)| cut.end <= piece.range.start)
        {
            edits.extend(trim(piece, &tree, &live));
        }
    }
    let text = whole.edited(edits);
    Ok(Pruned { text, findings })
}

fn trim(piece: &Piece, tree: &Tree, live: &[bool]) -> Option<Edit> {
    let kept: Vec<usize> = piece.nodes.clone().filter(|&id| live[id]).collect();
    if kept.is_empty() {
        return Some((piece.range.clone(), Text::default()));
    }
    let keyword = piece
        .import_keyword
        .filter(|_| kept.len() < piece.nodes.len())?;
    let leaves = kept.iter().filter_map(|&id| match &tree.nodes[id].kind {
        Kind::Import(leaf) => Some(leaf.code.as_str()),
        _ => None,
    });
    let leaves: Vec<&str> = leaves.collect();
    let parent = leaves[0]
        .rfind("::")
        .map_or("", |end| &leaves[0][..end + 2]);
    let names: Option<Vec<&str>> = leaves
        .iter()
        .map(|leaf| Some(leaf.strip_prefix(parent)?.trim_matches(['{', '}'])))
        .collect();
    let import = match names
        .filter(|names| !names.concat().contains('{'))
        .map(|names| names.join(", "))
    {
        _ if leaves.len() == 1 => format!("use {};", leaves[0]),
        Some(names) if names.len() < 100 => format!("use {parent}{{{names}}};"),
        _ => format!("use {{\n    {},\n}};", leaves.join(",\n    ")),
    };
    Some((keyword..piece.range.end, import.into()))
}
