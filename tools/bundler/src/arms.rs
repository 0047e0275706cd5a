//! Cuts the arms that no call takes from the crates' exported macros. rustc says which those are.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};

use crate::syntax::{first, places, At};
use crate::text::{Edit, Text};
use crate::{cfg, paths};

struct Macro {
    name: String,
    /// The whole definition, with its attributes.
    definition: Range<usize>,
    /// The code of its `#[cfg]` attributes.
    conditions: String,
    arms: Vec<Range<usize>>,
}

/// A copy of the bundle in which rustc's lint sees the macros. The lint passes over exported ones
/// and over names that start with `_`, so here they are private and have other names.
struct Probe {
    code: String,
    arms: Vec<ProbedArm>,
}

struct ProbedArm {
    start_in_probe: usize,
    range_in_bundle: Range<usize>,
}

/// Returns `None` if every arm stays.
pub fn without_unused(text: &Text, ask_rustc: impl Fn(&str) -> Vec<usize>) -> Result<Option<Text>> {
    let tokens = text.tokens()?;
    let mut macros: Vec<Macro> = Vec::new();
    if let Some(wrapper) = paths::wrapper(&tokens) {
        find_exported(&wrapper.content(), &mut macros);
    }
    if macros.iter().all(|found| found.arms.len() < 2) {
        return Ok(None);
    }
    // Our rustc would not see a call that only the judge's system compiles.
    if cfg::depends_on_system(&tokens) {
        return Ok(None);
    }
    let probe = Probe::of(text, &macros);
    let unused = ask_rustc(&probe.code);
    let mut edits: Vec<Edit> = Vec::new();
    for arm in probe.arms {
        if unused.contains(&arm.start_in_probe) {
            edits.push(text.deletion(arm.range_in_bundle));
        }
    }
    if edits.is_empty() {
        return Ok(None);
    }
    Ok(Some(text.edited(edits)))
}

impl Probe {
    fn of(text: &Text, macros: &[Macro]) -> Probe {
        let removals = macros
            .iter()
            .map(|found| (found.definition.clone(), Text::default()));
        let without_macros = text.edited(removals.collect());
        let mut probe = Probe {
            // A macro that is not exported cannot be imported by `pub use`.
            code: without_macros.code.replace("pub use ", "pub(crate) use "),
            arms: Vec::new(),
        };
        for found in macros {
            probe.append(found, text);
        }
        probe
    }

    fn append(&mut self, found: &Macro, text: &Text) {
        let Macro {
            name, conditions, ..
        } = found;
        self.code += &format!("{conditions} macro_rules! x{name} {{\n");
        for arm in &found.arms {
            self.arms.push(ProbedArm {
                start_in_probe: self.code.len(),
                range_in_bundle: arm.clone(),
            });
            self.code += text.code[arm.clone()].trim_end_matches(';');
            self.code += ";\n";
        }
        self.code += &format!("}}\n{conditions} use x{name} as {name};\n");
    }
}

fn find_exported(module: &[TokenTree], found: &mut Vec<Macro>) {
    for at in places(module) {
        if at.module_keyword().is_some() {
            find_exported(&at.content(), found);
        }
        let Some(keyword) = at.macro_rules_keyword() else {
            continue;
        };
        if keyword.has_attribute("macro_export") {
            found.push(Macro {
                name: at.previous().name().unwrap_or_default(),
                definition: keyword.item_start().through(with_semicolon(at)),
                conditions: conditions_before(keyword),
                arms: places(&at.content()).filter_map(arm_around).collect(),
            });
        }
    }
}

fn conditions_before(keyword: At<'_>) -> String {
    let mut code = String::new();
    for content in keyword.attributes_before() {
        if first(&content).is("cfg") {
            code += &format!("#[{}]", TokenStream::from_iter(content));
        }
    }
    code
}

/// The range of `(matcher) => {transcriber};`, if `head` is the `>` of one.
fn arm_around(head: At<'_>) -> Option<Range<usize>> {
    let matcher = head.previous().previous();
    let transcriber = head.next();
    if !head.is_arrow_head() || matcher.group().is_none() || transcriber.group().is_none() {
        return None;
    }
    Some(matcher.through(with_semicolon(transcriber)))
}

fn with_semicolon(last: At<'_>) -> At<'_> {
    if last.next().is_punct(';') {
        return last.next();
    }
    last
}
