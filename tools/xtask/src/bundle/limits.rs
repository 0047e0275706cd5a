//! Says what a single file, compiled as edition 2021, cannot hold.

use anyhow::{bail, Result};
use cargo_metadata::Edition;

use super::crates::Crate;
use super::inline::MOST_BYTES;
use super::prune::Findings;
use super::{Bundle, Inlined, Text};

/// Looks only at what is left after pruning, so an unused dependency does no harm. `order` has
/// the crates as the bundle lists them.
pub fn refuse(
    findings: &Findings,
    order: &[&Crate],
    too_large: &[&Crate],
    whole: &Text,
) -> Result<()> {
    let owner =
        |position: Option<usize>| position.map_or("the solution", |position| &order[position].name);
    for &position in &findings.crates_of_called_macros {
        let Crate {
            name,
            version,
            is_procedural,
            ..
        } = order[position];
        if *is_procedural {
            bail!(
                "cannot inline {name} {version}: its procedural macros run inside the compiler. \
                 Write out the code that they generate"
            );
        }
    }
    let kept: Vec<&Crate> = findings
        .kept_crates
        .iter()
        .map(|&position| order[position])
        .collect();
    if let Some((position, macro_name, line)) = &findings.outside_content {
        let place = whole
            .origin_of_line(*line)
            .map_or(String::new(), |origin| format!(" at {origin}"));
        bail!(
            "cannot inline {}: `{macro_name}!`{place} needs generated code, a file or a variable \
             that the judge does not have. Put that content into the source, or use another crate",
            owner(*position)
        );
    }
    if let Some(Crate { name, version, .. }) = kept
        .iter()
        .find(|krate| too_large.iter().any(|large| large.module == krate.module))
    {
        let limit = MOST_BYTES >> 20;
        bail!("cannot inline {name} {version}: with it, the crates have more than {limit} MB of code. Use a smaller crate");
    }
    for (position, name) in &findings.hidden_crates {
        // In a published crate, it is far likelier that the path began with `::`.
        if position.is_none_or(|position| order[position].is_local) {
            bail!(
                "cannot bundle {}: `{name}` is a crate, and also something else that a `use …::*` \
                 brings in. Import that by its name, or rename it",
                owner(*position)
            );
        }
    }
    Ok(())
}

pub fn warnings(library: &Crate, kept: &[&Crate]) -> Vec<String> {
    let mut warnings = Vec::new();
    // The library's package is also the solution's.
    let others = kept
        .iter()
        .copied()
        .filter(|krate| krate.module != library.module && !krate.is_procedural);
    for Crate {
        name,
        edition,
        is_local,
        has_build_script,
        ..
    } in others.chain([library])
    {
        if *edition > Edition::E2021 {
            warnings.push(format!(
                "{name} is of edition {edition}, and the bundle is compiled as 2021. Some values are \
                 dropped later there, which can change what the code does"
            ));
        }
        if *is_local && *has_build_script {
            warnings.push(format!(
                "{name} has a build script, and a `cfg` that it sets is off in the bundle"
            ));
        }
    }
    warnings
}

impl Bundle {
    /// What may help with these compile errors.
    pub fn advice_on(&self, errors: &str) -> String {
        if errors.contains("`fastout`") || errors.contains("`proconio::fastout`") {
            return "`#[fastout]` needs proconio's `derive` feature: run `cargo add proconio --features derive`".to_owned();
        }
        // Each error's first place is where it is; the others are notes.
        let places = errors
            .split("\nerror")
            .filter_map(|error| error.split_once("--> ")?.1.lines().next());
        let places: Vec<&str> = places.collect();
        let has_error = |inlined: &&Inlined| {
            inlined
                .files
                .iter()
                .any(|file| places.iter().any(|place| place.starts_with(file)))
        };
        let explain = |Inlined { name, edition, .. }: &Inlined| match edition {
            Edition::E2021 => format!("the error is inside {name}\n"),
            _ => format!(
                "the error is inside {name}. That is of edition {edition}, \
                 and a bundle is compiled as 2021\n"
            ),
        };
        self.crates.iter().filter(has_error).map(explain).collect()
    }
}
