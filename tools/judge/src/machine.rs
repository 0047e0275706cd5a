//! Faults of the machine, such as a full disk. They must never pass for a fault of a program.
//!
//! Much of the tool takes an error of a helper to mean that the helper is broken. So a fault of the
//! machine is also remembered, and a command calls [`ensure_no_fault`] before it gives a verdict.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{bail, Context, Result};

static FIRST_FAULT: OnceLock<String> = OnceLock::new();

/// Returns `result`, and remembers its error as a fault of the machine.
pub fn blame<T>(result: Result<T>) -> Result<T> {
    if let Err(error) = &result {
        FIRST_FAULT.get_or_init(|| format!("{error:#}"));
    }
    result
}

pub fn ensure_no_fault() -> Result<()> {
    if let Some(fault) = FIRST_FAULT.get() {
        bail!("{fault}");
    }
    Ok(())
}

pub fn write(file: &Path, content: &[u8]) -> Result<()> {
    let failed = || format!("cannot write on the disk of {}", file.display());
    blame(fs::write(file, content).with_context(failed))
}

/// A program that cannot write may crash, or leave a cut output without a word. If that has just
/// happened in `folder`, we cannot write there either.
pub fn ensure_room_in(folder: &Path, bytes: usize) -> Result<()> {
    let probe = folder.join("room");
    write(&probe, &vec![0; bytes])?;
    Ok(fs::remove_file(probe)?)
}
