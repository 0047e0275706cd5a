//! Turns places in a bundle, in compiler errors and panics, into places in the user's files.

use bundler::{Text, BUNDLED};
use judge::facts::SOURCE_FILE;

pub fn in_own_files(message: &str, bundle: &Text) -> String {
    let mut translated = String::new();
    // rustc also quotes std's files, whose line numbers must stay.
    let mut quotes_bundle = false;
    for line in message.split_inclusive('\n') {
        if line.contains("--> ") || line.contains("::: ") {
            quotes_bundle = line.contains(SOURCE_FILE);
        }
        let mut new_line = None;
        if quotes_bundle {
            new_line = with_own_number(line, bundle);
        }
        new_line = new_line.or_else(|| with_own_place(line, bundle));
        translated += new_line.as_deref().unwrap_or(line);
    }
    translated
}

/// `Main.rs:12:5` becomes `src/bin/p1.rs:12`. The column goes, since longer paths have moved it.
fn with_own_place(line: &str, bundle: &Text) -> Option<String> {
    let (before, after) = line.split_once(&format!("{SOURCE_FILE}:"))?;
    let (number, rest) = after.split_once(':')?;
    let origin = bundle.origin_of_line(number.parse().ok()?)?;
    let after_column = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(format!("{before}{origin}{after_column}"))
}

/// Replaces the line number in the margin of code that rustc quotes or suggests.
fn with_own_number(line: &str, bundle: &Text) -> Option<String> {
    let width = line.find(['|', '+', '-', '~'])?.checked_sub(1)?;
    let origin = bundle.origin_of_line(line.get(..width)?.trim().parse().ok()?)?;
    let mut code = line[width..].to_owned();
    // A line that rustc suggests to add has to compile in the solver's file.
    if code.starts_with(" +") {
        code = code.replace(&format!("crate::{BUNDLED}::"), "");
    }
    Some(format!("{:>width$}{code}", origin.line))
}
