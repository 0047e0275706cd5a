//! What the collection has for one problem, and the few files of it that a solver's repository gets.

use std::path::Path;

use anyhow::Result;
use judge::c_family::TESTLIB;
use judge::cache::Kept;
use judge::folder::visible_entries;
use judge::languages::Language;
use judge::metadata::{self, Metadata};
use judge::samples::{self, Sample};
use judge::settings::Settings;
use judge::text;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::store;

const CREDIT: &str =
    "From testcase-ac, under the MIT licence. Copyright (c) testcase.ac contributors.";

#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    pub has_problem: bool,
    /// What is wrong with the `metadata.yaml`, if that has been left out.
    pub broken_metadata: Option<String>,
}

pub struct Entry {
    files: Kept<Contents>,
}

impl Entry {
    pub(super) fn new(files: Kept<Contents>) -> Entry {
        Entry { files }
    }

    pub fn folder(&self) -> &Path {
        &self.files.folder
    }

    pub fn has_problem(&self) -> bool {
        self.files.value.has_problem
    }

    pub fn metadata(&self) -> Result<Metadata> {
        Metadata::load(self.folder())
    }

    /// The statement's samples.
    pub fn samples(&self) -> Result<Vec<Sample>> {
        let mut samples = samples::list(self.folder())?;
        samples.retain(|sample| {
            let is_whole = sample.input_path.exists() && sample.answer_path.exists();
            is_whole && sample.name.starts_with("sample")
        });
        Ok(samples)
    }

    /// Copies what it takes to judge by `settings` on a machine without the collection: the checker
    /// and its headers if it is the collection's, and testlib if the judging needs that.
    pub fn copy_judging(&self, settings: &Settings, problem: &Problem) -> Result<()> {
        for line in settings.checker.iter().chain(&settings.interactor) {
            let words = judge::command::split(line, &settings.folder)?;
            let code = text::read_as_saved(&settings.folder.join(&words[0])).unwrap_or_default();
            let mentions = |header: &str| String::from_utf8_lossy(&code).contains(header);
            if mentions(TESTLIB) {
                self.copy_if_missing(TESTLIB, &problem.header_folder())?;
            }
            if settings.folder != self.folder() {
                continue;
            }
            for name in visible_entries(self.folder())? {
                let is_header = name.ends_with(".h") || name.ends_with(".hpp");
                if is_header && name != TESTLIB && mentions(&name) {
                    self.copy_if_missing(&name, &problem.samples_folder)?;
                }
            }
            // The credit stands at the end, so that the lines keep their numbers.
            let is_python = Language::of(line.as_ref()) == Some(Language::Python);
            let credit = format!("\n{} {CREDIT}\n", if is_python { "#" } else { "//" });
            let content = [&code, credit.as_bytes()].concat();
            store::create_if_missing(&problem.samples_folder.join(line), &content)?;
        }
        Ok(())
    }

    pub fn copy_limits(&self, problem: &Problem) -> Result<()> {
        self.copy_if_missing(metadata::FILE_NAME, &problem.samples_folder)
    }

    fn copy_if_missing(&self, name: &str, folder: &Path) -> Result<()> {
        let from = self.folder().join(name);
        if !from.exists() {
            return Ok(());
        }
        store::create_if_missing(&folder.join(name), &text::read_as_saved(&from)?)
    }
}
