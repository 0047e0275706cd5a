//! Settles a crate's features, and drops the attributes that a module cannot or need not keep.

use anyhow::Result;
use proc_macro2::TokenTree;

use crate::crates::Features;
use crate::syntax::{first, places, At};
use crate::text::{Edit, Text};
use crate::{cfg, comments, switched_off};

/// An inlined crate does not need these: they only document, or make the compiler stricter.
const NEEDLESS: [&str; 5] = ["doc", "warn", "deny", "forbid", "must_use"];

/// A solution keeps everything that it can. An inlined crate also loses its comments, and the
/// code that is switched off on the judge.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Solution,
    InlinedCrate,
}

pub fn settle(text: &Text, features: &Features, owner: Owner) -> Result<Text> {
    let tokens = text.tokens()?;
    let mut settler = Settler {
        text,
        features,
        owner,
        edits: Vec::new(),
    };
    if owner == Owner::InlinedCrate {
        settler.edits = comments::removals(text, &tokens);
    }
    settler.walk(&tokens, Within::CrateRoot);
    Ok(text.edited(settler.edits))
}

/// Turns the crate's `#![forbid]` into `#![deny]`, which inlined code can switch off again.
pub fn soften_lints(text: &Text) -> Result<Text> {
    let tokens = text.tokens()?;
    let mut edits: Vec<Edit> = Vec::new();
    for brackets in places(&tokens).filter_map(At::inner_attribute) {
        let content = brackets.content();
        if first(&content).is("forbid") {
            edits.push((first(&content).range(), "deny".into()));
        }
    }
    Ok(text.edited(edits))
}

/// Where tokens stand. Inside a later variant, the earlier ones no longer apply.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Within {
    CrateRoot,
    Code,
    MacroDefinition,
    MacroCall,
    /// The arguments of `cfg` or `cfg_attr`.
    Predicate,
}

struct Settler<'a> {
    text: &'a Text,
    features: &'a Features,
    owner: Owner,
    edits: Vec<Edit>,
}

impl Settler<'_> {
    fn walk(&mut self, tokens: &[TokenTree], within: Within) {
        let mut at = first(tokens);
        while at.token().is_some() {
            at = self.settle_from(at, within).next();
        }
    }

    /// Returns the last token that it has dealt with.
    fn settle_from<'t>(&mut self, at: At<'t>, within: Within) -> At<'t> {
        if let Some(brackets) = at.attribute() {
            return self.settle_attribute(at, brackets, within);
        }
        if at.group().is_some() {
            self.walk(&at.content(), enter(at, within));
        } else if within == Within::Predicate {
            self.settle_in_predicate(at);
        }
        at
    }

    fn settle_attribute<'t>(&mut self, pound: At<'t>, brackets: At<'t>, within: Within) -> At<'t> {
        let is_inlined = self.owner == Owner::InlinedCrate;
        if is_inlined && within <= Within::Code {
            if let Some(last) = switched_off::last_token(pound, self.features) {
                self.cut_switched_off(pound, last);
                return last;
            }
        }
        if is_inlined && self.is_doc_comment(pound) {
            return self.settle_doc_comment(pound, brackets, within);
        }
        if self.drops(pound, brackets, within) {
            self.edits.push(self.text.deletion(pound.through(brackets)));
            return brackets;
        }
        // The walk goes on into the brackets, where a `cfg` may name a feature.
        pound
    }

    /// The notices above the code go with it, unless they head the module.
    fn cut_switched_off(&mut self, start: At<'_>, last: At<'_>) {
        let heads_module = start.index == first(start.tokens).after_inner_attributes().index;
        let from = if heads_module {
            start.range().start
        } else {
            start.previous().range().end
        };
        self.edits.push((from..last.range().end, Text::default()));
    }

    fn is_doc_comment(&self, pound: At<'_>) -> bool {
        pound.attribute().is_some() && self.text.code[pound.range()].starts_with('/')
    }

    fn settle_doc_comment<'t>(
        &mut self,
        pound: At<'t>,
        brackets: At<'t>,
        within: Within,
    ) -> At<'t> {
        let range = pound.range();
        if within >= Within::MacroCall {
            // The macro may need an attribute here, so only the comment's text goes.
            let empty = match pound.inner_attribute() {
                Some(_) => "#![doc = \"\"]",
                None => "#[doc = \"\"]",
            };
            self.edits.push((range, empty.into()));
        } else if within <= Within::Code
            && comments::has_notice_mark(&self.text.code[range.clone()])
        {
            return self.keep_as_notice(pound);
        } else {
            self.edits.push(self.text.deletion(range));
        }
        brackets
    }

    /// Makes plain comments of the doc comments from `pound` on, since a plain one needs no item
    /// below it. Returns the last of their tokens.
    fn keep_as_notice<'t>(&mut self, mut pound: At<'t>) -> At<'t> {
        let is_inner = pound.inner_attribute().is_some();
        while self.is_doc_comment(pound) && pound.inner_attribute().is_some() == is_inner {
            let third_character = pound.range().start + "//".len();
            self.edits
                .push((third_character..third_character + 1, Text::default()));
            pound = pound.attribute().unwrap_or(pound).next();
        }
        pound.previous()
    }

    fn settle_in_predicate(&mut self, at: At<'_>) {
        // `all()` always holds. A feature that is off needs no change, since bare rustc has none.
        if at.is(cfg::IN_BUNDLE) {
            self.edits.push((at.range(), "all()".into()));
            return;
        }
        let Some((value, literal)) = at.assigned_string() else {
            return;
        };
        if at.is("feature") && self.features.contains(&value) {
            self.edits.push((at.through(literal), "all()".into()));
        } else if at.is("path") {
            self.edits.push((literal.range(), "\"\"".into()));
        }
    }

    fn drops(&self, pound: At<'_>, brackets: At<'_>, within: Within) -> bool {
        let content = brackets.content();
        // The module's file has been filled in, and where it lay is private.
        if first(&content).is("path") && within != Within::MacroCall {
            return true;
        }
        // A macro may match on the attributes inside it.
        if self.owner == Owner::Solution || within > Within::Code {
            return false;
        }
        if cfg::keeps_item(&content, self.features) == Some(true) {
            return true;
        }
        let is_of_crate = within == Within::CrateRoot && pound.inner_attribute().is_some();
        let applied = cfg::expand(vec![content], self.features);
        let mut contents = applied.iter().map(|attribute| &attribute.content[..]);
        if is_of_crate {
            // A module can have none of a crate's attributes but those on lints.
            return applied.is_empty() || !contents.all(allows_lint_of_rustc);
        }
        contents.all(is_needless)
    }
}

fn is_needless(attribute: &[TokenTree]) -> bool {
    let name = first(attribute);
    let allows_only_clippy = name.is("allow") && !allows_lint_of_rustc(attribute);
    name.is_any(&NEEDLESS) || allows_only_clippy
}

/// Such a lint may be an error unless it is allowed. The lints of Clippy have paths.
fn allows_lint_of_rustc(attribute: &[TokenTree]) -> bool {
    let lints = cfg::arguments(attribute);
    first(attribute).is("allow") && lints.iter().any(|lint| lint.len() == 1)
}

fn enter(group: At<'_>, outer: Within) -> Within {
    let called_macro = group.macro_called();
    let name = called_macro.unwrap_or(group.previous());
    let inner = if name.is_any(&["cfg", "cfg_attr"]) {
        Within::Predicate
    } else if called_macro.is_some() {
        Within::MacroCall
    } else if group.macro_rules_keyword().is_some() {
        Within::MacroDefinition
    } else {
        Within::Code
    };
    inner.max(outer)
}
