//! Cuts the code that the solution cannot reach.
//!
//! rustc notices a missing item only if nothing else answers to its name, so compiling proves
//! little. Code therefore stays unless these rules show it to be dead. "Live" means it stays.
//!
//! 1. The solution's first file is live. Each of its `mod` files is live as a whole once any item in
//!    it is, apart from the `mod` files below it and its `pub use` lines.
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
//! | file | job |
//! |---|---|
//! | `reach` | follows the paths of live code, round after round |
//! | `needed` | decides on the nodes that no path names |
//! | `reached` | what those two have found so far |
//! | `unnamed` | lists what code can use without a path |
//! | `resolve` | finds what a path may name |
//! | `split`, `tree` | divide the bundle into nodes |
//! | `outline`, `header`, `mentions` | read what a node defines, what an impl is for, and what code names |

mod header;
mod mentions;
mod needed;
mod outline;
mod reach;
mod reached;
mod resolve;
mod split;
mod tree;
mod unnamed;

use std::cmp::Reverse;

use anyhow::Result;

use crate::text::{Edit, Text};
pub use reach::Findings;
pub use tree::Layer;
use tree::{Kind, Piece, Tree};

/// The names of an import stay on one line up to this length.
const LONGEST_LIST_OF_NAMES: usize = 100;

pub struct Pruned {
    pub text: Text,
    pub findings: Findings,
}

pub fn prune(whole: &Text) -> Result<Pruned> {
    let mut tree = split::into_tree(whole)?;
    let (live, findings) = reach::live_nodes(&tree);

    // Outer pieces come first, so that those inside a cut one are passed over.
    tree.pieces
        .sort_by_key(|piece| (piece.range.start, Reverse(piece.range.end)));
    let mut edits: Vec<Edit> = Vec::new();
    for piece in &tree.pieces {
        let is_cut_already = edits
            .last()
            .is_some_and(|(cut, _)| piece.range.start < cut.end);
        if !is_cut_already {
            edits.extend(trim(piece, &tree, &live));
        }
    }
    let text = whole.edited(edits);
    Ok(Pruned { text, findings })
}

/// Returns `None` if the piece stays as it is.
fn trim(piece: &Piece, tree: &Tree, live: &[bool]) -> Option<Edit> {
    let kept: Vec<usize> = piece.nodes.clone().filter(|&id| live[id]).collect();
    if kept.is_empty() {
        return Some((piece.range.clone(), Text::default()));
    }
    if kept.len() == piece.nodes.len() {
        return None;
    }
    let keyword = piece.import_keyword?;
    let mut leaves: Vec<&str> = Vec::new();
    for id in kept {
        if let Kind::Import(leaf) = &tree.nodes[id].kind {
            leaves.push(&leaf.code);
        }
    }
    Some((keyword..piece.range.end, import_of(&leaves).into()))
}

fn import_of(leaves: &[&str]) -> String {
    if let [only] = leaves {
        return format!("use {only};");
    }
    match with_common_parent(leaves) {
        Some(short) => format!("use {short};"),
        None => format!("use {{\n    {},\n}};", leaves.join(",\n    ")),
    }
}

/// Gives `a::{b, c}` for `a::b` and `a::c`, if the leaves have such a form and it is short.
fn with_common_parent(leaves: &[&str]) -> Option<String> {
    let parent_length = leaves[0].rfind("::").map_or(0, |end| end + "::".len());
    let parent = &leaves[0][..parent_length];
    let mut names: Vec<&str> = Vec::new();
    for leaf in leaves {
        // A leaf for the parent itself is written `parent::{self}`.
        names.push(leaf.strip_prefix(parent)?.trim_matches(['{', '}']));
    }
    let names = names.join(", ");
    if names.contains('{') || names.len() >= LONGEST_LIST_OF_NAMES {
        return None;
    }
    Some(format!("{parent}{{{names}}}"))
}
