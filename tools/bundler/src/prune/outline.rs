//! What an item does besides defining its own name: judged from its tokens and those of the
//! macros that it calls, unexpanded.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Delimiter, TokenTree};

use super::mentions::{Mentions, Path};
use crate::paths::unique_macro_name;
use crate::syntax::{first, places, At};
use crate::{cfg, Features};

/// Attributes that do nothing unless their item is used.
const PASSIVE: &str =
    "allow automatically_derived cfg clippy cold deny deprecated derive diagnostic \
    doc expect forbid inline link macro_export macro_use must_use non_exhaustive path repr rustfmt \
    target_feature test track_caller warn";
/// Inside an item, most unknown attributes belong to a derive. These are rustc's own that act.
const ACTIVE: [&str; 6] = [
    "global_allocator",
    "no_mangle",
    "export_name",
    "link_section",
    "used",
    "unsafe",
];

/// The trait and the type of an `impl`, or the type behind an alias.
#[derive(Clone, Default)]
pub struct Header {
    /// All of these must be in use for it to matter.
    pub paths: Vec<Path>,
    /// Whether a macro fills in some of it.
    pub has_holes: bool,
    pub is_in_a_block: bool,
}

impl Header {
    /// `before` is `impl`, or the name of an alias. Generic parameters may follow it.
    pub fn after(before: At<'_>) -> Header {
        let mut at = before.next();
        let mut parameters: Vec<String> = Vec::new();
        let mut depth = 0;
        while at.token().is_some()
            && (depth > 0 || at.index == before.index + 1 && at.is_punct('<'))
        {
            depth += i32::from(at.is_punct('<'));
            depth -= i32::from(at.is_punct('>') && !at.is_arrow_head());
            if depth == 1 && (at.is_punct('<') || at.is_punct(',') || at.is("const")) {
                parameters.extend(at.next().name());
            }
            at = at.next();
        }
        let rest = at.onward().take_while(|at| {
            !at.is("where") && !at.is_punct(';') && !at.is_group(Delimiter::Brace)
        });
        let tokens: Vec<TokenTree> = rest.filter_map(At::token).cloned().collect();
        let words = Vec::from_iter(tokens.iter().map(ToString::to_string));
        // `<A as B>::C` and `m!(A)` may stand for a type that has nothing to do with `A`.
        if words.iter().any(|word| word == "as" || word == "!") {
            return Header::default();
        }
        let paths = Mentions::of(&tokens)
            .paths
            .into_iter()
            .map(|(path, _)| path);
        Header {
            paths: paths
                .filter(|path| !parameters.contains(&path[0]))
                .collect(),
            has_holes: words.iter().any(|word| {
                word.replace("$ crate", "")
                    .replace("$crate", "")
                    .contains('$')
            }),
            is_in_a_block: false,
        }
    }
}

/// By name, the transcribers of a crate's `macro_rules!`; `None` if a macro made one.
pub type MacroBodies = HashMap<String, Option<Vec<TokenTree>>>;

pub fn transcribers(rules: &[TokenTree]) -> impl Iterator<Item = TokenTree> + '_ {
    places(rules)
        .filter(|at| at.previous().is_arrow_head())
        .flat_map(At::content)
}

#[derive(Default)]
pub struct Outline {
    /// What it may define among the items around it.
    pub names: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    pub impls: Vec<Header>,
    pub has_unknown_trait: bool,
    pub has_alias: bool,
    pub acts_by_itself: bool,
    pub has_unknown_attribute: bool,
    /// It may define something else.
    pub is_unsure: bool,
    takes_names: bool,
    takes_macro_names: bool,
    names_in_blocks: BTreeSet<String>,
    arguments: BTreeSet<String>,
    seen_macros: BTreeSet<(String, Place)>,
}

impl Outline {
    /// For any item but a macro call.
    pub fn of_item(item: &[TokenTree], bodies: &MacroBodies) -> Outline {
        let mut outline = Outline::default();
        outline.note_attributes(item);
        for group in places(item).filter(|at| at.is_group(Delimiter::Brace)) {
            outline.scan(&group.content(), Place::InBlock, bodies);
        }
        outline.finish()
    }

    pub fn of_call(call: &[TokenTree], bodies: &MacroBodies) -> Outline {
        let mut outline = Outline::default();
        outline.scan(call, Place::AmongItems, bodies);
        outline.is_unsure |=
            outline.names.is_empty() && outline.impls.is_empty() && !outline.takes_names;
        outline.finish()
    }

    fn finish(mut self) -> Outline {
        let arguments = std::mem::take(&mut self.arguments);
        self.macros
            .extend(arguments.iter().filter(|_| self.takes_macro_names).cloned());
        self.names
            .extend(arguments.into_iter().filter(|_| self.takes_names));
        let is_local = |path: &Path| self.names_in_blocks.contains(&path[0]);
        self.impls
            .retain(|header| !header.is_in_a_block || !header.paths.iter().any(is_local));
        self
    }

    /// For the attributes that stand directly in `tokens`, before items.
    fn note_attributes(&mut self, tokens: &[TokenTree]) {
        let attributes = places(tokens)
            .filter_map(At::attribute)
            .map(At::content)
            .collect();
        let attributes = cfg::expand(attributes, &Features::new());
        let names = Vec::from_iter(attributes.iter().map(|(content, _)| first(content)));
        let has_derive = names.iter().any(|name| name.is("derive"));
        let is_unknown = |name: String| PASSIVE.split(' ').all(|passive| passive != name);
        self.acts_by_itself |= names.iter().any(|name| name.is_any(&ACTIVE));
        self.has_unknown_attribute |=
            !has_derive && names.iter().filter_map(|name| name.name()).any(is_unknown);
    }

    /// The rules are those of `mod.rs`.
    fn scan(&mut self, tokens: &[TokenTree], outer: Place, bodies: &MacroBodies) {
        use Place::{AmongItems, InBlock};
        if outer == AmongItems {
            self.note_attributes(tokens);
        }
        let mut item_end = None;
        for at in places(tokens) {
            let place = match item_end {
                Some(end) if at.index <= end => Place::InHeading,
                _ => outer,
            };
            match (Role::of(at), place) {
                // Rule 8: what acts by itself does so anywhere.
                (Role::ActiveAttribute, _) => self.acts_by_itself = true,
                // Rule 6: so does an impl, unless its type is local to its block.
                (Role::Impl, AmongItems) => {
                    self.impls.push(Header::after(at));
                    item_end = self.end_of_item(at);
                }
                (Role::Impl, InBlock) if starts_statement(at) => {
                    self.impls.push(Header {
                        is_in_a_block: true,
                        ..Header::after(at)
                    });
                }
                (Role::Definition, InBlock) => self
                    .names_in_blocks
                    .extend(at.next().name().filter(|_| !at.is("type"))),
                // Rule 7: what a macro call among items defines.
                (Role::Definition, AmongItems) => {
                    self.note_definition(at);
                    item_end = self.end_of_item(at);
                }
                (Role::MacroDefinition(name), AmongItems) => {
                    self.takes_macro_names |= name.is_none();
                    self.macros.extend(name);
                    self.is_unsure = true;
                }
                (Role::Arguments, AmongItems) => {
                    identifiers(&at.content(), &mut self.arguments);
                    self.scan(&at.content(), AmongItems, bodies);
                }
                (Role::NotUnderstood, AmongItems) => self.is_unsure = true,
                // Both rules look into groups, and into the macros that are called.
                (Role::Group | Role::Arguments, _) => {
                    self.scan(&at.content(), place.inside(), bodies)
                }
                (Role::MacroCall(name), _) => self.follow_call(at, name, place.inside(), bodies),
                _ => {}
            }
        }
    }

    fn note_definition(&mut self, keyword: At<'_>) {
        let name = keyword.next();
        let name = if name.is_any(&["mut", "ref"]) {
            name.next()
        } else {
            name
        }
        .name();
        self.takes_names |= name.is_none();
        self.names.extend(name);
        self.has_unknown_trait |= keyword.is("trait");
        self.has_alias |= keyword.is("type");
    }

    fn end_of_item(&mut self, keyword: At<'_>) -> Option<usize> {
        let end = keyword.item_end()?.index;
        // Its body comes from elsewhere, so we cannot tell where it ends.
        self.is_unsure |= swallows_an_item(&keyword.tokens[keyword.index + 1..end]);
        Some(end)
    }

    fn follow_call(&mut self, at: At<'_>, name: String, place: Place, bodies: &MacroBodies) {
        let name = match at.previous_segment().and_then(At::name) {
            // An exported macro, whose impls count even in a function that is dead.
            Some(module) if place == Place::InBlock => unique_macro_name(&module, &name),
            _ if at.follows_separator() || at.is_metavariable() => String::new(),
            _ => name,
        };
        match bodies.get(&name) {
            Some(Some(body)) if self.seen_macros.insert((name, place)) => {
                self.scan(body, place, bodies)
            }
            Some(Some(_)) => {}
            _ => self.is_unsure |= place == Place::AmongItems && !at.is("thread_local"),
        }
    }
}

/// Where a token stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    AmongItems,
    /// From an item's keyword to its end, outside its groups.
    InHeading,
    InBlock,
}

impl Place {
    /// The place of what a group or a macro here holds.
    fn inside(self) -> Place {
        if self == Place::AmongItems {
            self
        } else {
            Place::InBlock
        }
    }
}

/// What a token may do, wherever it stands.
enum Role {
    ActiveAttribute,
    Impl,
    /// `struct`, `fn` and the like, before a name.
    Definition,
    /// `macro_rules`, with the name unless a macro fills that in.
    MacroDefinition(Option<String>),
    MacroCall(String),
    Arguments,
    Group,
    /// The start of an item that may bring in any name.
    NotUnderstood,
    Plain,
}

impl Role {
    fn of(at: At<'_>) -> Role {
        let Some(word) = at.name() else {
            return match at.group() {
                Some(_) if at.is_attribute_body() && first(&at.content()).is_any(&ACTIVE) => {
                    Role::ActiveAttribute
                }
                Some(_) if at.is_attribute_body() => Role::Plain,
                Some(_) if at.macro_called().is_some() => Role::Arguments,
                Some(_) => Role::Group,
                None => Role::Plain,
            };
        };
        // As in `const fn`, `'static` and `$type`.
        let is_no_keyword = at.next().is_any(&["fn", "unsafe", "extern", "async"])
            || at.is_lifetime()
            || at.is_metavariable();
        match word.as_str() {
            _ if at.calls_macro() => Role::MacroCall(word),
            "impl" => Role::Impl,
            "struct" | "enum" | "union" | "trait" | "type" | "fn" | "const" | "static"
                if !is_no_keyword =>
            {
                Role::Definition
            }
            "macro_rules" => at
                .macro_defined()
                .map_or(Role::Plain, |name| Role::MacroDefinition(name.name())),
            "global_allocator" => Role::ActiveAttribute,
            "mod" | "use" => Role::NotUnderstood,
            "extern" if !at.next().next().is("fn") => Role::NotUnderstood,
            _ => Role::Plain,
        }
    }
}

/// Tells the item `impl` from the type `impl Trait`.
fn starts_statement(at: At<'_>) -> bool {
    let before = at.previous();
    let follows_statement = before.is_punct(';')
        || before.group().is_some()
        || before.is("unsafe")
        || before.is_punct('*');
    (at.index == 0 || follows_statement) && at.item_end().is_some_and(|end| end.group().is_some())
}

/// Whether the tokens between an item's keyword and its seeming end hold another item.
fn swallows_an_item(tokens: &[TokenTree]) -> bool {
    let follows_hole = |at: At<'_>| {
        at.previous().is_metavariable()
            || at.previous().is_punct('*') && at.previous().previous().group().is_some()
    };
    places(tokens).any(|at| {
        follows_hole(at)
            && (at.name().is_some() && !at.is_any(&["for", "where", "as"])
                || at.attribute().is_some())
    })
}

/// Those that a macro may give to something as its name.
fn identifiers(tokens: &[TokenTree], found: &mut BTreeSet<String>) {
    for at in places(tokens).filter(|at| !at.is_attribute_body()) {
        found.extend(
            at.name()
                .filter(|_| !at.is_metavariable() && !at.follows_dot()),
        );
        // Those of a call inside are taken when the scan gets there.
        if at.macro_called().is_none() {
            identifiers(&at.content(), found);
        }
    }
}
