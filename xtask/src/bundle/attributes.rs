//! Settles a crate's features, and drops the attributes that a module cannot or need not keep.

use anyhow::Result;
use proc_macro2::TokenTree;

use super::cfg::{self, Features};
use super::syntax::{first, inside, places, At};
use super::text::{Edit, Text};

/// A solution keeps everything that it can; an inlined crate also loses its documentation.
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
    let inner = places(&tokens).filter(|at| at.by(1).is_punct('!'));
    let contents = inner
        .filter_map(At::attribute)
        .filter_map(At::group)
        .map(inside);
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
            if let Some(brackets) = at.attribute() {
                if self.drops(at, brackets, within) {
                    let range = at.range().start..brackets.range().end;
                    self.edits.push(self.text.deletion(range));
                    at = brackets;
                }
            } else if let Some(group) = at.group() {
                self.walk(&inside(group), enter(at, within));
            } else if within == Within::Predicate && at.is("feature") {
                // Bare rustc has no features, so those that are off need no change.
                if cfg::holds(&tokens[at.index..], self.features) == Some(true) {
                    let range = at.range().start..at.by(2).range().end;
                    self.edits.push((range, "all()".into()));
                }
            }
            at = at.by(1);
        }
    }

    fn drops(&self, pound: At<'_>, brackets: At<'_>, within: Within) -> bool {
        let content = brackets.group().map(inside).unwrap_or_default();
        let name = first(&content);
        let of_crate = within == Within::CrateRoot && pound.by(1).is_punct('!');
        match within {
            _ if self.owner == Owner::Solution => false,
            Within::CrateRoot | Within::Code => {
                of_crate
                    || name.is_any(&["doc", "allow", "warn", "deny", "forbid", "must_use"])
                    || cfg::keeps_item(&content, self.features) == Some(true)
            }
            // Macros may match on attributes, so only `///` in their definitions can go.
            Within::MacroDefinition => self.text.code[pound.range()].starts_with('/'),
            Within::MacroCall | Within::Predicate => false,
        }
    }
}

fn enter(group: At<'_>, outer: Within) -> Within {
    let is_call = group.by(-2).calls_macro();
    let inner = if group
        .by(if is_call { -2 } else { -1 })
        .is_any(&["cfg", "cfg_attr"])
    {
        Within::Predicate
    } else if is_call {
        Within::MacroCall
    } else if group.by(-1).defines_macro() {
        Within::MacroDefinition
    } else {
        Within::Code
    };
    inner.max(outer)
}
