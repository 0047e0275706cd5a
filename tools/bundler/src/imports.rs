//! Splits a `use` into its paths, with the help of syn.

use proc_macro2::TokenStream;
use syn::{ItemUse, UseTree};

use crate::syntax::{places, plain, At};

/// A `use` item.
pub struct Import<'a> {
    pub leaves: Vec<Leaf>,
    pub semicolon: At<'a>,
}

/// One path of a `use`.
pub struct Leaf {
    /// A path that starts with `::` has an empty first segment.
    pub path: Vec<String>,
    /// The name that it binds. A glob has none.
    pub name: Option<String>,
    /// The leaf as it would be written alone.
    pub code: String,
}

impl Leaf {
    pub fn is_glob(&self) -> bool {
        self.name.is_none()
    }
}

/// The import that starts at `keyword`, unless a macro fills in parts of it.
pub fn at(keyword: At<'_>) -> Option<Import<'_>> {
    if !keyword.starts_import() {
        return None;
    }
    let semicolon = keyword.onward().find(|at| at.is_punct(';'))?;
    let mut stream = TokenStream::new();
    for at in places(&keyword.tokens[keyword.index..=semicolon.index]) {
        // syn does not know `$crate`, and `crate` names the same module here.
        if !(at.is_punct('$') && at.next().is("crate")) {
            stream.extend(at.token().cloned());
        }
    }
    let item: ItemUse = syn::parse2(stream).ok()?;
    let mut prefix: Vec<String> = Vec::new();
    if item.leading_colon.is_some() {
        prefix.push(String::new());
    }
    let mut leaves: Vec<Leaf> = Vec::new();
    collect_leaves(&item.tree, &prefix, &mut leaves);
    Some(Import { leaves, semicolon })
}

/// The leaves of the import that starts at `keyword`, or none if no import starts there.
pub fn leaves_at(keyword: At<'_>) -> Vec<Leaf> {
    at(keyword).map_or(Vec::new(), |import| import.leaves)
}

fn collect_leaves(tree: &UseTree, prefix: &[String], leaves: &mut Vec<Leaf>) {
    match tree {
        UseTree::Path(step) => {
            let longer = [prefix, &[step.ident.to_string()]].concat();
            collect_leaves(&step.tree, &longer, leaves);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                collect_leaves(tree, prefix, leaves);
            }
        }
        UseTree::Name(leaf) => leaves.push(named(prefix, leaf.ident.to_string(), None)),
        UseTree::Rename(leaf) => {
            let alias = Some(leaf.rename.to_string());
            leaves.push(named(prefix, leaf.ident.to_string(), alias));
        }
        UseTree::Glob(_) => leaves.push(Leaf {
            path: prefix.iter().cloned().map(plain).collect(),
            name: None,
            code: written(prefix, "*".to_owned()),
        }),
    }
}

fn named(prefix: &[String], last: String, alias: Option<String>) -> Leaf {
    let mut ending = last.clone();
    if let Some(alias) = &alias {
        ending += &format!(" as {alias}");
    }
    let mut path = prefix.to_vec();
    if last == "self" {
        // `a::self` is allowed only as `a::{self}`.
        ending = format!("{{{ending}}}");
    } else {
        path.push(last);
    }
    Leaf {
        name: alias.or(path.last().cloned()).map(plain),
        path: path.into_iter().map(plain).collect(),
        code: written(prefix, ending),
    }
}

fn written(prefix: &[String], ending: String) -> String {
    [prefix, &[ending]].concat().join("::")
}
