//! Turns a program and the crates that it uses into one source file. The way in is [`bundle`].
//!
//! Every step edits the original `text`, so the solution's layout and comments survive, and each
//! line knows its origin. In order:
//!
//! | file | does |
//! |---|---|
//! | `inline` | makes a module of each crate that is named, by the next five |
//! | `modules` | joins a crate's files |
//! | `attributes`, `switched_off` | settle its features, and drop what is off |
//! | `declarations`, `paths` | make its paths and macros fit into a module |
//! | `fastout` | writes out proconio's `#[fastout]` |
//! | `notice` | credits its authors |
//! | `prune` | cuts what the program cannot reach |
//! | `limits` | names what a single file cannot hold |
//! | `arms` | cuts the arms of macros that rustc finds unused |
//! | `comments`, `compact` | drop the crates' comments, but for licence notices |
//!
//! `syntax` asks questions of tokens, `items` has syn split them, and `cfg` evaluates conditions.

mod arms;
mod attributes;
mod cfg;
mod comments;
mod compact;
mod crates;
mod declarations;
mod fastout;
mod inline;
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

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use crates::{Crate, Features};
use declarations::Declarations;
use inline::Inliner;
pub use text::{Origin, Text};

/// The last line of every bundle.
pub const MARKER: &str = "// Bundled by `cargo ps`. Edit the solution, not this file.";

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    pub text: Text,
    /// The solution's files, as `text` names them.
    pub own_files: Vec<String>,
    pub warnings: Vec<String>,
    /// The crates of which something is left.
    pub crates: Vec<Crate>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
    /// Before pruning. Only a new bundle has it.
    #[serde(skip)]
    whole: Text,
}

/// `crates` are those that the dependencies' indexes stand for. Origins name files relative to
/// `root`, where they can.
///
/// `unused_arms` gives a program to rustc, and returns the offsets at which its lint
/// `unused_macro_rules` points: none, if the program does not compile.
pub fn bundle(
    program: &Crate,
    crates: &[Crate],
    root: &Path,
    unused_arms: impl Fn(&str) -> Vec<usize>,
) -> Result<Bundle> {
    let mut inliner = Inliner::new(program, crates, root);
    let (solution, declared) = inliner.program()?;
    let own_files = solution.files();
    // A crate comes before its dependencies.
    let (order, modules): (Vec<&Crate>, Vec<Text>) = inliner.modules.into_iter().rev().unzip();
    let whole = assemble(solution, &declared, modules)?;

    let mut pruned = prune::prune(&whole)?;
    limits::refuse(&pruned.findings, &order, &inliner.too_large, &whole)?;
    let kept = Vec::from_iter(
        pruned
            .findings
            .kept_crates
            .iter()
            .map(|&at| order[at].clone()),
    );
    // What only the arms that go have named can go too.
    if let Some(text) = arms::without_unused(&pruned.text, unused_arms)? {
        pruned = prune::prune(&text)?;
    }
    Ok(Bundle {
        text: compact::inlined_code(&pruned.text)?,
        own_files,
        warnings: limits::warnings(program, &kept),
        crates: kept,
        sources: inliner.sources,
        whole,
    })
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

/// Other than as the end of a longer name or path.
fn calls_macro(code: &str, name: &str) -> bool {
    let continues = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    code.match_indices(&format!("{name}!"))
        .any(|(start, _)| !code[..start].ends_with(continues))
}

impl Bundle {
    /// Whether the place is in one of the solution's files.
    pub fn is_own(&self, origin: &Origin) -> bool {
        self.own_files.iter().any(|file| **file == *origin.file)
    }

    /// The text with its crates whole, to fall back on.
    pub fn unpruned(&self) -> Result<Text> {
        compact::inlined_code(&self.whole)
    }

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
}
