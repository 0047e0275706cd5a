//! The credit and licence notice above an inlined crate.

use std::fs;

use super::crates::Crate;

/// Short licences ask to be quoted in full; long ones ask to be named.
const LONGEST_QUOTED_LICENCE: usize = 2000;

/// The user's own library needs one line, and the notices of any code that was copied into it.
pub fn of_library(krate: &Crate, code: &str) -> String {
    as_comment(vec![krate.credits.join(". ")], copyright_comments(code))
}

pub fn above(krate: &Crate, code: &str) -> String {
    let mut lines = krate.credits.clone();
    lines.push("Changed for this file: paths adjusted, unused parts left out.".to_owned());
    as_comment(
        lines,
        copyright_comments(code)
            .into_iter()
            .chain(short_licence(krate)),
    )
}

fn as_comment(mut lines: Vec<String>, notices: impl IntoIterator<Item = String>) -> String {
    lines.extend(
        notices
            .into_iter()
            .map(|notice| format!("\n{}", notice.trim())),
    );
    let comment = |line: &str| format!("// {line}").trim_end().to_owned() + "\n";
    lines.join("\n").lines().map(comment).collect()
}

/// Comments do not stay where they stand.
fn copyright_comments(code: &str) -> Vec<String> {
    let lines: Vec<&str> = code.lines().map(str::trim_start).collect();
    let mut notices: Vec<String> = Vec::new();
    for block in lines.split(|line| !line.starts_with("//")) {
        let plain = block
            .iter()
            .map(|line| line.trim_start_matches(['/', '!', ' ']));
        let notice = plain.collect::<Vec<&str>>().join("\n");
        if notice.contains("Copyright") && !notices.contains(&notice) {
            notices.push(notice);
        }
    }
    notices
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
