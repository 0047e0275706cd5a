//! Settles a crate's features, and drops the attributes that a module cannot or need not keep.

use anyhow::Result;
use proc_macro2::TokenTree;

use super::cfg::{self, Features};
use super::switched_off;
use super::syntax::{first, places, At};
use super::text::{Edit, Text};

/// A solution keeps everything that it can. An inlined crate also loses its documentation, and
/// the code that is switched off on the judge.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Solution,
    InlinedCrate,
}

pub fn settle(text: &Text, features: &Features, owner: Owner) -> Result<Text> {
    let mut features = features.clone();
    features.extend((owner == Owner::InlinedCrate).then(|| cfg::OPTIMISED.to_owned()));
    let mut settler = Settler {
        text,
        features: &features,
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
        let mut at = first(tokens);
        while at.token().is_some() {
            let may_cut = self.owner == Owner::InlinedCrate && within <= Within::Code;
            if let Some(last) = may_cut
                .then(|| switched_off::last_token(at, self.features))
                .flatten()
            {
                self.edits.push(self.text.deletion(at.through(last)));
                at = last;
            } else if let Some(brackets) = at.attribute() {
                if self.drops(at, brackets, within) {
                    self.edits.push(self.text.deletion(at.through(brackets)));
                    at = brackets;
                }
            } else if at.group().is_some() {
                self.walk(&at.content(), enter(at, within));
            } else if within == Within::Predicate
                && at.is("debug_assertions")
                && self.owner == Owner::InlinedCrate
            {
                // All or none, so that the bundle still compiles without `-O`.
                self.edits.push((at.range(), "any()".into()));
            } else if within == Within::Predicate && at.is_any(&["feature", cfg::IN_BUNDLE]) {
                // Bare rustc has none of these, so those that are off need no change.
                if cfg::holds(&tokens[at.index..], self.features) == Some(true) {
                    let last = at.assigned_string().map_or(at, |(_, literal)| literal);
                    self.edits.push((at.through(last), "all()".into()));
                }
            }
            at = at.next();
        }
    }

    fn drops(&self, pound: At<'_>, brackets: At<'_>, within: Within) -> bool {
        let content = brackets.content();
        let name = first(&content);
        let of_crate = within == Within::CrateRoot && pound.inner_attribute().is_some();
        match within {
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
