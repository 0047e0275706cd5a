//! Questions about tokens. Working on tokens rather than a syntax tree covers macro bodies too.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use syn::{ItemUse, UseTree};

/// A place in a list of tokens. Looking past either end finds nothing.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub tokens: &'a [TokenTree],
    pub index: usize,
}

pub fn places(tokens: &[TokenTree]) -> impl Iterator<Item = At<'_>> {
    first(tokens).onward()
}

pub fn first(tokens: &[TokenTree]) -> At<'_> {
    At { tokens, index: 0 }
}

pub fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

impl<'a> At<'a> {
    pub fn by(self, offset: isize) -> At<'a> {
        let index = self.index.wrapping_add_signed(offset);
        At { index, ..self }
    }

    pub fn token(self) -> Option<&'a TokenTree> {
        self.tokens.get(self.index)
    }

    pub fn range(self) -> Range<usize> {
        self.tokens[self.index].span().byte_range()
    }

    /// From here on, this place included.
    pub fn onward(self) -> impl Iterator<Item = At<'a>> {
        (self.index..self.tokens.len()).map(move |index| At { index, ..self })
    }

    /// The identifier or keyword here, without `r#`.
    pub fn name(self) -> Option<String> {
        match self.token()? {
            TokenTree::Ident(name) => Some(name.to_string().trim_start_matches("r#").to_owned()),
            _ => None,
        }
    }

    pub fn is(self, word: &str) -> bool {
        matches!(self.token(), Some(TokenTree::Ident(name)) if name == word)
    }

    pub fn is_any(self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    pub fn is_punct(self, c: char) -> bool {
        matches!(self.token(), Some(TokenTree::Punct(punct)) if punct.as_char() == c)
    }

    /// Whether `::` starts here.
    pub fn is_separator(self) -> bool {
        let joint =
            matches!(self.token(), Some(TokenTree::Punct(p)) if p.spacing() == Spacing::Joint);
        joint && self.is_punct(':') && self.by(1).is_punct(':')
    }

    pub fn follows_separator(self) -> bool {
        self.by(-2).is_separator()
    }

    pub fn group(self) -> Option<&'a Group> {
        match self.token()? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn is_group(self, delimiter: Delimiter) -> bool {
        self.group()
            .is_some_and(|group| group.delimiter() == delimiter)
    }

    pub fn string(self) -> Option<String> {
        let literal = syn::parse2::<syn::LitStr>(self.token()?.clone().into());
        Some(literal.ok()?.value())
    }

    /// Whether this is the name in `name!(…)`.
    pub fn calls_macro(self) -> bool {
        let negates = self.is_any(&["if", "while", "match", "return", "in"]);
        self.by(1).is_punct('!')
            && self.by(2).group().is_some()
            && self.name().is_some()
            && !negates
    }

    /// Whether this is the name in `macro_rules! name`.
    pub fn defines_macro(self) -> bool {
        self.by(-2).is("macro_rules") && self.by(-1).is_punct('!')
    }

    /// The brackets of the attribute, inner or outer, that starts here.
    pub fn attribute(self) -> Option<At<'a>> {
        let brackets = self.by(if self.by(1).is_punct('!') { 2 } else { 1 });
        (self.is_punct('#') && brackets.is_group(Delimiter::Bracket)).then_some(brackets)
    }

    /// The contents of the outer attributes of the item whose keyword is here.
    pub fn attributes_before(self) -> Vec<Vec<TokenTree>> {
        let visibility = [-1, -2].into_iter().find(|&back| self.by(back).is("pub"));
        let mut at = self.by(visibility.unwrap_or(0) - 2);
        let mut attributes = Vec::new();
        while let Some(brackets) = at.attribute().and_then(At::group) {
            attributes.push(inside(brackets));
            at = at.by(-2);
        }
        attributes
    }

    /// The leaves of the `use` that starts here, and its `;`.
    pub fn import(self) -> Option<(Vec<Leaf>, At<'a>)> {
        let end = self
            .is("use")
            .then(|| self.onward().find(|at| at.is_punct(';')))??;
        let tokens = self.onward().take_while(|at| at.index <= end.index);
        let tokens = tokens.filter(|at| !(at.is_punct('$') && at.by(1).is("crate")));
        let stream: TokenStream = tokens.filter_map(At::token).cloned().collect();
        Some((leaves(&syn::parse2(stream).ok()?), end))
    }
}

/// One path of a `use`.
pub struct Leaf {
    pub path: Vec<String>,
    /// The name it binds; `None` for a glob.
    pub name: Option<String>,
    /// The leaf as it would be written alone.
    pub code: String,
}

pub fn leaves(item: &ItemUse) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    let root = item.leading_colon.map(|_| String::new());
    collect_leaves(&item.tree, Vec::from_iter(root), &mut leaves);
    leaves
}

fn collect_leaves(tree: &UseTree, mut path: Vec<String>, leaves: &mut Vec<Leaf>) {
    let (last, rename) = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return collect_leaves(&step.tree, path, leaves);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                collect_leaves(tree, path.clone(), leaves);
            }
            return;
        }
        UseTree::Name(leaf) => (leaf.ident.to_string(), None),
        UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
        UseTree::Glob(_) => ("*".to_owned(), None),
    };
    let suffix = rename
        .as_ref()
        .map_or(String::new(), |name| format!(" as {name}"));
    let written = match last.as_str() {
        "self" => format!("{{self{suffix}}}"),
        _ => format!("{last}{suffix}"),
    };
    let code = [&path[..], &[written]].concat().join("::");
    let is_glob = last == "*";
    if !is_glob && last != "self" {
        path.push(last);
    }
    let plain = |name: &String| name.trim_start_matches("r#").to_owned();
    let name = rename
        .as_ref()
        .or(path.last())
        .filter(|_| !is_glob)
        .map(plain);
    let path = path.iter().map(plain).collect();
    leaves.push(Leaf { path, name, code });
}
