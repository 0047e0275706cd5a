//! Likely slips that the source shows, and that a run or the compiler explains badly.
//!
//! A solution's `own_files` are named as in messages: relative to `root`, where they can be.

mod input_calls;

use std::fs;
use std::ops::Range;
use std::path::Path;

use bundler::{Bundle, Crate};
use judge::facts::refused_texts;

/// These macros take their content from the machine that compiles.
const OUTSIDE_CONTENT: [&str; 4] = ["include!", "include_str!", "include_bytes!", "env!"];

fn read(root: &Path, file: &str) -> String {
    fs::read_to_string(root.join(file)).unwrap_or_default()
}

/// Finds a bare `input!` beside `Io`. Whichever of the two reads first takes the other's input.
pub fn lost_input(own_files: &[String], root: &Path) -> Option<String> {
    if !own_files
        .iter()
        .any(|file| reads_through_io(&read(root, file)))
    {
        return None;
    }
    own_files.iter().find_map(|file| {
        let line = input_calls::line_without_source(&read(root, file))?;
        Some(format!(
            "{file}:{line}: this `input!` does not share `io`'s buffer. Begin it with `from io.source(),`"
        ))
    })
}

/// Whether the code, outside its comments, reads through something called `io`.
fn reads_through_io(code: &str) -> bool {
    const CALLS: [&str; 4] = ["io.source", "io.read", "io.line", "io.at_end"];
    code.lines().any(|line| {
        let before_comment = line.split("//").next().unwrap_or_default();
        let mut calls = CALLS.iter();
        calls.any(|call| !whole_words(before_comment, call).is_empty())
    })
}

/// Where `word` stands in `code`, other than at the end of a longer name.
pub fn whole_words(code: &str, word: &str) -> Vec<Range<usize>> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let starts = code.match_indices(word).map(|(start, _)| start);
    let whole = starts.filter(|&start| !code[..start].ends_with(is_in_name));
    whole.map(|start| start..start + word.len()).collect()
}

/// Lines of advice on the errors of either build.
pub fn on_compile_errors(errors: &str, own_files: &[String], root: &Path) -> String {
    let mut advice = String::new();
    for file in own_files {
        for slip in input_calls::slips(&read(root, file)) {
            advice += &format!("hint: {file}:{}: {}\n", slip.line, slip.advice);
        }
    }
    // rustc suggests the import only if something else has made it load proconio.
    if errors.contains("cannot find macro `input`") && !errors.contains("use proconio::input;") {
        advice += "hint: `input!` needs the import `use proconio::input;`\n";
    }
    if errors.contains("`fastout`") || errors.contains("`proconio::fastout`") {
        advice += "hint: `#[fastout]` needs proconio's `derive` feature: run `cargo add proconio --features derive`\n";
    }
    if errors.contains("`{float}: Cost`") || errors.contains("`f64: Cost`") {
        advice += "hint: as a cost, a float is written `boj::Real(x)`\n";
    }
    if errors.contains("cannot borrow `*io` as mutable more than once") {
        advice += "hint: `io` cannot read inside a call that writes. Read first, as in `let n = io.read();`\n";
    }
    let is_on_list = |line: &str| {
        let (_, bound) = line.split_once("the trait bound `").unwrap_or_default();
        let starts_as_list = ["Vec<", "["]
            .iter()
            .any(|start| bound.trim_start_matches('&').starts_with(start));
        starts_as_list && bound.contains("Put`")
    };
    if errors.lines().any(is_on_list) {
        advice += "hint: write a list with `io.put_list(&list, \" \")`, and bytes as text with `io.put_line(AsText(&bytes))`\n";
    }
    advice
}

/// Lines of advice on errors that come from being one file. `places` has the first place of each.
pub fn on_errors_in_bundle(
    places: &[&str],
    bundle: &Bundle,
    program: &Crate,
    root: &Path,
) -> String {
    let mut advice = String::new();
    for (line, origin) in bundle.text.lines() {
        let Some(origin) = origin else {
            continue;
        };
        if !places.contains(&origin.to_string().as_str()) {
            continue;
        }
        if let Some(name) = OUTSIDE_CONTENT.iter().find(|name| line.contains(*name)) {
            advice += &format!(
                "hint: `{name}` at {origin} needs generated code, a file or a variable that the judge does \
                 not have. Put that content into the source, or keep it under `cfg(debug_assertions)`\n"
            );
        }
        if line.contains("Picture") {
            advice += &format!("hint: a bundle has no `Picture`. Remove it from {origin}, or put it inside `show!(…)`\n");
        }
    }
    for krate in &bundle.crates {
        let has_error = places
            .iter()
            .any(|place| root.join(place).starts_with(&krate.folder));
        if has_error && krate.folder != program.folder {
            let Crate {
                name,
                version,
                edition,
                ..
            } = krate;
            advice += &format!(
                "hint: the error is inside {name} {version}. That is of edition {edition}, and this bundle is compiled as {}\n",
                program.edition
            );
        }
    }
    advice
}

/// A warning for each text in the bundle that the site may refuse.
pub fn refused_text(bundle: &Bundle) -> Vec<String> {
    let found = refused_texts(&bundle.text.code).into_iter();
    found.map(|range| on_refused(bundle, range)).collect()
}

fn on_refused(bundle: &Bundle, range: Range<usize>) -> String {
    let place = match bundle.text.origin_at(range.start) {
        Some(origin) => origin.to_string(),
        None => format!("line {} of the bundle", bundle.text.line_at(range.start)),
    };
    let text = Vec::from_iter(bundle.text.code[range].split_whitespace()).join(" ");
    let looks_like_tag = text.starts_with('<') && !text.starts_with("<!");
    let way_round = if looks_like_tag {
        "Rename the word, or write `b > a` for `a < b`"
    } else {
        "Reword it; in a string, write one of its characters as an escape such as `\\x2d`"
    };
    format!("{place}: the site reportedly refuses a source with `{text}`, in any letter case. {way_round}")
}
