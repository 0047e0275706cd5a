//! Writes what a page or a flag has told into `problem.toml`, and loses nothing that is there.

use std::path::Path;

use anyhow::{Context, Result};
use judge::settings::{self, Settings, FILE_NAME};
use toml_edit::{DocumentMut, Item, Value};

use crate::paths::{self, shown};
use crate::stdout::println;
use crate::store;

/// A `problem.toml` that is being edited.
pub struct Draft {
    document: DocumentMut,
    /// A line for the solver on each key that was changed.
    changes: Vec<String>,
}

impl Draft {
    /// Starts from the file in `folder`, or from nothing if there is none.
    pub fn of(folder: &Path) -> Result<Draft> {
        let path = folder.join(FILE_NAME);
        let place = || format!("in {}", path.display());
        let content = String::from_utf8(settings::read_file(folder)?).with_context(place)?;
        Ok(Draft {
            document: content.parse().with_context(place)?,
            changes: Vec::new(),
        })
    }

    pub fn title(&self) -> &str {
        let title = self.document.get("title");
        title.and_then(Item::as_str).unwrap_or_default()
    }

    /// Leaves the key as it is if `value` is `None`.
    pub fn set(&mut self, key: &str, value: Option<impl Into<Value>>) {
        let Some(value) = value else {
            return;
        };
        let mut new: Value = value.into();
        match self.document.get(key).and_then(Item::as_value) {
            Some(old) if is_same(old, &new) => return,
            Some(old) => {
                let bare = old.clone().decorated("", "");
                self.changes.push(format!("{key} = {new} (it was {bare})"));
                // The decor holds the comment after the value.
                *new.decor_mut() = old.decor().clone();
            }
            None => self.changes.push(format!("{key} = {new} (it was not set)")),
        }
        self.document[key] = new.into();
    }

    pub fn set_if_missing(&mut self, key: &str, value: Option<impl Into<Value>>) {
        if !self.document.contains_key(key) {
            self.set(key, value);
        }
    }

    /// Fails if the settings would be refused in `folder`.
    pub fn check(&self, folder: &Path) -> Result<()> {
        let parsed = Settings::parse(self.document.to_string().as_bytes(), folder);
        parsed.with_context(|| format!("in {}", shown(&folder.join(FILE_NAME))))?;
        Ok(())
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let file = folder.join(FILE_NAME);
        let content = self.document.to_string();
        if !file.exists() {
            return store::create(&[(&file, content.as_bytes())]);
        }
        if self.changes.is_empty() {
            println!("kept {}", shown(&file));
            return Ok(());
        }
        store::replace(&paths::real(&file)?, content.as_bytes())?;
        for change in &self.changes {
            println!("set in {}: {change}", shown(&file));
        }
        Ok(())
    }
}

/// `2` and `2.0` are the same limit.
fn is_same(old: &Value, new: &Value) -> bool {
    as_number(old) == as_number(new) && old.as_str() == new.as_str()
}

fn as_number(value: &Value) -> Option<f64> {
    let whole = value.as_integer();
    value.as_float().or(whole.map(|whole| whole as f64))
}
