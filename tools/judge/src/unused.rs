//! Files that look as if they should count for a problem, and do not.

use std::path::Path;

use anyhow::Result;

use crate::{samples, settings};

/// Each such file's name, and what to do about it.
pub fn files(folder: &Path) -> Result<Vec<(String, &'static str)>> {
    let samples = samples::list(folder)?;
    let mut unused = Vec::new();
    for name in samples::visible_entries(folder)? {
        let path = folder.join(&name);
        let is_its =
            |sample: &samples::Sample| path == sample.input_path || path == sample.answer_path;
        let advice = if name == settings::FILE_NAME || samples.iter().any(is_its) {
            continue;
        } else if path.is_dir() {
            let inner = samples::visible_entries(&path).unwrap_or_default();
            let has_samples = inner.iter().any(|name| looks_like_a_sample(name));
            has_samples.then_some("samples stand in the problem's own folder")
        } else if looks_like_settings(&name) {
            Some("the settings are in problem.toml")
        } else {
            looks_like_a_sample(&name)
                .then_some("a sample is NAME.in and one of NAME.out and NAME.ans")
        };
        unused.extend(advice.map(|advice| (name, advice)));
    }
    Ok(unused)
}

fn looks_like_settings(name: &str) -> bool {
    let name = name.to_lowercase();
    let endings = ["", ".txt", ".tml", ".tom", ".yml", ".yaml", ".json", ".ini"];
    let is_near = name
        .strip_prefix("problem")
        .is_some_and(|end| endings.contains(&end) && end != ".txt");
    is_near || name.contains(".toml") && !name.starts_with("cargo.") && !name.ends_with('~')
}

fn looks_like_a_sample(name: &str) -> bool {
    const SIDES: [&str; 11] = [
        "in", "out", "ans", "input", "output", "answer", "inp", "expected", "입력", "출력", "sol",
    ];
    const OTHER_WORDS: [&str; 8] = ["a", "i", "o", "sample", "test", "case", "example", "예제"];
    let name = name.to_lowercase();
    let name = name
        .trim_end()
        .trim_end_matches(".txt")
        .trim_end_matches(".dat");
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    if SIDES.contains(&ending) {
        return true;
    }
    // Any other ending is a program's or a document's.
    let is_plain = OTHER_WORDS.contains(&ending) || ending.chars().all(|c| c.is_ascii_digit());
    let words = Vec::from_iter(
        stem.split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty()),
    );
    let is_known = |word: &&str| SIDES.contains(word) || OTHER_WORDS.contains(word);
    let is_numbered = stem.contains(|c: char| c.is_ascii_digit());
    let names_a_side = words.iter().any(|word| SIDES[..10].contains(word));
    is_plain && words.iter().all(is_known) && (is_numbered || names_a_side)
}

#[test]
fn samples_are_told_from_generators_and_notes() {
    let samples = "2.IN|2.Out|3.in.txt|input4.txt|output.txt|05|05.a|1.txt|in1|sample-2.txt|\
        big.input|예제 입력 1.txt|input.1|1.in ";
    for name in samples.split('|') {
        assert!(looks_like_a_sample(name), "{name}");
    }
    let others = "gen.py|gen2.rs|input_gen.py|gen_input|notes.txt|1.md|README|chk|sol|test.sh|\
        input.py|2178.cpp|notes on input.txt|problem.txt|problem.md|Cargo.toml";
    for name in others.split('|') {
        assert!(
            !looks_like_a_sample(name) && !looks_like_settings(name),
            "{name}"
        );
    }
    for name in [
        "problem.toml.txt",
        "Problem.toml",
        "problems.toml",
        "problem.tml",
    ] {
        assert!(looks_like_settings(name), "{name}");
    }
}
