//! What a bundle says about a crate's authors and licence.

use std::fs;
use std::path::Path;

use cargo_metadata::Package;

/// Short licences ask to be quoted in full; long ones ask to be named.
const LONGEST_QUOTED_LICENCE: usize = 2000;

/// Only a registry's crate is public. Any other may be the solver's, whose name and address are private.
pub fn lines(package: &Package) -> Vec<String> {
    let mut lines = vec![format!("{} {}", package.name, package.version)];
    if is_from_registry(package) {
        for names in package.authors.chunks(2) {
            lines.push(format!("Authors: {}", names.join(", ")));
        }
        if let Some(address) = &package.repository {
            lines.push(format!("Source: {address}"));
        }
    }
    if let Some(licence) = &package.license {
        lines.push(format!("Licence: {licence}"));
    }
    lines
}

fn is_from_registry(package: &Package) -> bool {
    let Some(source) = &package.source else {
        return false;
    };
    source.repr.starts_with("registry+") || source.repr.starts_with("sparse+")
}

/// Of several short licences, it takes the least as text, so that the choice is always the same.
pub fn short_licence(folder: &Path) -> Option<String> {
    let mut licences: Vec<String> = Vec::new();
    for entry in fs::read_dir(folder).ok()?.flatten() {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if name.starts_with("LICEN") || name.starts_with("COPYING") {
            licences.extend(fs::read_to_string(entry.path()));
        }
    }
    licences.retain(|text| text.len() <= LONGEST_QUOTED_LICENCE);
    licences.into_iter().min()
}
