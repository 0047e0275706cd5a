//! Cuts the arms that no call takes from the crates' exported macros. rustc says which those are.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};

use super::paths;
use super::syntax::{first, places, At};
use super::text::{Edit, Text};

struct Macro {
    name: String,
    /// With its attributes.
    definition: Range<usize>,
    /// Its `#[cfg]`s.
    conditions: String,
    arms: Vec<Range<usize>>,
}

/// `None` if every arm stays.
pub fn without_unused(text: &Text, ask_rustc: impl Fn(&str) -> Vec<usize>) -> Result<Option<Text>> {
    let (tokens, mut macros) = (text.tokens()?, Vec::new());
    if let Some(wrapper) = paths::wrapper(&tokens) {
        find_exported(&wrapper.content(), &mut macros);
    }
    if macros.iter().all(|found| found.arms.len() < 2) {
        return Ok(None);
    }
    // The lint passes over exported macros and names that start with `_`. So rustc gets a copy
    // in which they have other names, and stand at the root without being exported.
    let removals = macros
        .iter()
        .map(|found| (found.definition.clone(), Text::default()));
    let mut copy = text
        .edited(removals.collect())
        .code
        .replace("pub use ", "pub(crate) use ");
    let mut arms: Vec<(usize, Range<usize>)> = Vec::new();
    for found in &macros {
        let (name, conditions) = (&found.name, &found.conditions);
        copy += &format!("{conditions} macro_rules! x{name} {{\n");
        for arm in &found.arms {
            arms.push((copy.len(), arm.clone()));
            copy += text.code[arm.clone()].trim_end_matches(';');
            copy += ";\n";
        }
        copy += &format!("}}\n{conditions} use x{name} as {name};\n");
    }
    let unused = ask_rustc(&copy);
    arms.retain(|(start, _)| unused.contains(start));
    let edits: Vec<Edit> = arms
        .into_iter()
        .map(|(_, arm)| text.deletion(arm))
        .collect();
    Ok((!edits.is_empty()).then(|| text.edited(edits)))
}

fn find_exported(module: &[TokenTree], found: &mut Vec<Macro>) {
    for at in places(module) {
        if at.module_keyword().is_some() {
            find_exported(&at.content(), found);
        } else if let Some(keyword) = at
            .macro_rules_keyword()
            .filter(|keyword| keyword.has_attribute("macro_export"))
        {
            let attributes = keyword.attributes_before().into_iter();
            let conditions = attributes.filter(|content| first(content).is("cfg"));
            found.push(Macro {
                conditions: conditions
                    .map(|content| format!("#[{}]", TokenStream::from_iter(content)))
                    .collect(),
                name: at.previous().name().unwrap_or_default(),
                definition: keyword.item_start().through(with_semicolon(at)),
                arms: places(&at.content()).filter_map(arm_around).collect(),
            });
        }
    }
}

/// For the `>` of `(matcher) => {transcriber};`.
fn arm_around(head: At<'_>) -> Option<Range<usize>> {
    let (matcher, transcriber) = (head.previous().previous(), head.next());
    matcher.group().and(transcriber.group())?;
    head.is_arrow_head()
        .then(|| matcher.through(with_semicolon(transcriber)))
}

fn with_semicolon(last: At<'_>) -> At<'_> {
    Some(last.next())
        .filter(|at| at.is_punct(';'))
        .unwrap_or(last)
}
