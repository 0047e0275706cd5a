//! Likely trouble that the source shows and a run does not.

use judge::facts::REFUSED_TEXTS;

use crate::bundle::Bundle;

/// Ways in which a solution on `Io` loses or reorders its output.
pub fn lost_output(bundle: &Bundle) -> Vec<String> {
    let place_of = |words: &[&str]| bundle.own_line_with(words);
    if place_of(&["io.put", "write!(io", "writeln!(io", "io.write"]).is_none() {
        return Vec::new();
    }
    let print = place_of(&["print!", "println!"]).map(|place| {
        format!("{place}: `println!` and `print!` do not share `io`'s buffer, so the order of the output changes. Use `writeln!(io, …)` alone")
    });
    let exit = place_of(&["exit(0)", "process::exit("]).filter(|_| place_of(&["io.flush"]).is_none()).map(|place| {
        format!("{place}: `process::exit` loses what `io` has not written yet. Use `return`, or call `io.flush()` first")
    });
    print.into_iter().chain(exit).collect()
}

pub fn refused_text(bundle: &Bundle) -> Vec<String> {
    let mut found = Vec::new();
    for (number, (line, origin)) in (1..).zip(bundle.text.lines()) {
        let line = line.to_lowercase();
        if let Some(text) = REFUSED_TEXTS.iter().find(|text| line.contains(*text)) {
            let place = origin.map_or(format!("line {number} of the bundle"), ToString::to_string);
            found.push(format!(
                "{place}: the site reportedly refuses a source with `{text}`, in any letter case"
            ));
        }
    }
    found
}
