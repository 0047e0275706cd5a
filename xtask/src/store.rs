//! Writes the user's files, never over one that exists.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anstream::println;
use anyhow::{Context, Result};
use judge::samples::{self, Case, Sample};
use judge::text::same_lines;

use crate::workspace::shown;

pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        File::create_new(path)?.write_all(content)
    };
    write().with_context(|| format!("cannot create {}", shown(path)))?;
    println!("created {}", shown(path));
    Ok(())
}

/// Under the first free number, unless the folder has this sample already.
pub fn add_sample(folder: &Path, case: &Case) -> Result<()> {
    let existing = samples::list(folder)?;
    for sample in &existing {
        let Ok(old) = sample.load() else { continue };
        let path = shown(&sample.input_path);
        if !same_lines(&old.input, &case.input) {
            continue;
        }
        if same_lines(&old.answer, &case.answer) {
            println!("{path} is this sample already; nothing added");
            return Ok(());
        }
        println!("note: {path} has the same input and another answer");
    }
    let is_free = |name: &String| existing.iter().all(|sample| sample.name != *name);
    let name = (1u32..).map(|number| number.to_string()).find(is_free);
    let sample = Sample::new(folder, &name.context("no free name")?);
    create(&sample.input_path, &case.input)?;
    create(&sample.answer_path, &case.answer)
}
