//! The names that a piece of code uses.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenTree};

use crate::bundle::cfg::{self, Features};
use crate::bundle::syntax::{first, inside, At, Leaf};

pub type Path = Vec<String>;

/// What a path must name, given where it stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Code,
    MacroCall,
    /// Anything: in an import, or in the arguments of a macro.
    Any,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<(Path, Usage)>,
    /// Methods and associated items, whose owners only the compiler knows.
    pub members: BTreeSet<String>,
    /// Functions and constants defined here, each of which may implement a trait's.
    pub implemented: BTreeSet<String>,
    /// The leaves of every `use` in a block.
    pub imports: Vec<Leaf>,
    /// Calls of macros that read files or variables, with their lines.
    pub outside_content: Vec<(String, usize)>,
    /// How many modules deep the scan is. Those inside a function or a macro call count as part
    /// of the module around them.
    depth: usize,
}

impl Mentions {
    pub fn of(tokens: &[TokenTree]) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(tokens, false);
        mentions
    }

    fn scan(&mut self, tokens: &[TokenTree], in_macro_call: bool) {
        let mut at = first(tokens);
        while let Some(token) = at.token() {
            match token {
                TokenTree::Punct(_) => at = end_of_disabled_code(at).unwrap_or(at),
                TokenTree::Literal(literal) => self.format_arguments(&literal.to_string()),
                TokenTree::Group(_) if is_documentation(at) => {}
                TokenTree::Group(group) => {
                    let is_module = usize::from(at.by(-2).is("mod"));
                    self.depth += is_module;
                    self.scan(&inside(group), in_macro_call || at.by(-2).calls_macro());
                    self.depth -= is_module;
                }
                TokenTree::Ident(_) => at = self.identifier(at, in_macro_call),
            }
            at = at.by(1);
        }
    }

    /// Returns the last token that it dealt with.
    fn identifier<'a>(&mut self, at: At<'a>, in_macro_call: bool) -> At<'a> {
        let before = at.by(-1);
        if let Some((mut leaves, end)) = at.import() {
            leaves
                .iter_mut()
                .for_each(|leaf| self.seen_from_outside(&mut leaf.path));
            self.paths.extend(leaves.iter().map(imported_path));
            self.imports.extend(leaves);
            return end;
        }
        if before.is_punct('\'') || before.is_punct('$') && !at.is("crate") || at.defines_macro() {
            return at;
        }
        if before.is("fn") || before.is("const") && !at.by(-2).is_punct('*') {
            self.implemented.extend(at.name());
            return at;
        }
        let after_dot = before.is_punct('.') && !at.by(-2).is_punct('.');
        let is_call = at.by(1).is_group(Delimiter::Parenthesis) || at.by(1).is_separator();
        // A macro may turn any of its arguments into a method call.
        if in_macro_call && !at.calls_macro() || at.follows_separator() || after_dot && is_call {
            self.members.extend(at.name());
        }
        if after_dot || at.follows_separator() {
            return at;
        }
        let (mut path, mut last) = (Path::from_iter(at.name()), at);
        while let Some(segment) = last.by(3).name().filter(|_| last.by(1).is_separator()) {
            path.push(segment);
            last = last.by(3);
        }
        self.seen_from_outside(&mut path);
        if !last.calls_macro() {
            let may_be_macro = in_macro_call && path.len() == 1;
            self.paths.insert((
                path,
                if may_be_macro {
                    Usage::Any
                } else {
                    Usage::Code
                },
            ));
            return last;
        }
        if last.is_any(&["include", "include_str", "include_bytes", "env"]) {
            let line = last.tokens[last.index].span().start().line;
            self.outside_content.extend(last.name().zip(Some(line)));
        }
        if last.is_any(&["write", "writeln"]) {
            self.members.insert("write_fmt".to_owned());
        }
        self.paths.insert((path, Usage::MacroCall));
        last
    }

    fn seen_from_outside(&self, path: &mut Path) {
        let steps_up = path.iter_mut().take_while(|segment| *segment == "super");
        steps_up
            .take(self.depth)
            .for_each(|segment| *segment = "self".to_owned());
    }

    /// `"{name:width$.precision$}"` uses three names.
    fn format_arguments(&mut self, literal: &str) {
        for placeholder in literal.split('{').skip(1) {
            let placeholder = placeholder.split('}').next().unwrap_or_default();
            for word in placeholder.split(|c: char| !c.is_alphanumeric() && c != '_') {
                let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
                if !name.is_empty() {
                    self.paths.insert((vec![name.to_owned()], Usage::Code));
                }
            }
        }
    }
}

pub fn imported_path(leaf: &Leaf) -> (Path, Usage) {
    // The star keeps a glob from naming a function that is called like its module.
    let star = leaf.name.is_none().then(|| "*".to_owned());
    (leaf.path.iter().cloned().chain(star).collect(), Usage::Any)
}

fn is_documentation(brackets: At<'_>) -> bool {
    let is_attribute = brackets.by(-1).is_punct('#') || brackets.by(-2).is_punct('#');
    is_attribute && first(&brackets.group().map(inside).unwrap_or_default()).is("doc")
}

/// For a false `#[cfg]`, a token no later than the last one that it removes.
fn end_of_disabled_code(at: At<'_>) -> Option<At<'_>> {
    let brackets = at.attribute()?;
    if !cfg::removes_item(&[inside(brackets.group()?)], &Features::new()) {
        return None;
    }
    let ends = |at: &At<'_>| at.is_punct(';') || at.is_punct(',') || at.is_group(Delimiter::Brace);
    brackets.onward().find(ends).or(brackets.onward().last())
}
