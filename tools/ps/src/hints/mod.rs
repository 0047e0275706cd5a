//! Likely slips that the source shows, and that a run or the compiler explains badly.

mod input_calls;

use std::path::Path;

use bundler::{Bundle, Crate};
use judge::facts::refused_texts;

use crate::build::first_place;

/// Whether the solution's own code, outside comments, reads through something called `io`.
fn reads_through_io(bundle: &Bundle) -> bool {
    bundle.text.lines().any(|(line, origin)| {
        let code = line.split("//").next().unwrap_or_default();
        let calls = ["io.source", "io.read", "io.line", "io.at_end"];
        let mut starts = calls.iter().flat_map(|call| code.match_indices(call));
        origin.is_some_and(|origin| bundle.is_own(origin))
            && starts.any(|(start, _)| {
                !code[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_')
            })
    })
}

/// A bare `input!` beside `Io`: whichever reads first takes the other's input.
pub fn lost_input(bundle: &Bundle) -> Option<String> {
    let place = input_calls::without_source(bundle).filter(|_| reads_through_io(bundle))?;
    Some(format!(
        "{place}: this `input!` does not share `io`'s buffer. Begin it with `from io.source(),`"
    ))
}

/// Lines of advice.
pub fn on_compile_errors(bundle: &Bundle, program: &Crate, root: &Path, errors: &str) -> String {
    let mut hints = input_calls::slips(bundle);
    if errors.contains("`fastout`") || errors.contains("`proconio::fastout`") {
        hints.push("`#[fastout]` needs proconio's `derive` feature: run `cargo add proconio --features derive`".to_owned());
    }
    if errors.contains("`{float}: Cost`") || errors.contains("`f64: Cost`") {
        hints.push("as a cost, a float is written `boj::Real(x)`".to_owned());
    }
    // A place is relative to the root, if it is inside that.
    let places = errors.split("\nerror").filter_map(first_place);
    let places = Vec::from_iter(places.map(|place| root.join(place)));
    for Crate {
        name,
        version,
        edition,
        folder,
        ..
    } in &bundle.crates
    {
        if *folder != program.folder && places.iter().any(|place| place.starts_with(folder)) {
            hints.push(format!(
                "the error is inside {name} {version}. That is of edition {edition}, and this bundle is compiled as {}",
                program.edition
            ));
        }
    }
    hints.iter().map(|hint| format!("hint: {hint}\n")).collect()
}

pub fn refused_text(bundle: &Bundle) -> Vec<String> {
    let code = &bundle.text.code;
    let warning = |found: std::ops::Range<usize>| {
        let line = 1 + code[..found.start].matches('\n').count();
        let place = bundle
            .text
            .origin_of_line(line)
            .map_or(format!("line {line} of the bundle"), ToString::to_string);
        let text = Vec::from_iter(code[found].split_whitespace()).join(" ");
        let way_round = match text.starts_with('<') && !text.starts_with("<!") {
            true => "Rename the word, or write `b > a` for `a < b`",
            false => {
                "Reword it; in a string, write one of its characters as an escape such as `\\x2d`"
            }
        };
        format!("{place}: the site reportedly refuses a source with `{text}`, in any letter case. {way_round}")
    };
    refused_texts(code).into_iter().map(warning).collect()
}
