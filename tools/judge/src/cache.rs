//! Keeps what is slow to make: the list of crates, the bundle, both builds and the helpers.
//!
//! **A result is kept only with the bytes that it was made from.** Those bytes are in its key, or
//! they come from its [`Reader`], which records what it returns. A compiler is given those bytes,
//! and not the solver's files, which may be saved at any moment. If anything else may have been
//! read, the maker calls [`Reader::doubt`], and the result is made again the next time.
//!
//! So no source's time is looked at. The time of our own executable is, but only to drop what
//! another build of the tool has made.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::folder::visible_entries;
use crate::machine;
use crate::sources::{Source, Sources};

const RECORD_FILE: &str = "record.json";
/// If a compiler fails where there is less room, the disk is blamed and not the source.
const ROOM_FOR_PROGRAM_BYTES: usize = 8 << 20;

/// A result, and the folder of its files. No command changes or removes the folder while this
/// value lives.
pub struct Kept<T> {
    pub value: T,
    pub folder: PathBuf,
    _in_use: File,
}

/// Reads the files that a result is made from.
pub struct Reader<'a> {
    of_command: &'a Sources,
    of_result: RefCell<BTreeSet<Source>>,
    is_in_doubt: Cell<bool>,
}

impl Reader<'_> {
    /// If the file is absent, the result holds only for as long as it stays so.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (source, content) = Source::read(path);
        self.of_command.add(source.clone());
        self.of_result.borrow_mut().insert(source);
        content
    }

    /// Says that the result may come from bytes which this reader has not returned.
    pub fn doubt(&self) {
        self.is_in_doubt.set(true);
    }
}

#[derive(Serialize, Deserialize)]
struct Record<T> {
    /// A result that is in doubt has no key, and so never holds.
    key: Option<u64>,
    sources: BTreeSet<Source>,
    /// The result's folder, relative to its home.
    folder: PathBuf,
    /// The names in that folder. A virus scanner may take a program away.
    #[serde(default)]
    files: BTreeSet<String>,
    value: T,
}

/// Returns the last result in `home` if it has the same key, or else a new one from `make`, which
/// gets an empty folder.
pub fn keep<T: Serialize + DeserializeOwned>(
    home: &Path,
    key: impl Hash,
    make: impl FnOnce(&Path) -> Result<T>,
) -> Result<Kept<T>> {
    keep_from_files(home, key, &Sources::default(), |folder, _| make(folder))
}

/// Like [`keep`], for a result that also comes from files. Those are added to `sources`, whether
/// the result is old or new.
pub fn keep_from_files<T: Serialize + DeserializeOwned>(
    home: &Path,
    key: impl Hash,
    sources: &Sources,
    make: impl FnOnce(&Path, &Reader<'_>) -> Result<T>,
) -> Result<Kept<T>> {
    let _lock = lock(home)?;
    let tool_built_at = env::current_exe()?.metadata()?.modified()?;
    let key = hash((key, tool_built_at));
    let record = match last_record(home) {
        Some(record) if record.holds(key, home) => record,
        _ => new_record(home, key, sources, make)?,
    };
    for source in &record.sources {
        sources.add(source.clone());
    }
    record.into_kept(home)
}

/// The last result in `home`, whatever it was made from.
pub fn last<T: DeserializeOwned>(home: &Path) -> Result<Option<Kept<T>>> {
    match last_record::<T>(home) {
        Some(record) if home.join(&record.folder).is_dir() => Ok(Some(record.into_kept(home)?)),
        _ => Ok(None),
    }
}

/// Makes a new result in any case. The last one stays in use until the new one is whole.
pub fn renew<T: Serialize + DeserializeOwned>(
    home: &Path,
    make: impl FnOnce(&Path) -> Result<T>,
) -> Result<Kept<T>> {
    let _lock = lock(home)?;
    let old: Option<Kept<T>> = last(home)?;
    let record = new_record(home, 0, &Sources::default(), |folder, _| make(folder))?;
    let new = record.into_kept(home)?;
    drop(old);
    remove_unused(home)?;
    Ok(new)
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
        let folder = home.join(&self.folder);
        self.key == Some(key)
            && folder.is_dir()
            && self.files.iter().all(|name| folder.join(name).exists())
            && self.sources.iter().all(Source::is_as_saved)
    }

    fn into_kept(self, home: &Path) -> Result<Kept<T>> {
        let folder = home.join(self.folder);
        let in_use = lock_file(&folder)?;
        let _ = in_use.lock_shared();
        Ok(Kept {
            value: self.value,
            folder,
            _in_use: in_use,
        })
    }
}

fn new_record<T: Serialize>(
    home: &Path,
    key: u64,
    sources: &Sources,
    make: impl FnOnce(&Path, &Reader<'_>) -> Result<T>,
) -> Result<Record<T>> {
    remove_unused(home)?;
    let folder = tempfile::tempdir_in(home)?;
    let reader = Reader {
        of_command: sources,
        of_result: RefCell::default(),
        is_in_doubt: Cell::new(false),
    };
    let value = make(folder.path(), &reader);
    if value.is_err() {
        machine::ensure_room_in(folder.path(), ROOM_FOR_PROGRAM_BYTES)?;
    }
    let value = value?;
    let record = Record {
        key: (!reader.is_in_doubt.get()).then_some(key),
        sources: reader.of_result.into_inner(),
        files: visible_entries(folder.path())?,
        folder: folder.keep().strip_prefix(home)?.to_owned(),
        value,
    };
    // An interrupted write must not cost the last record.
    let draft = home.join(RECORD_FILE).with_extension("new");
    fs::write(&draft, serde_json::to_vec(&record)?)?;
    fs::rename(draft, home.join(RECORD_FILE))?;
    Ok(record)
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
