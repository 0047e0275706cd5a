//! The credit and licence notice above an inlined crate.

use crate::crates::Crate;

/// The comment above the crate's module. The program's own library needs only one line.
pub fn above(krate: &Crate, is_own_library: bool) -> String {
    if is_own_library {
        return as_comment(&krate.credits.join(". "));
    }
    let mut text = krate.credits.join("\n");
    text += "\nChanged for this file: paths adjusted, unused parts left out.";
    if let Some(licence) = &krate.short_licence {
        text += &format!("\n\n{}", licence.trim());
    }
    as_comment(&text)
}

fn as_comment(text: &str) -> String {
    let comment = |line: &str| format!("// {line}").trim_end().to_owned() + "\n";
    text.lines().map(comment).collect()
}
