//! Turns a program and the crates it uses into one source file.
//!
//! Every step edits the original text, so layout and comments survive. For each crate that is
//! named, `inline` has `modules` join its files, `attributes` settle its features, `paths` make
//! it fit into a module, and `fastout` write out that macro. Then `prune` cuts what the program
//! cannot reach, and `limits` names what a single file cannot hold.

mod attributes;
mod cfg;
mod compact;
mod crates;
mod declarations;
mod fastout;
mod inline;
mod limits;
mod modules;
mod notice;
mod paths;
mod prune;
mod syntax;
#[cfg(test)]
mod tests;
mod text;

use std::path::Path;

use anyhow::Result;
use cargo_metadata::Edition;
use serde::{Deserialize, Serialize};

use crate::cache::Inputs;
use crates::Crate;
pub use crates::Crates;
use declarations::Declarations;
use inline::Inliner;
pub use text::Text;

/// The last line of every bundle. Only a file that ends with it may be overwritten.
pub const MARKER: &str = "// Bundled by `cargo ps`. Edit the solution, not this file.";

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    pub text: Text,
    /// To fall back on.
    pub unpruned: Option<Text>,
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

/// Notes in `inputs` the files that it reads.
pub fn bundle(
    crates: &Crates,
    source: &Path,
    workspace_root: &Path,
    inputs: &mut Inputs,
) -> Result<Bundle> {
    let mut inliner = Inliner::new(crates, workspace_root, inputs);
    let (solution, declared) = inliner.program(source)?;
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

    let pruned = prune::prune(&whole)?;
    limits::refuse(&pruned.findings, &order, &too_large, &whole)?;
    let kept = pruned.findings.kept_crates;
    let kept_crates = Vec::from_iter(kept.iter().map(|&position| order[position]));
    Ok(Bundle {
        text: compact::inlined_code(pruned.text)?,
        unpruned: Some(whole),
        own_files,
        warnings: limits::warnings(&crates.all[crates.library], &kept_crates),
        crates: kept
            .iter()
            .map(|&position| inlined[position].clone())
            .collect(),
    })
}

fn assemble(mut solution: Text, declared: &Declarations, modules: Vec<Text>) -> Result<Text> {
    if !modules.is_empty() {
        let mut inlined = Text::from(
            "\n// The parts of the library and of other crates that the solution uses.\n",
        );
        inlined.push("#[allow(warnings, unused, unsafe_code, missing_docs, nonstandard_style, overflowing_literals)]\n");
        inlined.push(format!("mod {} {{\n", paths::BUNDLED));
        modules.into_iter().for_each(|module| inlined.push(module));
        inlined.push("}\n");

        solution = attributes::soften_lints(&solution)?;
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
    solution.push(format!("{MARKER}\n"));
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
