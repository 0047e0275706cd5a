//! The `metadata.yaml` of a folder of testcase-ac.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use serde::Deserialize;

use crate::text;

pub const FILE_NAME: &str = "metadata.yaml";
/// A real file has some hundred bytes. The parser itself bounds the aliases and the depth.
const MOST_BYTES: u64 = 64 << 10;
const MOST_MILLISECONDS: u32 = 3_600_000;

/// A limit of 0 is unknown.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub title: Option<String>,
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    pub is_special_judge: bool,
    /// Whether the problem has no input.
    pub output_only: bool,
    /// The language of some files, as in `cpp14`.
    codes: Option<BTreeMap<String, String>>,
}

impl Metadata {
    /// Nothing is known if the folder has no such file.
    pub fn load(folder: &Path) -> Result<Metadata> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(Metadata::default());
        }
        Metadata::read(&path).with_context(|| format!("in {}", path.display()))
    }

    /// The standard that the file beside this source pins for it, by the compilers' name for that.
    pub fn standard_of(source: &Path) -> Result<Option<String>> {
        let metadata = Metadata::load(source.parent().unwrap_or(source))?;
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        let Some(language) = metadata.codes.and_then(|mut codes| codes.remove(&*name)) else {
            return Ok(None);
        };
        let year = language.trim_start_matches(char::is_alphabetic);
        Ok(match language.strip_suffix(year) {
            Some("cpp") if !year.is_empty() => Some(format!("gnu++{year}")),
            Some("c") if !year.is_empty() => Some(format!("gnu{year}")),
            _ => None,
        })
    }

    fn read(path: &Path) -> Result<Metadata> {
        ensure!(
            path.metadata()?.len() <= MOST_BYTES,
            "the file has more than {} KiB",
            MOST_BYTES >> 10
        );
        let content = text::read(path)?;
        // An empty document is null.
        let parsed: Option<Metadata> = serde_saphyr::from_str(&String::from_utf8_lossy(&content))?;
        let metadata = parsed.unwrap_or_default();
        ensure!(
            metadata.time_limit_ms <= Some(MOST_MILLISECONDS),
            "timeLimitMs must be at most {MOST_MILLISECONDS}"
        );
        Ok(metadata)
    }

    pub fn seconds(&self) -> Option<f64> {
        let milliseconds = self.time_limit_ms.filter(|&limit| limit > 0)?;
        Some(f64::from(milliseconds) / 1000.0)
    }

    pub fn megabytes(&self) -> Option<u32> {
        self.memory_limit_mb.filter(|&limit| limit > 0)
    }
}
