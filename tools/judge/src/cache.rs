//! Results that hold as long as the files that they came from, and the tool, stay the same.
//! Files count by their content, never by their time.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, time::SystemTime};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// Files, each with a hash of its content or of its absence.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inputs(Vec<(PathBuf, u64)>);

impl Inputs {
    /// Call it before reading the file, so that an edit in between counts as a change.
    pub fn add(&mut self, path: &Path) {
        self.0.push((path.to_owned(), hash(fs::read(path).ok())));
    }

    /// Adds the files in the Make rule of a compiler that ran in `folder` from `started` on.
    pub fn add_rule(&mut self, rule: &str, folder: &Path, started: SystemTime) {
        let rule = rule.replace("\\\n", "").replace("\\ ", "\0");
        let files = rule.lines().next().and_then(|line| line.split_once(": "));
        for file in files.unwrap_or_default().1.split_whitespace() {
            let path = folder.join(file.replace('\0', " ").replace("\\#", "#"));
            let content = hash(fs::read(&path).ok());
            // The compiler may have read what was there before.
            let is_new = modified(&path).is_some_and(|time| time > started);
            self.0.push((path, if is_new { 0 } else { content }));
        }
    }

    fn are_unchanged(&self) -> bool {
        let mut files = self.0.iter();
        files.all(|(path, old)| hash(fs::read(path).ok()) == *old)
    }
}

/// A result, and the folder of its files. No command changes or removes that while this lives.
pub struct Kept<T> {
    pub value: T,
    pub folder: PathBuf,
    _in_use: File,
}

/// The last result in `home`, or a new one from `make`, which gets an empty folder and notes
/// the files that it reads. `key` stands for all else that the result depends on.
pub fn keep<T: Serialize + DeserializeOwned>(
    home: &Path,
    key: impl Hash,
    make: impl FnOnce(&Path, &mut Inputs) -> Result<T>,
) -> Result<Kept<T>> {
    let _lock = lock(home)?;
    let (record, key) = (
        home.join("record.json"),
        hash((key, modified(&env::current_exe()?))),
    );
    let last = serde_json::from_slice(&fs::read(&record).unwrap_or_default()).ok();
    let holds = |(old, inputs, folder, _): &(u64, Inputs, PathBuf, T)| {
        *old == key && home.join(folder).is_dir() && inputs.are_unchanged()
    };
    let (name, value) = match last.filter(holds) {
        Some((_, _, name, value)) => (name, value),
        None => {
            remove_unused(home)?;
            let (folder, mut inputs) = (tempfile::tempdir_in(home)?, Inputs::default());
            let value = make(folder.path(), &mut inputs)?;
            let name = folder.keep().strip_prefix(home)?.to_owned();
            fs::write(record, serde_json::to_vec(&(key, inputs, &name, &value))?)?;
            (name, value)
        }
    };
    let folder = home.join(name);
    let in_use = lock_file(&folder)?;
    let _ = in_use.lock_shared();
    Ok(Kept {
        value,
        folder,
        _in_use: in_use,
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
