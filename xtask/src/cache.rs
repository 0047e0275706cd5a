//! Results that hold as long as the files that they came from, and the tool, stay the same.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store;

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Files, each with a hash of its content or of its absence.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inputs(Vec<(PathBuf, u64)>);

impl Inputs {
    /// Call it before reading the file, so that an edit in between counts as a change.
    pub fn add(&mut self, path: &Path) {
        self.0.push((path.to_owned(), hash(fs::read(path).ok())));
    }

    fn are_unchanged(&self) -> bool {
        let mut files = self.0.iter();
        files.all(|(path, old)| hash(fs::read(path).ok()) == *old)
    }
}

/// `key` stands for all else that the result depends on.
pub fn load<T: DeserializeOwned>(path: &Path, key: u64) -> Option<T> {
    let entry: (u64, Inputs, T) = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    (entry.0 == with_tool(key) && entry.1.are_unchanged()).then_some(entry.2)
}

pub fn save(path: &Path, key: u64, inputs: &Inputs, value: &impl Serialize) -> Result<()> {
    store::replace(path, &serde_json::to_vec(&(with_tool(key), inputs, value))?)
}

fn with_tool(key: u64) -> u64 {
    let tool = env::current_exe().and_then(fs::metadata);
    hash((key, tool.and_then(|tool| tool.modified()).ok()))
}
