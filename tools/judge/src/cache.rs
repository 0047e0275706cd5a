//! Results that hold as long as the tool, and the files that they came from, stay the same.
//! A file counts by its content, never by its time.

use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

const RECORD_FILE: &str = "record.json";

/// A result, and the folder of its files. No command changes or removes the folder while this
/// value lives.
pub struct Kept<T> {
    pub value: T,
    pub folder: PathBuf,
    _in_use: File,
}

#[derive(Serialize, Deserialize)]
struct Record<T> {
    key: u64,
    sources: Vec<Source>,
    /// The result's folder, relative to its home.
    folder: PathBuf,
    value: T,
}

#[derive(Serialize, Deserialize)]
struct Source {
    path: PathBuf,
    /// `None` if we do not know which content the result came from.
    content_hash: Option<u64>,
}

/// Returns the last result in `home` if it still holds, or else a new one from `make`. `make` gets
/// an empty folder, and lists the files that it reads. `key` stands for all else that the result
/// depends on.
pub fn keep<T: Serialize + DeserializeOwned>(
    home: &Path,
    key: impl Hash,
    make: impl FnOnce(&Path, &mut Vec<PathBuf>) -> Result<T>,
) -> Result<Kept<T>> {
    let _lock = lock(home)?;
    let key = hash((key, modified(&env::current_exe()?)));
    let record = match last_record(home) {
        Some(record) if record.holds(key, home) => record,
        _ => new_record(home, key, make)?,
    };
    let folder = home.join(record.folder);
    let in_use = lock_file(&folder)?;
    let _ = in_use.lock_shared();
    Ok(Kept {
        value: record.value,
        folder,
        _in_use: in_use,
    })
}

/// The folder of the last result in `home`. A result that is made anew gets another one.
pub fn last_folder(home: &Path) -> Option<PathBuf> {
    let record: Record<IgnoredAny> = last_record(home)?;
    Some(home.join(record.folder))
}

fn last_record<T: DeserializeOwned>(home: &Path) -> Option<Record<T>> {
    let json = fs::read(home.join(RECORD_FILE)).ok()?;
    serde_json::from_slice(&json).ok()
}

impl<T> Record<T> {
    fn holds(&self, key: u64, home: &Path) -> bool {
        let is_unchanged =
            |source: &Source| source.content_hash == Some(content_hash(&source.path));
        self.key == key && home.join(&self.folder).is_dir() && self.sources.iter().all(is_unchanged)
    }
}

fn new_record<T: Serialize>(
    home: &Path,
    key: u64,
    make: impl FnOnce(&Path, &mut Vec<PathBuf>) -> Result<T>,
) -> Result<Record<T>> {
    remove_unused(home)?;
    let folder = tempfile::tempdir_in(home)?;
    let started = SystemTime::now();
    let mut files_read: Vec<PathBuf> = Vec::new();
    let value = make(folder.path(), &mut files_read)?;
    let sources = files_read
        .into_iter()
        .map(|path| Source::read_since(started, path));
    let record = Record {
        key,
        sources: sources.collect(),
        folder: folder.keep().strip_prefix(home)?.to_owned(),
        value,
    };
    fs::write(home.join(RECORD_FILE), serde_json::to_vec(&record)?)?;
    Ok(record)
}

impl Source {
    /// If the file was saved after `started`, the result may come from what was there before.
    fn read_since(started: SystemTime, path: PathBuf) -> Source {
        let mut content_hash = Some(content_hash(&path));
        if modified(&path).is_some_and(|time| (started..SystemTime::now()).contains(&time)) {
            content_hash = None;
        }
        Source { path, content_hash }
    }
}

/// A file that is absent has a hash too.
fn content_hash(path: &Path) -> u64 {
    hash(fs::read(path).ok())
}

/// Removes the earlier results that no running command holds.
fn remove_unused(home: &Path) -> Result<()> {
    for entry in fs::read_dir(home)?.flatten() {
        let folder = entry.path();
        if folder.is_dir() && lock_file(&folder)?.try_lock().is_ok() {
            let _ = fs::remove_dir_all(folder);
        }
    }
    Ok(())
}

/// Other commands that ask for the same folder wait until the returned file is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    let lock = lock_file(folder)?;
    // Some network drives have no locks, and one command at a time still works there.
    let _ = lock.lock();
    Ok(lock)
}

fn lock_file(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    file.with_context(|| format!("cannot write in {}", folder.display()))
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// The files after the colon in the Make rule of a compiler that ran in `folder`.
pub fn files_in_rule(rule: &str, folder: &Path) -> Vec<PathBuf> {
    // A space inside a name is escaped. It is held as a NUL while the names are split.
    let rule = rule.replace("\\\n", "").replace("\\ ", "\0");
    let first_line = rule.lines().next().unwrap_or_default();
    let Some((_target, files)) = first_line.split_once(": ") else {
        return Vec::new();
    };
    let path = |file: &str| folder.join(file.replace('\0', " ").replace("\\#", "#"));
    files.split_ascii_whitespace().map(path).collect()
}
