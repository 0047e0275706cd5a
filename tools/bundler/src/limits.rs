//! Says what a single file cannot hold.

use anyhow::{bail, Result};

use super::crates::Crate;
use super::inline::MOST_BYTES;
use super::prune::Findings;
use super::Text;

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

pub fn warnings(program: &Crate, kept: &[Crate]) -> Vec<String> {
    let mut warnings = Vec::new();
    let others = kept
        .iter()
        .filter(|krate| krate.folder != program.folder && !krate.is_procedural);
    for krate in others.chain([program]) {
        let (name, edition) = (&krate.name, krate.edition);
        if edition > program.edition {
            warnings.push(format!(
                "{name} is of edition {edition}, and the bundle is compiled as {}. Some values are \
                 dropped later there, which can change what the code does",
                program.edition
            ));
        }
        if krate.is_local && krate.has_build_script {
            warnings.push(format!(
                "{name} has a build script, and a `cfg` that it sets is off in the bundle"
            ));
        }
    }
    warnings
}
