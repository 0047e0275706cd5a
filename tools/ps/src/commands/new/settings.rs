//! Writes what a page or a flag has told into `problem.toml`, and loses nothing that is there.

use std::path::Path;

use anstream::println;
use anyhow::{Context, Result};
use judge::settings::{Settings, FILE_NAME};
use judge::text;
use toml_edit::{DocumentMut, Value};

use crate::store;
use crate::workspace::shown;

/// The file of `folder` with the keys that have a value set to it, and a line on each change.
pub fn edited(folder: &Path, told: [(&str, Option<Value>); 4]) -> Result<(String, Vec<String>)> {
    let path = folder.join(FILE_NAME);
    let old = path.exists().then(|| text::read(&path)).transpose()?;
    let parsed =
        || -> Result<DocumentMut> { Ok(String::from_utf8(old.unwrap_or_default())?.parse()?) };
    let mut document = parsed().with_context(|| format!("in {}", path.display()))?;
    let mut changes = Vec::new();
    for (key, new) in told {
        let Some(mut new) = new else { continue };
        let old = document.get(key).and_then(|item| item.as_value());
        let number = |value: &Value| {
            value
                .as_float()
                .or(value.as_integer().map(|whole| whole as f64))
        };
        if old.is_some_and(|old| number(old) == number(&new) && old.as_str() == new.as_str()) {
            continue;
        }
        let before = old.map_or("not set".to_owned(), |old| {
            old.clone().decorated("", "").to_string()
        });
        changes.push(format!("{key} = {new} (it was {before})"));
        // The comment after it.
        *new.decor_mut() = old.map(Value::decor).cloned().unwrap_or_default();
        document[key] = new.into();
    }
    let content = document.to_string();
    Settings::parse(content.as_bytes(), folder)?;
    Ok((content, changes))
}

pub fn save(file: &Path, content: &str, changes: &[String]) -> Result<()> {
    if !file.exists() {
        store::create(&[(file, content.as_bytes())])?;
    } else if changes.is_empty() {
        println!("kept {}", shown(file));
    } else {
        store::replace(&file.canonicalize()?, content.as_bytes())?;
        changes
            .iter()
            .for_each(|change| println!("set in {}: {change}", shown(file)));
    }
    Ok(())
}
