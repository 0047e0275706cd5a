//! The credit and licence notice above an inlined crate.

use std::fs;

use super::crates::Crate;

/// Short licences ask to be quoted in full; long ones ask to be named.
const LONGEST_QUOTED_LICENCE: usize = 2000;

/// The program's own library needs only one line.
pub fn above(krate: &Crate, is_own_library: bool) -> String {
    let mut lines = krate.credits.clone();
    if !is_own_library {
        lines.push("Changed for this file: paths adjusted, unused parts left out.".to_owned());
        lines.extend(short_licence(krate).map(|text| format!("\n{}", text.trim())));
    }
    let comment = |line: &str| format!("// {line}").trim_end().to_owned() + "\n";
    let text = lines.join(if is_own_library { ". " } else { "\n" });
    text.lines().map(comment).collect()
}

fn short_licence(krate: &Crate) -> Option<String> {
    let entries = fs::read_dir(&krate.folder).ok()?;
    let licences = entries.flatten().filter(|entry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        name.starts_with("LICEN") || name.starts_with("COPYING")
    });
    let texts = licences.filter_map(|entry| fs::read_to_string(entry.path()).ok());
    texts
        .filter(|text| text.len() <= LONGEST_QUOTED_LICENCE)
        .min()
}
