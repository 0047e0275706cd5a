//! What we believe about BOJ. None of it is confirmed against the site as it is since it
//! reopened on 2026-11-20: most is from before that, and from other people's tools and notes.
//!
//! These beliefs have no constant here:
//!
//! - The compiler was 1.73 until at least June 2025. 1.85 or later has been on offer since about
//!   October 2025, and one source says 1.90. "Rust 2021" was still offered in November 2026.
//! - Whether the judge counts the processor's time or the clock's is unknown. We count the former.
//! - Rust reportedly gets 16 MB more than the memory limit, of which an empty program takes about 13.
//!   We count what is above an empty program.
//! - The output limit is unknown, but a right output of problem 1616 has 79 MB.
//! - Submitting by script is blocked and against the rules, so we use the clipboard.

use std::ops::Range;

use regex_lite::Regex;

/// The arguments of rustc, after `--edition YEAR`.
pub const COMPILE_ARGS: [&str; 4] = ["-O", "-o", PROGRAM, SOURCE_FILE];
pub const SOURCE_FILE: &str = "Main.rs";
pub const PROGRAM: &str = if cfg!(windows) { "Main.exe" } else { "Main" };
/// The edition of a file that is in no package.
pub const EDITION: u16 = 2021;
pub const OLDEST_EDITION: u16 = 2018;

/// What the C and C++ compilers get.
pub const C_DEFINES: [&str; 2] = ["-DONLINE_JUDGE", "-DBOJ"];

/// The oldest compiler that the judge may run. clippy.toml and .ci/run repeat it.
pub const OLDEST_RUST: (u64, u64) = (1, 73);
pub const SOURCE_LIMIT_BYTES: usize = 512 << 10;
pub const SITE: &str = "https://acmicpc.net";

/// The site reportedly answers 403 to a source with any of these, in any letter case.
const REFUSED_TEXTS: &str = "--> <!-- <![cdata[ document.cookie document.write .parentnode \
    .innerhtml window.location -moz-binding numeric_limits";
/// These tags are refused after a `<` and perhaps a prefix, with gaps anywhere between.
const REFUSED_TAGS: &str = "script style svg marquee form";
/// These are refused in the same way, but only if neither a word's character nor `>` follows.
const REFUSED_WHOLE_TAGS: &str = "animate applet audio base bindings body embed frame iframe \
    image imag imge img link meta object param set video";

/// The pattern of what may stand between the letters of a tag.
const GAP: &str = r"\W{0,8}";
/// The pattern of what stands before a tag. It may hold a prefix, as `Self::` is one in `x < Self::BASE`.
const START: &str = r#"<\W{0,24}(?:[^\s'"<>]{0,31}:\W{0,16})?"#;

/// The parts of `source` for which the site may refuse it.
pub fn refused_texts(source: &str) -> Vec<Range<usize>> {
    let texts = any_of(REFUSED_TEXTS, regex_lite::escape);
    let tags = any_of(REFUSED_TAGS, with_gaps);
    let whole_tags = any_of(REFUSED_WHOLE_TAGS, with_gaps);
    let pattern = format!(r"(?i)({texts})|({START}(?:{tags}))|({START}(?:{whole_tags}))[^\w>]");
    let pattern = Regex::new(&pattern).expect("the pattern is fixed");
    let mut found: Vec<Range<usize>> = Vec::new();
    for groups in pattern.captures_iter(source) {
        // Group 0 is the whole match, which may end in the character after a tag.
        let refused = groups.iter().skip(1).flatten().next();
        found.extend(refused.map(|group| group.range()));
    }
    found
}

/// A pattern that matches any word of `list`.
fn any_of(list: &str, pattern_of: fn(&str) -> String) -> String {
    Vec::from_iter(list.split(' ').map(pattern_of)).join("|")
}

fn with_gaps(tag: &str) -> String {
    Vec::from_iter(tag.chars().map(String::from)).join(GAP)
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
        "x < Self::BASE {",
        "a < s[v].g",
        "< a:: f o r m",
        "if real < imag {",
        "a < imge;",
        "<                        form",
    ] {
        assert_eq!(refused_texts(text).len(), 1, "{text}");
    }
    for text in [
        "Vec<Set>",
        "i < sets.len()",
        "i < my.set.len()",
        "<                         form",
        "a - -> b",
        "가<",
        "x < a b::BASE {",
        "Vec<a::Base>",
    ] {
        assert!(refused_texts(text).is_empty(), "{text}");
    }
}
