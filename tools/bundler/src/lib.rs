//! Turns a program and the crates that it uses into one source file. The way in is [`bundle`],
//! and then [`Bundle::shrink`].
//!
//! Every step edits the original `text`, so the solution's layout and comments survive, and each
//! line knows its origin. In order:
//!
//! | file | does |
//! |---|---|
//! | `inline` | makes a module of each crate that is named, with the help of the next five rows |
//! | `modules` | joins a crate's files |
//! | `attributes`, `switched_off`, `comments` | settle its features, and drop what is off and all comments but licence notices |
//! | `declarations`, `paths` | make its paths and macros fit into a module |
//! | `fastout` | writes out proconio's `#[fastout]` |
//! | `notice` | credits its authors |
//! | `prune` | cuts what the program cannot reach |
//! | `limits` | names what a single file cannot hold |
//! | `arms` | cuts the arms of macros that rustc finds unused |
//! | `compact` | shortens the white space of the crates |
//!
//! `syntax` asks questions of tokens, `items` and `imports` have syn split them, and `cfg` evaluates conditions.
//!
//! # Rare cases
//!
//! - A solution on std alone gains only the [`MARKER`]. The same sources give the same bytes.
//! - From the solution, only unused `mod` files are cut, and the unused `pub use` lines in the others.
//! - An old submission can be a solution again. Its `__bundled` and the names of its macros then
//!   gain an underscore.
//! - If a macro of the solution has the name of one that the crates call, `mod __bundled` comes first.
//! - The arms of exported macros all stay if the bundle has a `cfg` that depends on the system.
//! - `#![forbid(…)]` in a solution that uses crates becomes `#![deny(…)]`, so that they can allow lints.
//! - A licence notice is a comment with `Copyright`, `©`, `SPDX-License` or `Licensed under`, up to
//!   the next blank line or code. One at the head of a module stays if any of the module does, and
//!   any other if the item below it does.
//!
//! In these cases a bundle can behave differently from Cargo's build. The checked build shows it if
//! a sample's output changes.
//!
//! - All code is compiled in the solution's edition. The tool fits older crates to it, and a newer
//!   one gets a warning.
//! - Build scripts are not run, so a `cfg` that one would set is off. One of the solver's gets a
//!   warning. The checked build does not apply that of the solution's package either.
//! - `module_path!`, `file!`, `line!` and `type_name` tell of the bundle, and `stringify!` of its paths.
//! - An `impl` is lost if another crate's macro writes it inside a function that is never used.
//! - In an exported macro, `cfg(feature = …)` is decided by the macro's crate, and `pub(crate)` means
//!   the whole bundle. Otherwise what is private to a crate stays private.
//!
//! These are refused, each with its way out, but only if the judge's build would need them:
//! procedural macros other than `#[fastout]`, `include!` and its kin, `env!`, a module with a
//! crate's name that a glob brings in, and crates with more than 4 MB of code before cutting.

mod arms;
mod attributes;
mod cfg;
mod comments;
mod compact;
mod crates;
mod declarations;
mod fastout;
mod imports;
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

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use crates::{Crate, Features};
use declarations::Declarations;
use inline::{Inlined, Inliner};
pub use paths::BUNDLED;
pub use text::{Edit, Origin, Read, Text};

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
    /// The text before pruning. It is not stored, so only a new bundle has it.
    #[serde(skip)]
    whole: Text,
}

/// Where an inlined crate stands in a bundle.
pub struct CrateSpan {
    /// The name of the crate's module, as in [`Crate::module`].
    pub module: String,
    /// The module's code, with the credits above it.
    pub range: Range<usize>,
    /// Where the module's content starts, and where an inner attribute can go.
    pub content_start: usize,
}

/// `crates` are those that the dependencies' indexes stand for. Origins name files relative to
/// `root`, where they can.
pub fn bundle(program: &Crate, crates: &[Crate], root: &Path, read: Read<'_>) -> Result<Bundle> {
    let mut inliner = Inliner::new(program, crates, root, read);
    let (solution, declared) = inliner.program()?;
    let own_files = solution.files();
    // In the bundle, a crate comes before its dependencies.
    inliner.inlined.reverse();
    let order = Vec::from_iter(inliner.inlined.iter().map(|inlined| inlined.krate));
    let whole = assemble(solution, &declared, inliner.inlined)?;

    let pruned = prune::prune(&whole)?;
    limits::refuse(&pruned.findings, &order, &inliner.too_large)?;
    let kept_positions = pruned.findings.kept_crates.iter();
    let kept = Vec::from_iter(kept_positions.map(|&position| order[position].clone()));
    Ok(Bundle {
        text: pruned.text,
        own_files,
        warnings: limits::warnings(program, &kept),
        crates: kept,
        whole,
    })
}

/// Whether the program needs any of `crates`. One that cannot be read needs none, since the
/// compiler stops at the same mistake.
pub fn names_a_crate(program: &Crate, crates: &[Crate], root: &Path, read: Read<'_>) -> bool {
    let mut inliner = Inliner::new(program, crates, root, read);
    inliner.names_a_crate().unwrap_or(false)
}

/// Calls `read` on the crate's first file, and on each file that one of its modules may be in. It
/// stops at a file with a mistake.
pub fn visit_files(krate: &Crate, read: Read<'_>) {
    let _ = modules::join(krate, &krate.folder, read);
}

fn assemble(mut solution: Text, declared: &Declarations, crates: Vec<Inlined<'_>>) -> Result<Text> {
    if !crates.is_empty() {
        solution = attributes::soften_lints(&solution)?;
        let wrapper = wrap(crates, &solution);
        let place = place_for(&wrapper, &solution, declared)?;
        solution = solution.edited(vec![(place..place, wrapper)]);
    }
    if !solution.code.trim_end().ends_with(MARKER) {
        solution.push(format!("{MARKER}\n"));
    }
    Ok(solution)
}

/// Puts the crates into one module, in which no lint is reported.
fn wrap(crates: Vec<Inlined<'_>>, solution: &Text) -> Text {
    // `warnings` does not cover a lint that is denied, by default or by the solution.
    let mut lints = String::from("warnings, ");
    if solution.code.contains("deny(") {
        lints += "unused, unsafe_code, missing_docs, nonstandard_style, unreachable_pub, ";
    }
    lints += "overflowing_literals";
    let mut wrapper = Text::from(format!("\n#[allow({lints})]\nmod {} {{\n", paths::BUNDLED));
    for inlined in crates {
        wrapper.push(inlined.module);
    }
    wrapper.push("}\n");
    wrapper
}

/// The crates go below the solution if they can. A macro is in scope in all the text below it,
/// though, so a solution's own `assert!` would replace std's in the crates too.
fn place_for(wrapper: &Text, solution: &Text, declared: &Declarations) -> Result<usize> {
    if !declared
        .macros()
        .any(|name| calls_macro(&wrapper.code, name))
    {
        return Ok(solution.code.len());
    }
    Ok(syntax::end_of_inner_attributes(&solution.tokens()?).unwrap_or(0))
}

/// Whether `name!` stands in `code`, other than as the end of a longer name or path.
fn calls_macro(code: &str, name: &str) -> bool {
    let continues = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    code.match_indices(&format!("{name}!"))
        .any(|(start, _)| !code[..start].ends_with(continues))
}

/// The inlined crates in the text of a bundle, in order.
pub fn crate_spans(text: &Text) -> Vec<CrateSpan> {
    let tokens = text.tokens().unwrap_or_default();
    let Some(wrapper) = paths::wrapper(&tokens) else {
        return Vec::new();
    };
    let mut spans: Vec<CrateSpan> = Vec::new();
    let mut start = wrapper.inner_range().start;
    for body in syntax::places(&wrapper.content()) {
        if body.module_keyword().is_some() {
            spans.push(CrateSpan {
                module: body.previous().name().unwrap_or_default(),
                range: start..body.range().end,
                content_start: body.inner_range().start,
            });
            start = body.range().end;
        }
    }
    spans
}

impl Bundle {
    /// Cuts the unused arms of macros, and white space. `unused_arms` gives a program to rustc, and
    /// returns the offsets at which its lint `unused_macro_rules` points: none, if the program does
    /// not compile.
    pub fn shrink(&mut self, unused_arms: impl Fn(&str) -> Vec<usize>) -> Result<()> {
        if let Some(text) = arms::without_unused(&self.text, unused_arms)? {
            // Code that only the cut arms named is dead now.
            self.text = prune::prune(&text)?.text;
        }
        self.text = compact::inlined_code(&self.text)?;
        Ok(())
    }

    /// The text with its crates whole, to fall back on.
    pub fn unpruned(&self) -> Result<Text> {
        compact::inlined_code(&self.whole)
    }

    /// How the text divides between the solution and each crate, in words.
    pub fn sizes(&self) -> String {
        let spans = crate_spans(&self.text);
        let bytes_of_crates: usize = spans.iter().map(|span| span.range.len()).sum();
        let in_kib = |name: &str, bytes: usize| format!("{name} {:.1}", bytes as f64 / 1024.0);
        let mut parts = vec![in_kib(
            "the solution",
            self.text.code.len() - bytes_of_crates,
        )];
        for span in spans {
            parts.push(in_kib(&span.module, span.range.len()));
        }
        parts.join(", ")
    }
}
