//! Gives programs a large stack through the linker, where the runner cannot give them one.

use std::path::Path;
use std::process::Command;

use anyhow::{ensure, Result};
use judge::runner::stack_limit_is_fixed;

use crate::{cache, store};

const SHIM: &str = include_str!("stack_shim.rs.in");
/// The most that macOS allows. The memory limit still bounds the part in use.
const LINKED_BYTES: u32 = 512 << 20;

/// Arguments for `rustc`. Files that they name are made in `folder`.
pub fn link_arguments(mut rustc: Command, platform: &str, folder: &Path) -> Result<Vec<String>> {
    let arguments = if platform.ends_with("msvc") {
        vec![format!("/STACK:{LINKED_BYTES}")]
    } else if cfg!(windows) {
        vec![format!("-Wl,--stack,{LINKED_BYTES}")]
    } else if cfg!(target_os = "macos") {
        vec![format!("-Wl,-stack_size,{LINKED_BYTES:#x}")]
    } else if stack_limit_is_fixed() {
        let object = folder.join(format!("stack_{:x}.o", cache::hash((SHIM, platform))));
        let _lock = store::lock(folder)?;
        if !object.exists() {
            let (source, draft) = (object.with_extension("rs"), object.with_extension("new"));
            store::replace(&source, SHIM.as_bytes())?;
            rustc.args([
                "--edition=2021",
                "--crate-type=lib",
                "--emit=obj",
                "-O",
                "-Cpanic=abort",
                "-o",
            ]);
            let output = rustc.args([&draft, &source]).output()?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(
                output.status.success(),
                "cannot enlarge the stack:\n{complaint}"
            );
            std::fs::rename(draft, &object)?;
        }
        vec![object.display().to_string(), "-Wl,--wrap=main".to_owned()]
    } else {
        Vec::new()
    };
    Ok(arguments
        .iter()
        .map(|argument| format!("-Clink-arg={argument}"))
        .collect())
}
