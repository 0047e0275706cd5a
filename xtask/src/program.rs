//! From a source file to a bundle that is known to compile, and its executable.

use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{bail, ensure, Result};
use judge::facts::SOURCE_LIMIT_BYTES;

use crate::bundle::{self, Crates, Text, FASTOUT_ADVICE};
use crate::compiler::{Compiled, Compiler};
use crate::places::in_own_files;
use crate::workspace::{shown, Workspace};

pub struct Program {
    pub source: Text,
    pub executable: PathBuf,
}

pub struct Builder<'a> {
    workspace: &'a Workspace,
    pub compiler: Compiler,
    crates: Crates,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        let compiler = Compiler::find()?;
        eprintln!("using {}", compiler.version());
        let crates = Crates::resolve(workspace, compiler.platform())?;
        Ok(Builder {
            workspace,
            compiler,
            crates,
        })
    }

    /// An error is what the judge would call a compile error. `name` tells programs apart.
    pub fn build(&self, name: &str, source: &Path) -> Result<Program> {
        let bundle = bundle::bundle(&self.crates, source, &self.workspace.root)?;
        let mut errors = String::new();
        for (text, is_pruned) in [(bundle.pruned, true), (Some(bundle.whole), false)] {
            let Some(source) = text else { continue };
            if is_pruned {
                check_size(&source)?;
            }
            let cache = self.workspace.tool_folder().join(name);
            let executable = match self.compiler.compile(&source.code, &cache)? {
                Compiled::Rejected(said) => {
                    // The unpruned code's errors win: there, rustc can suggest the right name.
                    errors = in_own_files(&said, &source);
                    continue;
                }
                Compiled::Cached(executable) => executable,
                Compiled::Fresh(executable) => {
                    eprintln!("compiled {name}");
                    executable
                }
            };
            if !is_pruned {
                eprintln!("warning: {name} does not compile when pruned, so unused code stays in");
                check_size(&source)?;
            }
            return Ok(Program { source, executable });
        }
        if errors.contains("fastout") {
            errors += &format!("proconio-derive cannot be inlined. {FASTOUT_ADVICE}\n");
        } else if !bundle.left_out.is_empty() && errors.contains("macro") {
            let crates = bundle.left_out.join(", ");
            errors += &format!("The procedural macros of {crates} cannot be inlined; write out what they generate\n");
        }
        bail!(
            "{} does not compile as one file:\n{}",
            shown(source),
            errors.trim_end()
        )
    }
}

fn check_size(source: &Text) -> Result<()> {
    let size = source.code.len();
    ensure!(
        size <= SOURCE_LIMIT_BYTES,
        "the bundle has {size} bytes, and the judge takes at most {} KiB",
        SOURCE_LIMIT_BYTES >> 10
    );
    Ok(())
}
