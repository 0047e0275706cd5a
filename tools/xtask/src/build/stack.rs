//! Gives programs a large stack through the linker, where the runner cannot give them one.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Result};
use judge::cache::{self, Inputs};
use judge::runner::stack_limit_is_fixed;
use judge::rustc::Rustc;

const SHIM: &str = include_str!("stack_shim.rs.in");
/// The most that macOS allows. The memory limit still bounds the part in use.
const LINKED_BYTES: u32 = 512 << 20;

/// Arguments for `rustc`. Files that they name are made in `folder`.
pub fn link_arguments(rustc: &Rustc, folder: &Path) -> Result<Vec<String>> {
    let arguments = if rustc.platform().ends_with("msvc") {
        vec![format!("/STACK:{LINKED_BYTES}")]
    } else if cfg!(windows) {
        vec![format!("-Wl,--stack,{LINKED_BYTES}")]
    } else if cfg!(target_os = "macos") {
        vec![format!("-Wl,-stack_size,{LINKED_BYTES:#x}")]
    } else if stack_limit_is_fixed() {
        let shim = cache::keep(
            &folder.join("stack"),
            rustc,
            |folder: &Path, _: &mut Inputs| {
                let source = folder.join("stack.rs");
                fs::write(&source, SHIM)?;
                let arguments = [
                    "stack.rs",
                    "--edition=2021",
                    "--crate-type=lib",
                    "--emit=obj",
                    "-O",
                    "-Cpanic=abort",
                ];
                let compiled =
                    rustc.compile(&arguments, &source, folder, &mut Inputs::default())?;
                ensure!(
                    compiled.succeeded,
                    "cannot enlarge the stack:\n{}",
                    compiled.messages
                );
                Ok(())
            },
        )?;
        let object = shim.folder.join("stack.o");
        vec![object.display().to_string(), "-Wl,--wrap=main".to_owned()]
    } else {
        Vec::new()
    };
    Ok(arguments
        .iter()
        .map(|argument| format!("-Clink-arg={argument}"))
        .collect())
}
