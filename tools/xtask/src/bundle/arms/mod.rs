//! Cuts the arms that no call reaches from the crates' exported macros.
//!
//! Every call is expanded as rustc would expand it, and the arms that it takes are noted. A macro
//! stays whole if one of its calls cannot be followed: one that another macro fills in, or one
//! that `expand` is in doubt about. Macros are known by name, so a call counts for all of its name.

mod expand;

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use proc_macro2::TokenTree;

use super::paths;
use super::syntax::{places, At};
use super::text::{Edit, Text};
use expand::{lex, Doubt, Token};

/// Ends the expansion of a macro that grows without bound.
const MOST_CALLS: usize = 5000;
const MOST_ARGUMENTS: usize = 2000;

struct Macro {
    names: Vec<String>,
    arms: Vec<Arm>,
}

struct Arm {
    range: Range<usize>,
    matcher: Vec<Token>,
    transcriber: Vec<Token>,
}

/// `None` if every arm stays.
pub fn without_unreached(text: &Text) -> Result<Option<Text>> {
    let tokens = text.tokens()?;
    let inlined = paths::wrapper(&tokens).map_or(0..0, At::range);
    let mut survey = Survey::default();
    survey.read(&tokens, &inlined);
    let (mut macros, mut calls, aliases) = (survey.macros, survey.calls, aliases(&tokens));
    for names in macros.iter_mut().map(|found| &mut found.names) {
        while let Some((_, new)) = aliases
            .iter()
            .find(|(old, new)| names.contains(old) && !names.contains(new))
        {
            names.push(new.clone());
        }
    }
    // A name that a macro fills in was handed to some macro, and to none of std's.
    let mut all = calls.clone();
    macros
        .iter()
        .flat_map(|found| &found.arms)
        .for_each(|arm| find_calls(&arm.transcriber, &mut all));
    let is_bundled = |name: &String| {
        text.code.contains(&format!("macro_rules! {name}"))
            || aliases.iter().any(|(_, new)| new == name)
    };
    all.retain(|call| call.name.as_ref().is_none_or(is_bundled));
    let is_handed = |name: &String| {
        all.iter()
            .any(|call| expand::has_bare_word(&call.arguments, name))
    };
    let (mut seen, mut reached) = (HashSet::new(), HashSet::new());
    while let Some(call) = calls.pop() {
        if !seen.insert(call.clone()) {
            continue;
        }
        let is_followed = seen.len() < MOST_CALLS && call.arguments.len() < MOST_ARGUMENTS;
        let may_be_meant = |found: &&Macro| match &call.name {
            Some(name) => found.names.contains(name),
            None => found.names.iter().any(is_handed),
        };
        for found in macros.iter().filter(may_be_meant) {
            let taken = is_followed.then(|| found.arm_for(&call)).flatten();
            let whole = || {
                found
                    .arms
                    .iter()
                    .map(|arm| (arm, arm.transcriber.clone()))
                    .collect()
            };
            for (arm, code) in taken.map_or_else(whole, |taken| vec![taken]) {
                reached.insert(arm.range.start);
                find_calls(&code, &mut calls);
            }
        }
    }
    let is_reached = |arm: &Arm| reached.contains(&arm.range.start);
    let called = macros
        .iter()
        .filter(|found| found.arms.iter().any(is_reached));
    let unreached = called
        .flat_map(|found| &found.arms)
        .filter(|arm| !is_reached(arm));
    let edits: Vec<Edit> = unreached
        .map(|arm| text.deletion(arm.range.clone()))
        .collect();
    Ok((!edits.is_empty()).then(|| text.edited(edits)))
}

impl Macro {
    /// The first arm that fits, and what it makes.
    fn arm_for(&self, call: &Call) -> Option<(&Arm, Vec<Token>)> {
        if call.name.is_none() || expand::has_holes(&call.arguments) {
            return None;
        }
        for arm in &self.arms {
            match expand::expand(&arm.matcher, &arm.transcriber, &call.arguments) {
                Ok(None) => {}
                Ok(Some(code)) => return Some((arm, code)),
                Err(Doubt) => break,
            }
        }
        None
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Call {
    /// `None` if a macro fills it in.
    name: Option<String>,
    arguments: Vec<Token>,
}

fn find_calls(code: &[Token], calls: &mut Vec<Call>) {
    for (index, token) in code.iter().enumerate() {
        let Token::Group(_, arguments) = token else {
            continue;
        };
        if let [before @ .., Token::Word(name), bang] = &code[..index] {
            let name = before
                .last()
                .is_none_or(|last| !last.is("$"))
                .then(|| name.replace("r#", ""));
            calls.extend(bang.is("!").then(|| Call {
                name,
                arguments: arguments.clone(),
            }));
        }
        find_calls(arguments, calls);
    }
}

#[derive(Default)]
struct Survey {
    macros: Vec<Macro>,
    /// Those outside `macros`.
    calls: Vec<Call>,
}

impl Survey {
    fn read(&mut self, tokens: &[TokenTree], inlined: &Range<usize>) {
        for at in places(tokens) {
            let is_exported = |keyword: At<'_>| {
                keyword.has_attribute("macro_export") && inlined.contains(&at.range().start)
            };
            if at.macro_rules_keyword().is_some_and(is_exported) {
                let names = Vec::from_iter(at.previous().name());
                self.macros.push(Macro {
                    names,
                    arms: arms(&at.content()),
                });
            } else if at.macro_called().or(at.macro_rules_keyword()).is_some() {
                find_calls(&lex(&tokens[at.index - 2..=at.index]), &mut self.calls);
            } else {
                self.read(&at.content(), inlined);
            }
        }
    }
}

/// Each `old as new`.
fn aliases(tokens: &[TokenTree]) -> Vec<(String, String)> {
    let at_or_in = |at: At<'_>| {
        at.name()
            .zip(at.alias())
            .into_iter()
            .chain(aliases(&at.content()))
    };
    places(tokens).flat_map(at_or_in).collect()
}

fn arms(rules: &[TokenTree]) -> Vec<Arm> {
    let arm = |head: At<'_>| {
        let (matcher, transcriber) = (head.previous().previous(), head.next());
        let last = Some(transcriber.next())
            .filter(|at| at.is_punct(';'))
            .unwrap_or(transcriber);
        Some(Arm {
            range: matcher
                .group()
                .and(transcriber.group())
                .map(|_| matcher.through(last))?,
            matcher: lex(&matcher.content()),
            transcriber: lex(&transcriber.content()),
        })
    };
    places(rules)
        .filter(|at| at.is_arrow_head())
        .filter_map(arm)
        .collect()
}
