//! Settles a crate's features, and drops the attributes that a module cannot or need not keep.

use anyhow::Result;
use proc_macro2::TokenTree;

use super::syntax::{first, places, At};
use super::text::{Edit, Text};
use super::{cfg, comments, switched_off, Features};

/// A solution keeps everything that it can. An inlined crate also loses its documentation, and
/// the code that is switched off on the judge.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Solution,
    InlinedCrate,
}

pub fn settle(text: &Text, features: &Features, owner: Owner) -> Result<Text> {
    let mut settler = Settler {
        text,
        features,
        owner,
        edits: Vec::new(),
    };
    settler.walk(&text.tokens()?, Within::CrateRoot);
    Ok(text.edited(settler.edits))
}

/// Turns the crate's `#![forbid]` into `#![deny]`, which inlined code can switch off again.
pub fn soften_lints(text: &Text) -> Result<Text> {
    let tokens = text.tokens()?;
    let contents = places(&tokens)
        .filter_map(At::inner_attribute)
        .map(At::content);
    let forbidding = contents.filter(|content| first(content).is("forbid"));
    Ok(text.edited(
        forbidding
            .map(|content| (first(&content).range(), "deny".into()))
            .collect(),
    ))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Within {
    CrateRoot,
    Code,
    MacroDefinition,
    MacroCall,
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
        let (mut at, mut is_in_notice) = (first(tokens), false);
        while at.token().is_some() {
            let may_cut = self.owner == Owner::InlinedCrate && within <= Within::Code;
            let doc = at
                .attribute()
                .map(|_| &self.text.code[at.range()])
                .filter(|code| may_cut && code.starts_with('/'));
            is_in_notice = doc.is_some_and(|doc| is_in_notice || comments::is_notice(doc));
            let switched_off = may_cut.then(|| switched_off::last_token(at, self.features));
            if let Some(last) = switched_off.flatten() {
                // With the comments above it, unless those head the module.
                let is_first = at.index == first(tokens).after_inner_attributes().index;
                let start = if is_first {
                    at.range().start
                } else {
                    at.previous().range().end
                };
                self.edits.push((start..last.range().end, Text::default()));
                at = last;
            } else if let Some(brackets) = at.attribute() {
                if is_in_notice {
                    // As a plain comment, it needs nothing to document.
                    let mark = at.range().start + "//".len();
                    self.edits.push((mark..mark + 1, Text::default()));
                    at = brackets;
                } else if self.drops(at, brackets, within) {
                    self.edits.push(self.text.deletion(at.through(brackets)));
                    at = brackets;
                }
            } else if at.group().is_some() {
                self.walk(&at.content(), enter(at, within));
            } else if within == Within::Predicate {
                self.settle_in_predicate(at);
            }
            at = at.next();
        }
    }

    fn settle_in_predicate(&mut self, at: At<'_>) {
        let value = at.assigned_string();
        // Bare rustc has no features, so those that are off need no change.
        let is_on = |(name, _): &(String, At<'_>)| self.features.contains(name);
        if at.is(cfg::IN_BUNDLE) || at.is("feature") && value.as_ref().is_some_and(is_on) {
            let last = value.map_or(at, |(_, literal)| literal);
            self.edits.push((at.through(last), "all()".into()));
        } else if let Some((_, path)) = value.filter(|_| at.is("path")) {
            self.edits.push((path.range(), "\"\"".into()));
        }
    }

    fn drops(&self, pound: At<'_>, brackets: At<'_>, within: Within) -> bool {
        let content = brackets.content();
        let name = first(&content);
        let of_crate = within == Within::CrateRoot && pound.inner_attribute().is_some();
        match within {
            // The module's file has been filled in, and where it lay is private.
            _ if name.is("path") && within != Within::MacroCall => true,
            _ if self.owner == Owner::Solution => false,
            Within::CrateRoot | Within::Code => {
                of_crate
                    || name.is_any(&["doc", "allow", "warn", "deny", "forbid", "must_use"])
                    || cfg::expand(vec![content.clone()], self.features).is_empty()
                    || cfg::keeps_item(&content, self.features) == Some(true)
            }
            // Macros may match on attributes, so only `///` in their definitions can go.
            Within::MacroDefinition => self.text.code[pound.range()].starts_with('/'),
            Within::MacroCall | Within::Predicate => false,
        }
    }
}

fn enter(group: At<'_>, outer: Within) -> Within {
    let called = group.macro_called();
    let inner = if called
        .unwrap_or(group.previous())
        .is_any(&["cfg", "cfg_attr"])
    {
        Within::Predicate
    } else if called.is_some() {
        Within::MacroCall
    } else if group.macro_rules_keyword().is_some() {
        Within::MacroDefinition
    } else {
        Within::Code
    };
    inner.max(outer)
}
