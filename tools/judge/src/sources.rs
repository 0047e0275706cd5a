//! The files that a verdict comes from, each with the content that was used.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{fs, io};

use serde::{Deserialize, Serialize};

/// A file as it was when it was read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    pub path: PathBuf,
    /// `None` if the file was looked for and could not be read.
    fingerprint: Option<u64>,
}

impl Source {
    /// The record comes from the very bytes that are returned.
    pub(crate) fn read(path: &Path) -> (Source, io::Result<Vec<u8>>) {
        let content = fs::read(path);
        let source = Source {
            path: path.to_owned(),
            fingerprint: content.as_deref().ok().map(fingerprint),
        };
        (source, content)
    }

    pub fn is_as_saved(&self) -> bool {
        let (now, _) = Source::read(&self.path);
        now == *self
    }
}

pub fn fingerprint(content: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    hasher.finish()
}

/// All clones share one list. A file that was read with two contents is on it twice.
#[derive(Clone, Default)]
pub struct Sources(Arc<Mutex<BTreeSet<Source>>>);

impl Sources {
    /// Adds a file as it is now. It need not exist.
    pub fn note(&self, path: &Path) {
        let _ = self.read(path);
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (source, content) = Source::read(path);
        self.add(source);
        content
    }

    pub(crate) fn add(&self, source: Source) {
        self.locked().insert(source);
    }

    pub fn all(&self) -> Vec<Source> {
        self.locked().iter().cloned().collect()
    }

    fn locked(&self) -> MutexGuard<'_, BTreeSet<Source>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
