//! Waits for the solver to save files that a test may depend on.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ignore::WalkBuilder;
use judge::folder::visible_entries;
use judge::{languages, settings};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::paths::{file_name, is_rust_file};
use crate::programs::SAMPLES;

/// Changes count as one save until there has been none for this long.
const QUIET: Duration = Duration::from_millis(150);
/// Among the samples, a file with one of these endings is a sample, a header or `metadata.yaml`.
const ENDINGS_IN_SAMPLES: [&str; 6] = ["in", "out", "ans", "h", "hpp", "yaml"];

pub struct Saves {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    roots: Vec<PathBuf>,
}

impl Saves {
    pub fn below(roots: &[PathBuf]) -> Result<Saves> {
        let (sender, events) = mpsc::channel();
        let mut saves = Saves {
            watcher: notify::recommended_watcher(sender).context("cannot watch files")?,
            events,
            roots: roots.to_vec(),
        };
        // Watching a root as a whole would include `.git` and `target`, with thousands of folders.
        for root in roots {
            saves.watch(root, RecursiveMode::NonRecursive)?;
            for name in visible_entries(root)? {
                let path = root.join(name);
                if path.is_dir() && saves.is_in_view(&path) {
                    saves.watch(&path, RecursiveMode::Recursive)?;
                }
            }
        }
        Ok(saves)
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        let watched = self.watcher.watch(folder, mode);
        watched.with_context(|| format!("cannot watch {}", folder.display()))
    }

    /// Blocks until the next save, and returns the files that it changed, the latest last.
    pub fn next(&mut self) -> Result<Vec<PathBuf>> {
        let mut saved: Vec<PathBuf> = Vec::new();
        while saved.is_empty() {
            let event = self.events.recv().context("the watch has stopped")?;
            saved = self.files_changed_by(event);
        }
        let mut last_change = Instant::now();
        while let Ok(event) = self
            .events
            .recv_timeout(QUIET.saturating_sub(last_change.elapsed()))
        {
            let more = self.files_changed_by(event);
            if !more.is_empty() {
                last_change = Instant::now();
            }
            saved.extend(more);
        }
        saved.dedup();
        Ok(saved)
    }

    fn files_changed_by(&mut self, event: notify::Result<Event>) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = Vec::new();
        // An error is mostly about a folder that was removed at once, and is no reason to end.
        let Ok(event) = event else {
            return files;
        };
        if !is_change(event.kind) {
            return files;
        }
        let may_bring_folder = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        for path in event.paths {
            if !self.is_in_view(&path) {
                continue;
            }
            if !path.is_dir() {
                files.push(path);
            } else if may_bring_folder {
                files.extend(self.adopt(&path));
            }
        }
        files.retain(|file| self.is_in_view(file) && may_matter(file));
        files
    }

    /// Watches a new folder. Returns its files, which may have been written before that.
    fn adopt(&mut self, folder: &Path) -> Vec<PathBuf> {
        if self.roots.iter().any(|root| folder.parent() == Some(root)) {
            // The folder may be gone again already.
            let _ = self.watch(folder, RecursiveMode::Recursive);
        }
        let entries = WalkBuilder::new(folder).build().flatten();
        entries.map(ignore::DirEntry::into_path).collect()
    }

    /// Hidden files are the editors' and git's, and build folders are the tool's.
    fn is_in_view(&self, path: &Path) -> bool {
        let Some(inside) = self
            .roots
            .iter()
            .find_map(|root| path.strip_prefix(root).ok())
        else {
            return false;
        };
        let is_own = inside
            .iter()
            .all(|name| name != "target" && !name.to_string_lossy().starts_with('.'));
        // Cargo marks its build folder with this file, whatever the folder is called.
        is_own
            && !path
                .ancestors()
                .take(inside.iter().count())
                .any(|folder| folder.join("CACHEDIR.TAG").exists())
    }
}

/// Reading a file is an event too, and so is a change of its time of last access.
fn is_change(kind: EventKind) -> bool {
    match kind {
        EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
        EventKind::Modify(ModifyKind::Metadata(_)) => false,
        _ => true,
    }
}

/// Leaves out the backups of editors, `Cargo.lock`, and the logs that a checker may write.
fn may_matter(file: &Path) -> bool {
    let name = file_name(file);
    if is_rust_file(file) || name == "Cargo.toml" {
        return true;
    }
    if !file.iter().any(|folder| folder == SAMPLES) {
        return false;
    }
    let ending = file.extension().unwrap_or_default();
    ENDINGS_IN_SAMPLES.iter().any(|known| ending == *known)
        || languages::is_program(file)
        || name == settings::FILE_NAME
        || name.starts_with("testcase") && ending == "txt"
}
