//! Writes files. Each appears whole or not at all, and none of the user's is replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use judge::samples::{self, Sample};
use judge::{cache, text, verdict};
use tempfile::NamedTempFile;

use crate::paths::shown;
use crate::problem::Problem;
use crate::stdout::println;

const GITIGNORE: &str = "\
# Many repositories ignore these endings, but a clone needs the samples.
!*.in
!*.out
!*.ans
a.out
";

/// Fails if one of the files exists. All are written before the first appears.
pub fn create(files: &[(&Path, &[u8])]) -> Result<()> {
    let failed = |path: &Path| format!("cannot create {}", shown(path));
    let mut drafts: Vec<NamedTempFile> = Vec::new();
    for (path, content) in files {
        drafts.push(draft(path, content).with_context(|| failed(path))?);
    }
    for ((path, _), draft) in files.iter().zip(drafts) {
        if let Err(failure) = draft.persist_noclobber(path) {
            return Err(failure.error).with_context(|| failed(path));
        }
    }
    for (path, _) in files {
        println!("created {}", shown(path));
    }
    Ok(())
}

/// Leaves a file as it is if that exists, or if another command creates it meanwhile.
pub fn create_if_missing(path: &Path, content: &[u8]) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    match create(&[(path, content)]) {
        Err(_) if path.exists() => Ok(()),
        created => created,
    }
}

/// Writes over a file. It is only for the tool's own files, and for an edit that loses nothing.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let failed = || format!("cannot write {}", shown(path));
    let draft = draft(path, content).with_context(failed)?;
    draft.persist(path).with_context(failed)?;
    Ok(())
}

/// Writes `content` to a hidden file beside `path`.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // A temporary file is for its owner alone, so the draft is made like any other file.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(content)?;
    Ok(draft)
}

/// Saves a sample under the first free number, unless the problem has that sample already. An
/// interactive problem's sample has no answer.
pub fn add_sample(problem: &Problem, input: &[u8], answer: Option<&[u8]>) -> Result<()> {
    let folder = &problem.samples_folder;
    let _lock = cache::lock(&problem.solution.workspace.tool_folder());
    for sample in samples::list(folder)? {
        if !has_input(&sample, input) {
            continue;
        }
        let path = shown(&sample.input_path);
        if agrees_with(&sample, answer) {
            println!("{path} is this sample already; nothing added");
            return Ok(());
        }
        println!("note: {path} has the same input and another answer");
    }
    let mut numbered = (1u32..).map(|number| Sample::new(folder, &number.to_string()));
    let free = numbered.find(|sample| !sample.input_path.exists() && !sample.answer_path.exists());
    let sample = free.context("no free name")?;
    create_sample(&sample, input, answer)
}

pub fn create_sample(sample: &Sample, input: &[u8], answer: Option<&[u8]>) -> Result<()> {
    if let Some(all_samples) = sample.input_path.ancestors().nth(2) {
        create_if_missing(&all_samples.join(".gitignore"), GITIGNORE.as_bytes())?;
    }
    match answer {
        Some(answer) => create(&[(&sample.input_path, input), (&sample.answer_path, answer)]),
        None => create(&[(&sample.input_path, input)]),
    }
}

pub fn has_input(sample: &Sample, input: &[u8]) -> bool {
    let Ok(saved) = text::read_as_saved(&sample.input_path) else {
        return false;
    };
    without_last_line_end(&text::decode(&saved)) == without_last_line_end(input)
}

/// Any sample agrees with no answer.
pub fn agrees_with(sample: &Sample, answer: Option<&[u8]>) -> bool {
    let Some(answer) = answer else {
        return true;
    };
    let saved = text::read_as_saved(&sample.answer_path);
    saved.is_ok_and(|saved| verdict::are_equal(&text::decode(&saved), answer))
}

fn without_last_line_end(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\n").unwrap_or(text)
}
