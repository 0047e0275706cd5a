//! Turns places in a bundle, in compiler errors and panics, into places in the user's files.

use bundler::Text;
use judge::facts::SOURCE_FILE;

pub fn in_own_files(message: &str, bundle: &Text) -> String {
    let mut in_bundle = false;
    let mut translate = |line: &str| {
        if line.contains("--> ") || line.contains("::: ") {
            in_bundle = line.contains(SOURCE_FILE);
        }
        let renumbered = in_bundle.then(|| in_margin(line, bundle)).flatten();
        renumbered
            .or_else(|| in_reference(line, bundle))
            .unwrap_or(line.to_owned())
    };
    message.split_inclusive('\n').map(&mut translate).collect()
}

/// `Main.rs:12:5` becomes `src/bin/p1.rs:12`. Longer paths have moved the column, so it goes.
fn in_reference(line: &str, bundle: &Text) -> Option<String> {
    let (before, after) = line.split_once(&format!("{SOURCE_FILE}:"))?;
    let (number, rest) = after.split_once(':')?;
    let origin = bundle.origin_of_line(number.parse().ok()?)?;
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(format!("{before}{origin}{rest}"))
}

/// The line numbers beside the code that rustc quotes.
fn in_margin(line: &str, bundle: &Text) -> Option<String> {
    let width = line.find(['|', '+', '-', '~'])?.checked_sub(1)?;
    let origin = bundle.origin_of_line(line.get(..width)?.trim().parse().ok()?)?;
    Some(format!("{:>width$}{}", origin.line, &line[width..]))
}
