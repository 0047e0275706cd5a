//! The names that a piece of code uses.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenTree};

use crate::imports::{self, Leaf};
use crate::syntax::{first, At};
use crate::{cfg, switched_off, Features};

pub type Path = Vec<String>;

/// The last segment of a path that may go on with any name, as `module::$name` does.
pub const ANY_NAME: &str = "$";

/// What a path must name, given where it stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Code,
    MacroCall,
    Module,
    /// A path in an import, or in the arguments of a macro, may name anything.
    Any,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<(Path, Usage)>,
    /// Methods and associated items, whose owners only the compiler knows.
    pub members: BTreeSet<String>,
    /// The members that are named with their trait, as in `<T as Trait>::name`.
    pub trait_members: BTreeSet<String>,
    /// Functions and constants defined here, each of which may implement a trait's.
    pub implemented: BTreeSet<String>,
    pub imports: Vec<ImportInBlock>,
    /// Names that follow a metavariable, as in `$module::name`.
    pub in_any_module: BTreeSet<String>,
    /// Whether there is a path such as `$module::$name`.
    pub joins_paths: bool,
    pub macro_arguments: BTreeSet<String>,
}

/// One leaf of a `use` inside a function or a macro.
pub struct ImportInBlock {
    pub leaf: Leaf,
    pub is_public: bool,
}

#[derive(Clone, Copy, Default)]
struct Context {
    in_macro_call: bool,
    in_attribute: bool,
    /// Modules inside a function or a macro call count as part of the module around them.
    modules_deep: usize,
}

impl Mentions {
    pub fn of(tokens: &[TokenTree]) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(tokens, Context::default());
        mentions
    }

    pub fn note_import(&mut self, leaf: &Leaf) {
        let usage = if leaf.is_glob() {
            Usage::Module
        } else {
            Usage::Any
        };
        self.paths.insert((leaf.path.clone(), usage));
    }

    fn scan(&mut self, tokens: &[TokenTree], context: Context) {
        let mut at = first(tokens);
        while let Some(token) = at.token() {
            match token {
                // Code that is switched off names nothing, so the scan jumps to its end.
                TokenTree::Punct(_) => {
                    at = switched_off::last_token(at, &Features::new()).unwrap_or(at)
                }
                TokenTree::Literal(literal) => self.format_arguments(&literal.to_string()),
                TokenTree::Group(_) if at.is_attribute_body() => self.scan_attribute(at, context),
                TokenTree::Group(_) => self.scan(&at.content(), context.inside(at)),
                TokenTree::Ident(_) => at = self.scan_identifier(at, context),
            }
            at = at.next();
        }
    }

    fn scan_attribute(&mut self, brackets: At<'_>, mut context: Context) {
        context.in_attribute = true;
        for attribute in cfg::expand(vec![brackets.content()], &Features::new()) {
            if !first(&attribute.content).is_any(&["doc", "cfg", "allow"]) {
                self.scan(&attribute.content, context);
            }
        }
    }

    /// Returns the last token that it has dealt with.
    fn scan_identifier<'a>(&mut self, at: At<'a>, context: Context) -> At<'a> {
        if let Some(import) = imports::at(at) {
            for leaf in import.leaves {
                self.note_import_in_block(leaf, at.is_public(), context);
            }
            return import.semicolon;
        }
        if at.is_lifetime() || at.defines_macro() {
            return at;
        }
        if at.defines_function_or_constant() {
            self.implemented.extend(at.name());
            return at;
        }
        self.note_member(at, context);
        if at.follows_dot() || at.follows_separator() {
            return at;
        }
        self.scan_path(at, context)
    }

    fn note_import_in_block(&mut self, mut leaf: Leaf, is_public: bool, context: Context) {
        context.move_outside(&mut leaf.path);
        self.note_import(&leaf);
        // We cannot follow a path into a module in a block, so all that such a module offers stays.
        if is_public && leaf.is_glob() && context.modules_deep > 0 {
            let mut path = leaf.path.clone();
            path.push(ANY_NAME.to_owned());
            self.paths.insert((path, Usage::Module));
        }
        self.imports.push(ImportInBlock { leaf, is_public });
    }

    fn note_member(&mut self, at: At<'_>, context: Context) {
        let next = at.next();
        // The arguments may come after a turbofish, or from a macro's variable.
        let is_called =
            next.is_group(Delimiter::Parenthesis) || next.is_separator() || next.is_punct('$');
        let is_method_call = at.follows_dot() && is_called;
        if at.follows_cast() {
            self.trait_members.extend(at.name());
        } else if is_method_call || at.follows_separator() || context.is_macro_argument(at) {
            // A macro may turn any of its arguments into a method call.
            self.members.extend(at.name());
        }
    }

    /// Notes the path that starts at `start`, and returns its last token.
    fn scan_path<'a>(&mut self, start: At<'a>, context: Context) -> At<'a> {
        let (mut path, last) = path_from(start);
        // The path goes on in a way that we cannot read: `a::$name`, or `a::{…}` in a macro's import.
        let is_open = last.next_segment().is_some_and(|next| !next.is_punct('<'));
        if context.is_macro_argument(start) {
            self.macro_arguments.extend(path.iter().cloned());
            self.members.extend(last.name());
        }
        if start.is_metavariable() {
            self.joins_paths |= is_open;
            self.members.extend(path.iter().skip(1).cloned());
            self.in_any_module.extend(path.into_iter().skip(1));
            return last;
        }
        context.move_outside(&mut path);
        let usage = if is_open {
            path.push(ANY_NAME.to_owned());
            Usage::Module
        } else if last.calls_macro() || context.in_attribute {
            Usage::MacroCall
        } else if context.in_macro_call {
            Usage::Any
        } else {
            Usage::Code
        };
        if usage == Usage::MacroCall && last.is_any(&["write", "writeln"]) {
            self.members.insert("write_fmt".to_owned());
        }
        self.paths.insert((path, usage));
        last
    }

    /// A format string names things too: `"{name:width$.precision$}"` uses three names.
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

impl Context {
    fn inside(mut self, group: At<'_>) -> Context {
        if group.macro_called().is_some() {
            self.in_macro_call = true;
        }
        if group.module_keyword().is_some() {
            self.modules_deep += 1;
        }
        self
    }

    fn is_macro_argument(self, at: At<'_>) -> bool {
        self.in_macro_call && !at.calls_macro() && !at.is_metavariable()
    }

    /// Rewrites a path for the module round the block. A `super` that only leaves a module of the
    /// block stays in that outer module.
    fn move_outside(self, path: &mut Path) {
        for segment in path.iter_mut().take(self.modules_deep) {
            if segment != "super" {
                break;
            }
            *segment = "self".to_owned();
        }
    }
}

/// The names that `::` joins from `start` on, and the last of them.
fn path_from(start: At<'_>) -> (Path, At<'_>) {
    let mut path = Path::from_iter(start.name());
    let mut last = start;
    while let Some(segment) = last.next_segment() {
        let Some(name) = segment.name() else {
            break;
        };
        path.push(name);
        last = segment;
    }
    (path, last)
}
