//! The limits in the `metadata.yaml` of a folder of testcase-ac.

use std::path::Path;

use anyhow::{bail, Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use crate::text;

const FILE_NAME: &str = "metadata.yaml";

#[derive(Default)]
pub struct Limits {
    pub seconds: Option<f64>,
    pub megabytes: Option<u32>,
}

/// Returns no limits if the folder has no such file.
pub fn limits_in(folder: &Path) -> Result<Limits> {
    let path = folder.join(FILE_NAME);
    if !path.exists() {
        return Ok(Limits::default());
    }
    let content = text::read(&path)?;
    parse(&String::from_utf8_lossy(&content)).with_context(|| format!("in {}", path.display()))
}

fn parse(content: &str) -> Result<Limits> {
    let documents = YamlLoader::load_from_str(content)?;
    let Some(document) = documents.first() else {
        return Ok(Limits::default());
    };
    let milliseconds = whole_number(document, "timeLimitMs", 3_600_000)?;
    Ok(Limits {
        seconds: milliseconds.map(|milliseconds| f64::from(milliseconds) / 1000.0),
        megabytes: whole_number(document, "memoryLimitMb", u32::MAX)?,
    })
}

fn whole_number(document: &Yaml, key: &str, most: u32) -> Result<Option<u32>> {
    match document[key] {
        // Indexing gives a "bad value" for a key that is absent.
        Yaml::BadValue | Yaml::Null => Ok(None),
        Yaml::Integer(number) if (1..=i64::from(most)).contains(&number) => Ok(Some(number as u32)),
        _ => bail!("{key} must be a whole number from 1 to {most}"),
    }
}
