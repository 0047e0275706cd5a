//! Writes files. Each appears whole or not at all, and none of the user's is replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anstream::println;
use anyhow::{Context, Result};
use judge::samples::{self, Sample};
use judge::{text, verdict};
use tempfile::NamedTempFile;

use crate::workspace::{shown, Workspace};

/// Fails if one of the files exists. All are written before the first appears.
pub fn create(files: &[(&Path, &[u8])]) -> Result<()> {
    let failed = |path: &Path| format!("cannot create {}", shown(path));
    let mut drafts: Vec<NamedTempFile> = Vec::new();
    for (path, content) in files {
        drafts.push(draft(path, content).with_context(|| failed(path))?);
    }
    for ((path, _), draft) in files.iter().zip(drafts) {
        let created = draft
            .persist_noclobber(path)
            .map_err(|failure| failure.error);
        created.with_context(|| failed(path))?;
    }
    files
        .iter()
        .for_each(|(path, _)| println!("created {}", shown(path)));
    Ok(())
}

/// For files of the tool's own, and for an edit that loses nothing.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let written = draft(path, content).and_then(|draft| Ok(draft.persist(path)?));
    written.with_context(|| format!("cannot write {}", shown(path)))?;
    Ok(())
}

/// A hidden file beside `path`.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Made like any other file, since a temporary one is for its owner alone.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(content)?;
    Ok(draft)
}

/// Under the first free number, unless the folder has this sample already. An interactive
/// problem's has no answer.
pub fn add_sample(
    workspace: &Workspace,
    folder: &Path,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<()> {
    let _lock = judge::cache::lock(&workspace.tool_folder());
    let saved = |path: &Path| text::read_as_saved(path).map(|old| text::decode(&old));
    let unended = |text: &[u8]| text.strip_suffix(b"\n").unwrap_or(text).to_vec();
    for sample in samples::list(folder)? {
        if saved(&sample.input_path).is_ok_and(|old| unended(&old) == unended(input)) {
            let path = shown(&sample.input_path);
            if answer.is_none_or(|answer| {
                saved(&sample.answer_path).is_ok_and(|old| verdict::are_equal(&old, answer))
            }) {
                println!("{path} is this sample already; nothing added");
                return Ok(());
            }
            println!("note: {path} has the same input and another answer");
        }
    }
    let mut numbered = (1u32..).map(|number| Sample::new(folder, &number.to_string()));
    let free = numbered.find(|sample| !sample.input_path.exists() && !sample.answer_path.exists());
    let sample = free.context("no free name")?;
    let mut files = vec![(&*sample.input_path, input)];
    files.extend(answer.map(|answer| (&*sample.answer_path, answer)));
    create(&files)
}
