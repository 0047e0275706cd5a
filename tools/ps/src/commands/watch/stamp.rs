//! Tells cheaply that a file has changed.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Changes count as one save until there has been none for this long.
pub const QUIET: Duration = Duration::from_millis(100);

/// A file that is absent has the default stamp.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stamp {
    modified: Option<SystemTime>,
    pub bytes: u64,
}

impl Stamp {
    /// A link has the stamp of the file that it leads to.
    pub fn of(path: &Path) -> Stamp {
        let Ok(file) = fs::metadata(path) else {
            return Stamp::default();
        };
        Stamp {
            modified: file.modified().ok(),
            bytes: file.len(),
        }
    }
}
