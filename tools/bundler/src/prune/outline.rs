//! What an item does besides defining its own name: judged from its tokens and those of the
//! macros that it calls, unexpanded.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Delimiter, TokenTree};

use super::header::Header;
use super::mentions::Path;
use crate::paths::unique_macro_name;
use crate::syntax::{first, places, At};
use crate::{cfg, Features};

/// Attributes that do nothing unless their item is used.
const PASSIVE: &str =
    "allow automatically_derived cfg clippy cold deny deprecated derive diagnostic \
    doc expect forbid inline link macro_export macro_use must_use non_exhaustive path repr rustfmt \
    target_feature test track_caller warn";
/// Attributes of rustc that have an effect even if nothing uses their item.
const ACTIVE: [&str; 6] = [
    "global_allocator",
    "no_mangle",
    "export_name",
    "link_section",
    "used",
    "unsafe",
];

/// The transcribers of each `macro_rules!` of a crate, by its name. A macro that another macro
/// made has `None`.
pub type MacroBodies = HashMap<String, Option<Vec<TokenTree>>>;

/// The tokens on the right of each `=>` in a macro's rules.
pub fn transcribers(rules: &[TokenTree]) -> impl Iterator<Item = TokenTree> + '_ {
    places(rules)
        .filter(|at| at.previous().is_arrow_head())
        .flat_map(At::content)
}

#[derive(Default)]
pub struct Outline {
    /// The names that the item may define among the items around it.
    pub names: BTreeSet<String>,
    /// The macros that it may define there.
    pub macros: BTreeSet<String>,
    pub impls: Vec<Header>,
    /// Whether it defines a trait whose methods we do not know.
    pub has_unknown_trait: bool,
    pub has_alias: bool,
    pub acts_by_itself: bool,
    pub has_unknown_attribute: bool,
    /// Whether it may define something that is not listed here.
    pub is_unsure: bool,
}

impl Outline {
    /// The outline of any item but a macro call.
    pub fn of_item(item: &[TokenTree], bodies: &MacroBodies) -> Outline {
        let mut scanner = Scanner::new(bodies);
        scanner.note_attributes(item);
        for group in places(item).filter(|at| at.is_group(Delimiter::Brace)) {
            scanner.scan(&group.content(), Place::InBlock);
        }
        scanner.finish()
    }

    pub fn of_call(call: &[TokenTree], bodies: &MacroBodies) -> Outline {
        let mut scanner = Scanner::new(bodies);
        scanner.scan(call, Place::AmongItems);
        let Outline { names, impls, .. } = &scanner.outline;
        // A call among items defines something, so finding nothing means that we missed it.
        if names.is_empty() && impls.is_empty() && !scanner.takes_names {
            scanner.outline.is_unsure = true;
        }
        scanner.finish()
    }
}

struct Scanner<'a> {
    bodies: &'a MacroBodies,
    outline: Outline,
    /// Whether a macro defines an item whose name is one of its arguments.
    takes_names: bool,
    /// Whether a macro defines a macro whose name is one of its arguments.
    takes_macro_names: bool,
    /// The names in the arguments of the macro calls.
    arguments: BTreeSet<String>,
    names_in_blocks: BTreeSet<String>,
    seen_macros: BTreeSet<(String, Place)>,
}

impl Scanner<'_> {
    fn new(bodies: &MacroBodies) -> Scanner<'_> {
        Scanner {
            bodies,
            outline: Outline::default(),
            takes_names: false,
            takes_macro_names: false,
            arguments: BTreeSet::new(),
            names_in_blocks: BTreeSet::new(),
            seen_macros: BTreeSet::new(),
        }
    }

    fn finish(self) -> Outline {
        let mut outline = self.outline;
        if self.takes_macro_names {
            outline.macros.extend(self.arguments.iter().cloned());
        }
        if self.takes_names {
            outline.names.extend(self.arguments);
        }
        // An impl for a block's own type matters only inside that block.
        let is_local = |path: &Path| self.names_in_blocks.contains(&path[0]);
        let is_for_local_type =
            |header: &Header| header.is_in_a_block && header.paths.iter().any(is_local);
        outline.impls.retain(|header| !is_for_local_type(header));
        outline
    }

    /// Looks at the attributes that stand directly in `tokens`, before items.
    fn note_attributes(&mut self, tokens: &[TokenTree]) {
        let contents = places(tokens).filter_map(At::attribute).map(At::content);
        let attributes = cfg::expand(contents.collect(), &Features::new());
        let names = Vec::from_iter(attributes.iter().map(|attribute| first(&attribute.content)));
        if names.iter().any(|name| name.is_any(&ACTIVE)) {
            self.outline.acts_by_itself = true;
        }
        // Beside a derive, an unknown attribute is one of that derive's options.
        let has_derive = names.iter().any(|name| name.is("derive"));
        let is_unknown = |name: String| PASSIVE.split(' ').all(|passive| passive != name);
        if !has_derive && names.iter().filter_map(|name| name.name()).any(is_unknown) {
            self.outline.has_unknown_attribute = true;
        }
    }

    /// The rules are those of `mod.rs`.
    fn scan(&mut self, tokens: &[TokenTree], outer: Place) {
        use Place::{AmongItems, InBlock};
        if outer == AmongItems {
            self.note_attributes(tokens);
        }
        let mut item_end: Option<usize> = None;
        for at in places(tokens) {
            let place = match item_end {
                Some(end) if at.index <= end => Place::InHeading,
                _ => outer,
            };
            match (Role::of(at), place) {
                // Rule 8: what acts by itself does so anywhere.
                (Role::ActiveAttribute, _) => self.outline.acts_by_itself = true,
                // Rule 6: so does an impl, unless its type is local to its block.
                (Role::Impl, AmongItems) => {
                    self.outline.impls.push(Header::after(at));
                    item_end = self.end_of_item(at);
                }
                (Role::Impl, InBlock) if starts_statement(at) => {
                    let mut header = Header::after(at);
                    header.is_in_a_block = true;
                    self.outline.impls.push(header);
                }
                // An alias in a block may stand for a type from outside, so its name is not local.
                (Role::Definition, InBlock) if !at.is("type") => {
                    self.names_in_blocks.extend(at.next().name());
                }
                // Rule 7: what a macro call among items defines.
                (Role::Definition, AmongItems) => {
                    self.note_definition(at);
                    item_end = self.end_of_item(at);
                }
                (Role::MacroDefinition(name), AmongItems) => {
                    self.takes_macro_names |= name.is_none();
                    self.outline.macros.extend(name);
                    self.outline.is_unsure = true;
                }
                (Role::Arguments, AmongItems) => {
                    possible_names(&at.content(), &mut self.arguments);
                    self.scan(&at.content(), AmongItems);
                }
                (Role::NotUnderstood, AmongItems) => self.outline.is_unsure = true,
                // Both rules look into groups, and into the macros that are called.
                (Role::Group | Role::Arguments, _) => self.scan(&at.content(), place.inside()),
                (Role::MacroCall(name), _) => self.follow_call(at, name, place.inside()),
                _ => {}
            }
        }
    }

    fn note_definition(&mut self, keyword: At<'_>) {
        let mut name = keyword.next();
        if name.is_any(&["mut", "ref"]) {
            name = name.next();
        }
        match name.name() {
            Some(name) => {
                self.outline.names.insert(name);
            }
            None => self.takes_names = true,
        }
        self.outline.has_unknown_trait |= keyword.is("trait");
        self.outline.has_alias |= keyword.is("type");
    }

    fn end_of_item(&mut self, keyword: At<'_>) -> Option<usize> {
        let end = keyword.item_end()?.index;
        // If the item's body comes from a metavariable, the end that we found is a later item's.
        if swallows_an_item(&keyword.tokens[keyword.index + 1..end]) {
            self.outline.is_unsure = true;
        }
        Some(end)
    }

    fn follow_call(&mut self, at: At<'_>, name: String, place: Place) {
        let key = key_of_called_macro(at, name, place);
        let Some(Some(body)) = self.bodies.get(&key) else {
            // `thread_local!` is the one macro of std whose arguments show all that it defines.
            if place == Place::AmongItems && !at.is("thread_local") {
                self.outline.is_unsure = true;
            }
            return;
        };
        if self.seen_macros.insert((key, place)) {
            self.scan(body, place);
        }
    }
}

/// The name under which the called macro is in [`MacroBodies`], or an empty one if we cannot tell.
fn key_of_called_macro(at: At<'_>, name: String, place: Place) -> String {
    match at.previous_segment().and_then(At::name) {
        // The impls of an exported macro count even in a function that is dead.
        Some(module) if place == Place::InBlock => unique_macro_name(&module, &name),
        _ if at.follows_separator() || at.is_metavariable() => String::new(),
        _ => name,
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
        // These words start no definition in `const fn`, `'static` and `$type`.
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
    places(tokens).any(|at| {
        let before = at.previous();
        let follows_repetition = before.is_punct('*') && before.previous().group().is_some();
        let is_other_word = at.name().is_some() && !at.is_any(&["for", "where", "as"]);
        let may_start_item = is_other_word || at.attribute().is_some();
        (before.is_metavariable() || follows_repetition) && may_start_item
    })
}

/// Collects the identifiers that a macro may give to something as its name.
fn possible_names(tokens: &[TokenTree], found: &mut BTreeSet<String>) {
    for at in places(tokens).filter(|at| !at.is_attribute_body()) {
        if !at.is_metavariable() && !at.follows_dot() {
            found.extend(at.name());
        }
        // The arguments of a call inside are collected when the scan gets there.
        if at.macro_called().is_none() {
            possible_names(&at.content(), found);
        }
    }
}
