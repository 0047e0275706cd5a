//! The names that a piece of code uses.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenTree};

use crate::syntax::{first, At, Leaf};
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
    /// Anything: in an import, or in the arguments of a macro.
    Any,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<(Path, Usage)>,
    /// Methods and associated items, whose owners only the compiler knows.
    pub members: BTreeSet<String>,
    /// Those that are named with their trait, as in `<T as Trait>::name`.
    pub trait_members: BTreeSet<String>,
    /// Functions and constants defined here, each of which may implement a trait's.
    pub implemented: BTreeSet<String>,
    /// The leaves of every `use` in a block, and whether it is `pub`.
    pub imports: Vec<(Leaf, bool)>,
    /// Names that follow a metavariable, as in `$module::name`.
    pub in_any_module: BTreeSet<String>,
    /// Whether there is a path such as `$module::$name`.
    pub joins_paths: bool,
    pub macro_arguments: BTreeSet<String>,
    /// A call of a macro that reads a file or a variable, and its line.
    pub outside_content: Option<(String, usize)>,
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

    pub fn import(&mut self, leaf: &Leaf) {
        let usage = if leaf.name.is_some() {
            Usage::Any
        } else {
            Usage::Module
        };
        self.paths.insert((leaf.path.clone(), usage));
    }

    fn scan(&mut self, tokens: &[TokenTree], context: Context) {
        let mut at = first(tokens);
        while let Some(token) = at.token() {
            match token {
                TokenTree::Punct(_) => {
                    at = switched_off::last_token(at, &Features::new()).unwrap_or(at)
                }
                TokenTree::Literal(literal) => self.format_arguments(&literal.to_string()),
                TokenTree::Group(_) if at.is_attribute_body() => {
                    for (content, _) in cfg::expand(vec![at.content()], &Features::new()) {
                        if !first(&content).is_any(&["doc", "cfg"]) {
                            self.scan(
                                &content,
                                Context {
                                    in_attribute: true,
                                    ..context
                                },
                            );
                        }
                    }
                }
                TokenTree::Group(_) => {
                    let inner = Context {
                        in_macro_call: context.in_macro_call || at.macro_called().is_some(),
                        modules_deep: context.modules_deep
                            + usize::from(at.module_keyword().is_some()),
                        ..context
                    };
                    self.scan(&at.content(), inner);
                }
                TokenTree::Ident(_) => at = self.identifier(at, context),
            }
            at = at.next();
        }
    }

    /// Returns the last token that it dealt with.
    fn identifier<'a>(&mut self, at: At<'a>, context: Context) -> At<'a> {
        if let Some((leaves, end)) = at.import() {
            for mut leaf in leaves {
                seen_from_outside(&mut leaf.path, context);
                self.import(&leaf);
                if at.is_public() && leaf.name.is_none() && context.modules_deep > 0 {
                    // No path into that module can be followed.
                    self.paths.insert((
                        [leaf.path.clone(), vec![ANY_NAME.to_owned()]].concat(),
                        Usage::Module,
                    ));
                }
                self.imports.push((leaf, at.is_public()));
            }
            return end;
        }
        if at.is_lifetime() || at.defines_macro() {
            return at;
        }
        if at.defines_function_or_constant() {
            self.implemented.extend(at.name());
            return at;
        }
        // A macro may turn any of its arguments into a method call.
        let is_argument = context.in_macro_call && !at.calls_macro() && !at.is_metavariable();
        let next = at.next();
        let is_call =
            next.is_group(Delimiter::Parenthesis) || next.is_separator() || next.is_punct('$');
        if at.follows_cast() {
            self.trait_members.extend(at.name());
        } else if is_argument || at.follows_separator() || at.follows_dot() && is_call {
            self.members.extend(at.name());
        }
        if at.follows_dot() || at.follows_separator() {
            return at;
        }
        let (mut path, mut last) = (Path::from_iter(at.name()), at);
        while let Some(segment) = last
            .next_segment()
            .filter(|segment| segment.name().is_some())
        {
            path.extend(segment.name());
            last = segment;
        }
        // What follows is not known: `a::$name`, or `a::{…}` in an import with metavariables.
        let is_open = last.next_segment().is_some_and(|next| !next.is_punct('<'));
        if is_argument {
            self.macro_arguments.extend(path.iter().cloned());
            self.members.extend(last.name());
        }
        if at.is_metavariable() {
            self.joins_paths |= is_open;
            self.members.extend(path.iter().skip(1).cloned());
            self.in_any_module.extend(path.into_iter().skip(1));
            return last;
        }
        seen_from_outside(&mut path, context);
        let usage = if is_open {
            path.push(ANY_NAME.to_owned());
            Usage::Module
        } else if last.calls_macro() || context.in_attribute {
            self.macro_call(last);
            Usage::MacroCall
        } else if context.in_macro_call {
            Usage::Any
        } else {
            Usage::Code
        };
        self.paths.insert((path, usage));
        last
    }

    fn macro_call(&mut self, name: At<'_>) {
        if name.calls_macro() && name.is_any(&["include", "include_str", "include_bytes", "env"]) {
            let line = name.tokens[name.index].span().start().line;
            self.outside_content = self.outside_content.take().or(name.name().zip(Some(line)));
        }
        if name.is_any(&["write", "writeln"]) {
            self.members.insert("write_fmt".to_owned());
        }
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

fn seen_from_outside(path: &mut Path, context: Context) {
    let steps_up = path.iter_mut().take_while(|segment| *segment == "super");
    steps_up
        .take(context.modules_deep)
        .for_each(|segment| *segment = "self".to_owned());
}
