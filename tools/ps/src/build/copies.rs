//! Copies of a crate's files for the compiler, which nobody can change while it reads them.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use judge::cache::Reader;
use tempfile::TempDir;

/// The files lie as they do below the top of their drive, so that every relative path still works.
pub struct Copies {
    folder: TempDir,
    top: PathBuf,
    /// The copy of the crate's first file.
    pub first: PathBuf,
}

impl Copies {
    /// Returns `None` unless there are files, and each can be copied. The copies lie inside
    /// `build_folder`, so that the cache removes them even after a build that was killed.
    pub fn of(
        files: &[PathBuf],
        build_folder: &Path,
        reader: &Reader<'_>,
    ) -> Result<Option<Copies>> {
        let Some(first) = files.first() else {
            return Ok(None);
        };
        let folder = tempfile::tempdir_in(build_folder)?;
        let top = first.ancestors().last().unwrap_or(first).to_owned();
        let copies = Copies {
            first: folder.path().join(first.strip_prefix(&top)?),
            folder,
            top,
        };
        for file in files {
            let (Ok(content), Some(copy)) = (reader.read(file), copies.place_of(file)) else {
                return Ok(None);
            };
            // Each folder before a `..` has to exist too.
            let folders = Vec::from_iter(copy.ancestors().skip(1));
            for folder in folders.iter().rev() {
                fs::create_dir_all(folder)?;
            }
            fs::write(copy, content)?;
        }
        Ok(Some(copies))
    }

    /// Returns `None` for a path that would lead out of our folder.
    fn place_of(&self, file: &Path) -> Option<PathBuf> {
        let inside = file.strip_prefix(&self.top).ok()?;
        let mut depth: usize = 0;
        for component in inside.components() {
            depth = match component {
                Component::ParentDir => depth.checked_sub(1)?,
                _ => depth + 1,
            };
        }
        Some(self.folder.path().join(inside))
    }

    pub fn holds(&self, file: &Path) -> bool {
        file.starts_with(self.folder.path())
    }

    /// These arguments have rustc name the solver's files, relative to `root` where they can be.
    pub fn renaming(&self, root: &Path) -> Vec<String> {
        let rename = |from: &Path, to: &Path| {
            format!("--remap-path-prefix={}={}", from.display(), to.display())
        };
        let mut arguments = vec![rename(self.folder.path(), &self.top)];
        if let Some(copy_of_root) = self.place_of(root) {
            arguments.push(rename(&copy_of_root, Path::new("")));
        }
        arguments
    }
}
