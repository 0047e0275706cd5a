//! Says what a single file cannot hold.

use anyhow::{bail, Result};

use crate::crates::Crate;
use crate::inline::MOST_BYTES;
use crate::prune::{Findings, Layer};

/// Looks only at what is left after pruning, so an unused dependency does no harm. `order` has
/// the crates as the bundle lists them.
pub fn refuse(findings: &Findings, order: &[&Crate], too_large: &[&Crate]) -> Result<()> {
    for &position in &findings.crates_of_called_macros {
        let Crate { name, version, .. } = order[position];
        if order[position].is_procedural {
            bail!(
                "cannot inline {name} {version}: its procedural macros run inside the compiler. \
                 Write out the code that they generate"
            );
        }
    }
    for &position in &findings.kept_crates {
        let Crate {
            name,
            version,
            module,
            ..
        } = order[position];
        if too_large.iter().any(|large| large.module == *module) {
            let limit = MOST_BYTES >> 20;
            bail!("cannot inline {name} {version}: with it, the crates have more than {limit} MB of code. Use a smaller crate");
        }
    }
    for hidden in &findings.hidden_crates {
        let owner = match hidden.layer {
            Layer::Solution => "the solution",
            Layer::Crate(position) if order[position].is_local => &order[position].name,
            // In a published crate, it is far likelier that the path began with `::`.
            Layer::Crate(_) => continue,
        };
        bail!(
            "cannot bundle {owner}: `{}` is a crate, and also something else that a `use …::*` \
             brings in. Import that by its name, or rename it",
            hidden.name
        );
    }
    Ok(())
}

pub fn warnings(program: &Crate, kept: &[Crate]) -> Vec<String> {
    let is_other = |krate: &&Crate| krate.folder != program.folder && !krate.is_procedural;
    let mut warnings: Vec<String> = Vec::new();
    for krate in kept.iter().filter(is_other).chain([program]) {
        let Crate { name, edition, .. } = krate;
        if *edition > program.edition {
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
