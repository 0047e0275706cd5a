//! Cuts the inlined code that the solution cannot reach.
//!
//! Paths are resolved through modules and imports. Methods are matched by name alone, since only
//! the compiler knows types. In doubt a thing stays, and rustc checks the result.

mod mentions;
mod outline;
mod reach;
mod resolve;
mod tree;

use super::text::{Edit, Text};
use tree::{Kind, Piece, Tree};

pub struct Pruned {
    pub text: Text,
    /// The inlined crates of which something is left, counted from the top.
    pub kept_crates: Vec<usize>,
    pub outside_content: Vec<OutsideContent>,
}

/// A call such as `include!` in code that is left.
pub struct OutsideContent {
    pub krate: Option<usize>,
    pub macro_name: String,
    /// In the unpruned text.
    pub line: usize,
}

/// `None` if `whole` does not parse.
pub fn prune(whole: &Text) -> Option<Pruned> {
    let mut tree = Tree::of(&syn::parse_file(&whole.code).ok()?);
    let live = reach::live_nodes(&tree);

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

    let mut outside_content = Vec::new();
    for (node, _) in tree.nodes.iter().zip(&live).filter(|(_, &live)| live) {
        for (macro_name, line) in node.mentions.outside_content.iter().cloned() {
            let krate = tree.modules[node.module].krate;
            outside_content.push(OutsideContent {
                krate,
                macro_name,
                line,
            });
        }
    }
    Some(Pruned {
        text: whole.edited(edits),
        kept_crates: (0..tree.crates.len())
            .filter(|&i| live[tree.crates[i]])
            .collect(),
        outside_content,
    })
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
    let import = match leaves[..] {
        [only] => format!("use {only};"),
        _ => format!("use {{\n    {},\n}};", leaves.join(",\n    ")),
    };
    Some((keyword..piece.range.end, import.into()))
}
