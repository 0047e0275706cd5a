//! What we believe about BOJ. docs/submitting.md says how sure each fact is.

use std::ops::Range;

/// The arguments of rustc, after `--edition YEAR`.
pub const COMPILE_ARGS: [&str; 4] = ["-O", "-o", PROGRAM, SOURCE_FILE];
pub const SOURCE_FILE: &str = "Main.rs";
pub const PROGRAM: &str = if cfg!(windows) { "Main.exe" } else { "Main" };
/// That of a file in no package.
pub const EDITION: u16 = 2021;

/// The oldest compiler that the judge may run. clippy.toml and .ci/run repeat it.
pub const OLDEST_RUST: (u64, u64) = (1, 73);
pub const SOURCE_LIMIT_BYTES: usize = 512 << 10;
pub const SITE: &str = "https://acmicpc.net";

/// The site reportedly answers 403 to a source with any of these, in any letter case.
const REFUSED_TEXTS: &str = "--> <!-- <![cdata[ document.cookie document.write .parentnode \
    .innerhtml window.location -moz-binding numeric_limits";
/// The same after a `<` and up to eight characters that are not of a word.
const REFUSED_TAGS: &str = "script style svg marquee form";
/// The same, if neither a word's character nor `>` follows.
const REFUSED_WHOLE_TAGS: &str = "animate applet audio base bindings body embed frame iframe \
    image img link meta object param set video";

/// The parts of `source` for which the site may refuse it.
pub fn refused_texts(source: &str) -> Vec<Range<usize>> {
    let source = source.to_ascii_lowercase();
    let is_of_a_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let texts = REFUSED_TEXTS
        .split(' ')
        .flat_map(|text| source.match_indices(text));
    let mut found = Vec::from_iter(texts.map(|(start, text)| start..start + text.len()));
    for (start, _) in source.match_indices('<') {
        let mut gap = source[start + 1..].char_indices().take(9);
        let Some((gap, _)) = gap.find(|&(_, c)| is_of_a_word(c)) else {
            continue;
        };
        let rest = &source[start + 1 + gap..];
        let ends_tag = |after: &str| after.starts_with(|c: char| !is_of_a_word(c) && c != '>');
        let tag = REFUSED_TAGS.split(' ').find(|tag| rest.starts_with(tag));
        let whole = REFUSED_WHOLE_TAGS
            .split(' ')
            .find(|tag| rest.strip_prefix(tag).is_some_and(ends_tag));
        found.extend(tag.or(whole).map(|tag| start..start + 1 + gap + tag.len()));
    }
    found.sort_by_key(|text| text.start);
    found
}

#[test]
fn refused_text_is_found_as_the_site_finds_it() {
    for text in [
        "n-->0",
        "Document.Write",
        "i < set.len()",
        "Vec<Formula>",
        "a <\n  (&SVG",
        "<img ",
    ] {
        assert_eq!(refused_texts(text).len(), 1, "{text}");
    }
    for text in [
        "Vec<Set>",
        "i < sets.len()",
        "i < my.set.len()",
        "<         form",
        "a - -> b",
        "가<",
    ] {
        assert!(refused_texts(text).is_empty(), "{text}");
    }
}
