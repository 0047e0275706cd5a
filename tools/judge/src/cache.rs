//! Results that hold as long as the files that they came from, and the tool, stay the same.
//! Files count by their content, never by their time.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, time::SystemTime};

use anyhow::{Context, Result};
use serde::{de::DeserializeOwned, Deserialize, Serialize};

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// The files in the Make rule of a compiler that ran in `folder`.
pub fn files_in_rule(rule: &str, folder: &Path) -> Vec<PathBuf> {
    let rule = rule.replace("\\\n", "").replace("\\ ", "\0");
    let files = rule.lines().next().and_then(|line| line.split_once(": "));
    let path = |file: &str| folder.join(file.replace('\0', " ").replace("\\#", "#"));
    files
        .unwrap_or_default()
        .1
        .split_ascii_whitespace()
        .map(path)
        .collect()
}

#[derive(Serialize, Deserialize)]
struct Record<T> {
    key: u64,
    /// Each with a hash of its content or of its absence.
    sources: Vec<(PathBuf, u64)>,
    folder: PathBuf,
    value: T,
}

/// A result, and the folder of its files. No command changes or removes that while this lives.
pub struct Kept<T> {
    pub value: T,
    pub folder: PathBuf,
    _in_use: File,
}

/// The last result in `home`, or a new one from `make`, which gets an empty folder and lists the
/// files that it reads. `key` stands for all else that the result depends on.
pub fn keep<T: Serialize + DeserializeOwned>(
    home: &Path,
    key: impl Hash,
    make: impl FnOnce(&Path, &mut Vec<PathBuf>) -> Result<T>,
) -> Result<Kept<T>> {
    let _lock = lock(home)?;
    let (file, key) = (
        home.join("record.json"),
        hash((key, modified(&env::current_exe()?))),
    );
    let content = |path: &Path| hash(fs::read(path).ok());
    let holds = |old: &Record<T>| {
        let is_unchanged = |(path, hash): &(PathBuf, u64)| content(path) == *hash;
        old.key == key && home.join(&old.folder).is_dir() && old.sources.iter().all(is_unchanged)
    };
    let last = serde_json::from_slice(&fs::read(&file).unwrap_or_default()).ok();
    let record = match last.filter(holds) {
        Some(record) => record,
        None => {
            remove_unused(home)?;
            let (folder, mut read, started) =
                (tempfile::tempdir_in(home)?, Vec::new(), SystemTime::now());
            let value = make(folder.path(), &mut read)?;
            // Of a file that was saved meanwhile, `make` may have read what was there before.
            let note = |path: PathBuf| {
                let hash = content(&path);
                let is_new = modified(&path)
                    .is_some_and(|time| (started..SystemTime::now()).contains(&time));
                (path, if is_new { 0 } else { hash })
            };
            let sources = read.into_iter().map(note).collect();
            let folder = folder.keep().strip_prefix(home)?.to_owned();
            let record = Record {
                key,
                sources,
                folder,
                value,
            };
            fs::write(file, serde_json::to_vec(&record)?)?;
            record
        }
    };
    let (value, folder) = (record.value, home.join(record.folder));
    let _in_use = lock_file(&folder)?;
    let _ = _in_use.lock_shared();
    Ok(Kept {
        value,
        folder,
        _in_use,
    })
}

fn remove_unused(home: &Path) -> Result<()> {
    for folder in fs::read_dir(home)?.flatten().map(|entry| entry.path()) {
        if folder.is_dir() && lock_file(&folder)?.try_lock().is_ok() {
            let _ = fs::remove_dir_all(folder);
        }
    }
    Ok(())
}

/// Other commands that ask for the same folder wait until the result is dropped.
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
