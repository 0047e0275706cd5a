//! testcase-ac, the public collection of generators, references and checkers for BOJ's problems.
//!
//! The user's cache folder holds one shallow, bare clone for all repositories. A problem's files are
//! taken out of it when they are needed, as plain files in one folder.

mod entry;
mod git;

use std::fs;
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{ensure, Result};
use judge::c_family::TESTLIB;
use judge::cache::{self, Kept};
use judge::metadata::{self, Metadata};
use judge::{number, settings};

use crate::paths;
use entry::Contents;
pub use entry::Entry;
use git::Git;

pub const NAME: &str = "testcase-ac";
pub const ADDRESS: &str = "https://github.com/testcase-ac/testcase-ac";
const PROBLEMS: &str = "testcase/boj";
const TESTLIB_FOLDER: &str = "third_party/testlib";

fn home(part: &str) -> Result<PathBuf> {
    Ok(paths::cache_folder()?.join(NAME).join(part))
}

/// Makes a new clone, which takes the place of the last only once it is whole. Returns how many
/// problems it has.
pub fn fetch(address: &str) -> Result<usize> {
    let clone = |folder: &Path| {
        let git = Git::in_folder(folder);
        git.clone_from(address)?;
        let names = git.names_in(PROBLEMS)?;
        let count = names.iter().filter_map(|name| number::parse(name)).count();
        ensure!(
            count > 0,
            "it is no copy of {NAME}, since it has no folder {PROBLEMS}"
        );
        Ok(count)
    };
    Ok(cache::renew(&home("clone")?, clone)?.value)
}

/// Returns `None` if the collection has not been fetched. The entry of a problem that it lacks, or that
/// has no number, holds only testlib.
pub fn entry(number: Option<u32>) -> Result<Option<Entry>> {
    let Some(clone): Option<Kept<usize>> = cache::last(&home("clone")?)? else {
        return Ok(None);
    };
    // No problem has the number 0.
    let number = number.unwrap_or(0);
    let take_out = |folder: &Path| take_out(&Git::in_folder(&clone.folder), number, folder);
    let files = cache::keep(&home(&number.to_string())?, &clone.folder, take_out)?;
    if let Some(trouble) = &files.value.broken_metadata {
        eprintln!(
            "note: going on without {NAME}'s {}, which is broken: {trouble}",
            metadata::FILE_NAME
        );
    }
    Ok(Some(Entry::new(files)))
}

fn take_out(git: &Git, number: u32, folder: &Path) -> Result<Contents> {
    let problem = format!("{PROBLEMS}/{number}");
    let names = git.names_in(&problem)?;
    let mut files = vec![(TESTLIB_FOLDER, TESTLIB)];
    for name in names.iter().filter(|name| is_harmless(name)) {
        files.push((&problem, name));
    }
    for (parent, name) in files {
        if let Some(content) = git.content_of(&format!("{parent}/{name}"))? {
            fs::write(folder.join(name), content)?;
        }
    }
    let mut broken_metadata = None;
    if let Err(error) = Metadata::load(folder) {
        fs::remove_file(folder.join(metadata::FILE_NAME))?;
        broken_metadata = error
            .root_cause()
            .to_string()
            .lines()
            .next()
            .map(str::to_owned);
    }
    Ok(Contents {
        has_problem: !names.is_empty(),
        broken_metadata,
    })
}

/// The name has to mean a file in the folder on every system. A `problem.toml` is not the
/// collection's to give, since its commands could lead anywhere.
fn is_harmless(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "._-+ ()".contains(c);
    // Windows drops a dot or a space at the end of a name.
    let keeps_its_end = !name.ends_with(['.', ' ']);
    name.chars().all(is_plain)
        && keeps_its_end
        && !name.starts_with('.')
        && !name.eq_ignore_ascii_case(settings::FILE_NAME)
}
