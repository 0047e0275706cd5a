//! Turns a program and the crates it uses into one source file.
//!
//! Every step edits the original text, so layout and comments survive. For each crate that is
//! named, `inline` has `modules` join its files, `attributes` settle its features, `paths` make
//! it fit into a module, and `fastout` write out that macro. Then `prune` and `arms` cut what
//! the program cannot reach, `compact` drops comments, and `limits` names what a single file
//! cannot hold.

mod arms;
mod attributes;
mod cfg;
mod compact;
mod crates;
mod declarations;
mod fastout;
mod inline;
mod input_calls;
mod items;
mod limits;
mod modules;
mod notice;
mod paths;
mod prune;
mod switched_off;
mod syntax;
#[cfg(test)]
mod tests;
mod text;

use std::path::Path;

use anyhow::Result;
use cargo_metadata::Edition;
use judge::cache::Inputs;
use serde::{Deserialize, Serialize};

pub use crates::{Crate, Crates};
use declarations::Declarations;
pub use inline::Glob;
use inline::Inliner;
pub use input_calls::InputCall;
pub use text::{Origin, Text};

/// The last line of every bundle. Only a file that ends with it may be overwritten.
pub const MARKER: &str = "// Bundled by `cargo ps`. Edit the solution, not this file.";

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    pub text: Text,
    /// The solution's files, as `text` names them.
    pub own_files: Vec<String>,
    pub warnings: Vec<String>,
    /// The crates of which something is left.
    crates: Vec<Inlined>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Inlined {
    name: String,
    edition: Edition,
    files: Vec<String>,
}

/// The bundle, and its unpruned text to fall back on. Notes in `inputs` the files that it reads.
pub fn bundle(
    crates: &Crates,
    source: &Path,
    workspace_root: &Path,
    inputs: &mut Inputs,
    unused_globs: &dyn Fn() -> Vec<Glob>,
) -> Result<(Bundle, Text)> {
    let mut inliner = Inliner::new(crates, workspace_root, inputs);
    let (solution, declared) = inliner.program(source, unused_globs)?;
    let too_large = Vec::from_iter(inliner.too_large.iter().map(|&index| &crates.all[index]));
    let (order, modules): (Vec<usize>, Vec<Text>) = inliner.finish().into_iter().unzip();
    let order: Vec<&Crate> = order.into_iter().map(|index| &crates.all[index]).collect();
    let own_files = solution.files();
    let describe = |(krate, module): (&&Crate, &Text)| Inlined {
        name: format!("{} {}", krate.name, krate.version),
        edition: krate.edition,
        files: module.files(),
    };
    let inlined: Vec<Inlined> = order.iter().zip(&modules).map(describe).collect();
    let whole = assemble(solution, &declared, modules)?;

    let mut pruned = prune::prune(&whole)?;
    limits::refuse(&pruned.findings, &order, &too_large, &whole)?;
    // What only the arms that go have named can go too.
    if let Some(text) = arms::without_unreached(&pruned.text)? {
        pruned.text = prune::prune(&text)?.text;
    }
    let kept = pruned.findings.kept_crates;
    let kept_crates = Vec::from_iter(kept.iter().map(|&position| order[position]));
    let bundle = Bundle {
        text: compact::inlined_code(pruned.text)?,
        own_files,
        warnings: limits::warnings(&crates.all[crates.library], &kept_crates),
        crates: kept
            .iter()
            .map(|&position| inlined[position].clone())
            .collect(),
    };
    Ok((bundle, whole))
}

fn assemble(mut solution: Text, declared: &Declarations, modules: Vec<Text>) -> Result<Text> {
    if !modules.is_empty() {
        solution = attributes::soften_lints(&solution)?;
        // `warnings` does not cover a lint that is denied, by default or by the solution.
        let denied = match solution.code.contains("deny(") {
            true => "unused, unsafe_code, missing_docs, nonstandard_style, unreachable_pub, ",
            false => "",
        };
        let mut inlined = Text::from(format!(
            "\n#[allow(warnings, {denied}overflowing_literals)]\n"
        ));
        inlined.push(format!("mod {} {{\n", paths::BUNDLED));
        modules.into_iter().for_each(|module| inlined.push(module));
        inlined.push("}\n");

        let mut place = solution.code.len();
        // A macro is in scope in all the text below it, so a solution's own `assert!` would
        // replace std's in the crates too.
        if declared
            .macros()
            .any(|name| calls_macro(&inlined.code, name))
        {
            let tokens = solution.tokens()?;
            let last_attribute = syntax::first(&tokens).after_inner_attributes().previous();
            place = last_attribute
                .token()
                .map_or(0, |_| last_attribute.range().end);
        }
        solution = solution.edited(vec![(place..place, inlined)]);
    }
    if !solution.code.trim_end().ends_with(MARKER) {
        solution.push(format!("{MARKER}\n"));
    }
    Ok(solution)
}

fn calls_macro(code: &str, name: &str) -> bool {
    has_word(code, &format!("{name}!"))
}

/// Whether `word` stands in `code` other than as the end of a longer name or path.
fn has_word(code: &str, word: &str) -> bool {
    let continues = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    code.match_indices(word)
        .any(|(start, _)| !code[..start].ends_with(continues))
}

impl Bundle {
    /// How the text divides between the solution and each crate, in words.
    pub fn sizes(&self) -> String {
        let tokens = self.text.tokens().unwrap_or_default();
        let mut parts = vec![("the solution".to_owned(), self.text.code.len())];
        if let Some(wrapper) = paths::wrapper(&tokens) {
            let (mut start, crates) = (wrapper.range().start, wrapper.content());
            for body in syntax::places(&crates).filter(|at| at.module_keyword().is_some()) {
                let bytes = body.range().end - std::mem::replace(&mut start, body.range().end);
                parts[0].1 -= bytes;
                parts.push((body.previous().name().unwrap_or_default(), bytes));
            }
        }
        let words = |(name, bytes): (String, usize)| format!("{name} {:.1}", bytes as f64 / 1024.0);
        Vec::from_iter(parts.into_iter().map(words)).join(", ")
    }

    pub fn input_calls(&self) -> Vec<InputCall> {
        input_calls::find(
            &self.text.tokens().unwrap_or_default(),
            &self.text,
            &self.own_files,
        )
    }

    /// The first place in the solution's own code, outside comments, with one of `words`.
    pub fn own_line_with(&self, words: &[&str]) -> Option<String> {
        self.text.lines().find_map(|(line, origin)| {
            let origin =
                origin.filter(|origin| self.own_files.iter().any(|file| **file == *origin.file))?;
            let code = line.split("//").next()?.replace("std::", "");
            words
                .iter()
                .any(|word| has_word(&code, word))
                .then(|| origin.to_string())
        })
    }
}
