//! Likely slips that the source shows, and that a run or the compiler explains badly.

use judge::facts::refused_texts;

use crate::bundle::{Bundle, InputCall};

/// How a solution on `Io` reorders its output.
pub fn lost_output(bundle: &Bundle) -> Vec<String> {
    let place_of = |words: &[&str]| bundle.own_line_with(words);
    if place_of(&["io.put", "write!(io", "writeln!(io", "io.write"]).is_none() {
        return Vec::new();
    }
    let print = place_of(&["print!", "println!"]).map(|place| {
        format!("{place}: `println!` and `print!` do not share `io`'s buffer, so the order of the output changes. Use `writeln!(io, …)` alone")
    });
    print.into_iter().collect()
}

/// A bare `input!` beside `Io`: whichever reads first takes the other's input.
pub fn lost_input(bundle: &Bundle) -> Option<String> {
    bundle.own_line_with(&["io.source", "io.read", "io.line", "io.at_end"])?;
    let place = bundle
        .input_calls()
        .into_iter()
        .find(|call| !call.has_source)?
        .place;
    Some(format!(
        "{place}: this `input!` does not share `io`'s buffer. Begin it with `from io.source(),`"
    ))
}

pub fn on_compile_errors(bundle: &Bundle, errors: &str) -> Vec<String> {
    let hints = |call: InputCall| {
        let comma = call.lacks_comma.map(|place| {
            format!("hint: {place}: in `input!`, a comma seems to be missing before this name")
        });
        let with = call.lacks_with.map(|place| {
            format!("hint: {place}: in `input!`, a reader with arguments needs `with` before it")
        });
        comma.into_iter().chain(with)
    };
    let is_float = ["`{float}: Cost`", "`f64: Cost`"]
        .iter()
        .any(|bound| errors.contains(bound));
    let real = is_float.then(|| "hint: as a cost, a float is written `boj::Real(x)`".to_owned());
    bundle
        .input_calls()
        .into_iter()
        .flat_map(hints)
        .chain(real)
        .collect()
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
