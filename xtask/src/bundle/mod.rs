//! Turns a program and the crates it uses into one source file.
//!
//! Every step edits the original text, so layout and comments survive:
//! `modules` joins each crate's files, `attributes` settles its features, `paths` makes it fit
//! into a module, and `prune` cuts what the program cannot reach.

mod attributes;
mod cfg;
mod crates;
mod declarations;
mod inline;
mod modules;
mod notice;
mod paths;
mod prune;
mod syntax;
mod text;

use std::path::Path;

use anyhow::{bail, Result};

use crates::Crate;
pub use crates::Crates;
use inline::Inliner;
pub use text::Text;

/// The last line of every bundle. Only a file that ends with it may be overwritten.
pub const MARKER: &str = "// Bundled by `cargo ps`. Edit the solution, not this file.";

pub const FASTOUT_ADVICE: &str = "Instead of `#[fastout]`, use the library's buffered writer: \
    `boj::run(solve)` and `writeln!(io, …)`";

pub struct Bundle {
    /// `None` if the code does not parse, which rustc will explain better.
    pub pruned: Option<Text>,
    pub whole: Text,
    /// Crates of procedural macros that were left empty, to explain a failure with.
    pub left_out: Vec<String>,
}

pub fn bundle(crates: &Crates, source: &Path, workspace_root: &Path) -> Result<Bundle> {
    let mut inliner = Inliner::new(crates, workspace_root);
    let mut whole = inliner.program(source)?;
    let inlined = inliner.finish();
    let left_out = inlined.iter().filter(|(krate, _)| krate.is_procedural);
    let left_out = left_out.map(|(krate, _)| krate.package.name.to_string());
    let left_out = left_out.collect();

    let mut order: Vec<&Crate> = Vec::new();
    if !inlined.is_empty() {
        whole = attributes::soften_lints(&whole)?;
        whole.push("\n// The parts of the library and of other crates that the code above uses.\n");
        whole.push("#[allow(warnings, unused, unsafe_code, missing_docs, nonstandard_style)]\n");
        whole.push(format!("mod {} {{\n", paths::BUNDLED));
        for (krate, module) in inlined {
            order.push(krate);
            whole.push(module);
        }
        whole.push("}\n");
    }
    whole.push(format!("{MARKER}\n"));

    let pruned = prune::prune(&whole);
    if let Some(pruned) = &pruned {
        refuse_what_cannot_be_inlined(pruned, &order, &whole)?;
    }
    Ok(Bundle {
        pruned: pruned.map(|pruned| pruned.text),
        whole,
        left_out,
    })
}

/// Looks only at what is left after pruning, so an unused dependency is no obstacle.
fn refuse_what_cannot_be_inlined(
    pruned: &prune::Pruned,
    order: &[&Crate],
    whole: &Text,
) -> Result<()> {
    let kept: Vec<&Crate> = pruned.kept_crates.iter().map(|&i| order[i]).collect();
    for (i, krate) in kept.iter().enumerate() {
        let (name, version) = (&krate.package.name, &krate.package.version);
        if krate.is_procedural {
            let advice = match name.as_str() {
                "proconio-derive" => format!(". {FASTOUT_ADVICE}"),
                _ => String::new(),
            };
            bail!(
                "cannot inline {name} {version}: its procedural macros run inside the compiler. \
                 Write out the code that they generate{advice}"
            );
        }
        if let Some(twin) = kept[..i].iter().find(|other| other.package.name == *name) {
            bail!(
                "cannot inline two versions of {name}, {} and {version}. `cargo tree --invert \
                 {name}@{version}` shows who needs one; make Cargo.toml agree on a version",
                twin.package.version
            );
        }
    }
    if let Some(outside) = pruned.outside_content.first() {
        let owner = outside
            .krate
            .map_or("the solution", |i| order[i].package.name.as_str());
        let place = whole.origin_of_line(outside.line);
        let place = place.map_or(String::new(), |origin| format!(" at {origin}"));
        bail!(
            "cannot inline {owner}: `{}!`{place} needs generated code, a file or a variable that \
             the judge does not have. Put that content into the source, or use another crate",
            outside.macro_name
        );
    }
    Ok(())
}
