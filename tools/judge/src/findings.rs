//! The inputs that `stress` has saved beside the samples. They are evidence, and no samples.
//!
//! A finding is `found-N.in`, perhaps with a reference's answer in `found-N.out`. The solver sets it
//! aside by `found-N.dismissed`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::folder::visible_entries;

const START: &str = "found-";
pub const DISMISSED: &str = "dismissed";

pub fn name(number: u32) -> String {
    format!("{START}{number}")
}

/// The number of the finding that a file belongs to.
pub fn number_of(file: &str) -> Option<u32> {
    let (stem, ending) = file.split_once('.')?;
    let number: u32 = stem.strip_prefix(START)?.parse().ok()?;
    let is_ours = stem == name(number) && ["in", "out", DISMISSED].contains(&ending);
    is_ours.then_some(number)
}

/// The number of each finding of which `folder` has a file.
pub fn numbers_in(folder: &Path) -> Result<BTreeSet<u32>> {
    let files = visible_entries(folder)?;
    Ok(files.iter().filter_map(|file| number_of(file)).collect())
}

/// The file need not exist.
pub fn dismissal(folder: &Path, number: u32) -> PathBuf {
    folder.join(name(number)).with_extension(DISMISSED)
}

#[test]
fn only_the_names_that_stress_gives_are_findings() {
    for (file, number) in [
        ("found-1.in", Some(1)),
        ("found-12.out", Some(12)),
        ("found-3.dismissed", Some(3)),
        ("found-01.in", None),
        ("found-1a.in", None),
        ("found-by-hand.in", None),
        ("found-1.ans", None),
        ("1.in", None),
    ] {
        assert_eq!(number_of(file), number, "{file}");
    }
}
