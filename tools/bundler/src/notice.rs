//! The credit and licence notice above an inlined crate.

use std::fs;

use crate::crates::Crate;

/// Short licences ask to be quoted in full; long ones ask to be named.
const LONGEST_QUOTED_LICENCE: usize = 2000;

/// The comment above the crate's module. The program's own library needs only one line.
pub fn above(krate: &Crate, is_own_library: bool) -> String {
    if is_own_library {
        return as_comment(&krate.credits.join(". "));
    }
    let mut text = krate.credits.join("\n");
    text += "\nChanged for this file: paths adjusted, unused parts left out.";
    if let Some(licence) = short_licence(krate) {
        text += &format!("\n\n{}", licence.trim());
    }
    as_comment(&text)
}

fn as_comment(text: &str) -> String {
    let comment = |line: &str| format!("// {line}").trim_end().to_owned() + "\n";
    text.lines().map(comment).collect()
}

/// Of several short licences, it takes the least as text, so that the choice is always the same.
fn short_licence(krate: &Crate) -> Option<String> {
    let mut licences: Vec<String> = Vec::new();
    for entry in fs::read_dir(&krate.folder).ok()?.flatten() {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if name.starts_with("LICEN") || name.starts_with("COPYING") {
            licences.extend(fs::read_to_string(entry.path()));
        }
    }
    licences.retain(|text| text.len() <= LONGEST_QUOTED_LICENCE);
    licences.into_iter().min()
}
