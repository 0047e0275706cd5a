//! From a source file to a bundle that is known to compile, and to its two executables.

mod checked;
mod messages;
pub mod places;
mod stack;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::{fmt, thread};

use anstream::eprintln;
use anyhow::{anyhow, bail, ensure, Result};
use judge::cache::{self, Inputs, Kept};
use judge::facts::{PROGRAM, SOURCE_LIMIT_BYTES};
use judge::helper::Workshop;
use judge::rustc::Rustc;

use crate::bundle::{self, Bundle, Crates, Text};
use crate::hints;
use crate::workspace::{shown, Workspace};
use checked::CheckedBuilder;
pub use checked::Overflow;

pub struct Program {
    pub source: PathBuf,
    /// Its folder holds the bundle, compiled as on the judge.
    judges: Kept<Bundle>,
    pub checked: Option<Kept<()>>,
}

impl Program {
    pub fn bundle(&self) -> &Bundle {
        &self.judges.value
    }

    pub fn executable(&self) -> PathBuf {
        self.judges.folder.join(PROGRAM)
    }
}

/// The solution's fault, unlike other errors.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

impl std::error::Error for CompileError {}

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub rustc: Rustc,
    link_arguments: Vec<String>,
    crates: Crates,
    /// By [`Overflow`].
    checked: [OnceLock<Result<CheckedBuilder>>; 2],
    /// Their executables last as long as they do.
    helpers: Mutex<Vec<Program>>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        let rustc = Rustc::judges()?;
        eprintln!("using {}", rustc.version());
        Ok(Builder {
            workspace,
            link_arguments: stack::link_arguments(&rustc, &workspace.tool_folder())?,
            crates: Crates::resolve(workspace, rustc.platform())?,
            rustc,
            checked: Default::default(),
            helpers: Mutex::default(),
        })
    }

    /// With `checks`, the checked build is made at the same time as the judge's.
    pub fn build(&self, source: &Path, checks: bool) -> Result<Program> {
        let (judges, checked) = thread::scope(|scope| {
            let checked =
                checks.then(|| scope.spawn(|| self.checked_build(source, Overflow::Panics)));
            (
                self.judges_build(source),
                checked.map(|thread| thread.join().expect("no panic")),
            )
        });
        let judges = judges?;
        for warning in &judges.value.warnings {
            eprintln!("warning: {warning}");
        }
        Ok(Program {
            source: source.to_owned(),
            judges,
            checked: checked.transpose()?,
        })
    }

    pub fn checked_build(&self, source: &Path, overflow: Overflow) -> Result<Kept<()>> {
        let built = self
            .checked(overflow)
            .and_then(|checked| checked.program(&self.crates, source, &self.link_arguments));
        built.map_err(|error| {
            anyhow!(CompileError(format!(
            "the bundle compiles, but the checked build does not (--no-checks skips it):\n{error:#}"
        )))
        })
    }

    /// Its folder holds a program that does nothing, compiled as on the judge.
    pub fn empty_program(&self) -> Result<Kept<()>> {
        let home = self.workspace.tool_folder().join("empty");
        cache::keep(
            &home,
            (&self.rustc, &self.link_arguments),
            |folder: &Path, _: &mut Inputs| {
                self.rustc
                    .as_the_judge("fn main() {}", folder, &self.link_arguments)
                    .map(drop)
            },
        )
    }

    /// For generators, references, checkers and interactors.
    pub fn in_workshop<T>(&self, prepare: impl FnOnce(&Workshop<'_>) -> Result<T>) -> Result<T> {
        let build_rust = |source: &Path| {
            // Its compile error is no verdict on the solution.
            let program = self
                .build(source, false)
                .map_err(|error| anyhow!("{error:#}"))?;
            let executable = program.executable();
            self.helpers.lock().expect("no panic").push(program);
            Ok(executable)
        };
        prepare(&Workshop {
            folder: self.workspace.tool_folder(),
            build_rust: &build_rust,
        })
    }

    /// What a helper said, with places in its own files if it is in Rust.
    pub fn in_helpers_files(&self, executable: &Path, message: String) -> String {
        let helpers = self.helpers.lock().expect("no panic");
        match helpers
            .iter()
            .find(|helper| helper.executable() == executable)
        {
            Some(helper) => places::in_own_files(&message, &helper.bundle().text),
            None => message,
        }
    }

    fn checked(&self, overflow: Overflow) -> Result<&CheckedBuilder> {
        let checked = self.checked[overflow as usize]
            .get_or_init(|| CheckedBuilder::new(self.workspace, overflow));
        checked.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn judges_build(&self, source: &Path) -> Result<Kept<Bundle>> {
        let home = self.workspace.home_of(source).join("bundle");
        cache::keep(
            &home,
            (&self.rustc, &self.link_arguments),
            |folder: &Path, inputs: &mut Inputs| {
                *inputs = self.crates.manifests.clone();
                // If the compiler cannot tell, they stay.
                let unused_globs = || {
                    self.checked(Overflow::Panics)
                        .and_then(|checked| checked.unused_globs(&self.crates, source))
                        .unwrap_or_default()
                };
                let bundled = bundle::bundle(
                    &self.crates,
                    source,
                    &self.workspace.root,
                    inputs,
                    &unused_globs,
                );
                let (bundle, unpruned) =
                    bundled.map_err(|error| CompileError(format!("{error:#}")))?;
                let bundle = self.compile(source, bundle, unpruned, folder)?;
                eprintln!("compiled {}", self.workspace.program_at(source).name);
                Ok(bundle)
            },
        )
    }

    /// If the pruned text does not compile and the whole one does, the bundle takes that.
    fn compile(
        &self,
        source: &Path,
        mut bundle: Bundle,
        whole: Text,
        folder: &Path,
    ) -> Result<Bundle> {
        let arguments = [&self.link_arguments[..], &[messages::AS_JSON.to_owned()]].concat();
        let errors_in = |text: &Text| -> Result<Option<String>> {
            let compiled = self.rustc.as_the_judge(&text.code, folder, &arguments)?;
            Ok((!compiled.succeeded)
                .then(|| places::in_own_files(&messages::errors(&compiled.messages), text)))
        };
        let (source, size, limit) = (
            shown(source),
            bundle.text.code.len(),
            SOURCE_LIMIT_BYTES >> 10,
        );
        ensure!(
            size <= SOURCE_LIMIT_BYTES,
            CompileError(format!(
                "the bundle has {size} bytes ({}), and the judge takes at most {limit} KiB",
                bundle.sizes()
            ))
        );
        let Some(mut errors) = errors_in(&bundle.text)? else {
            return Ok(bundle);
        };
        if whole.code.len() <= SOURCE_LIMIT_BYTES && whole.code != bundle.text.code {
            let Some(better) = errors_in(&whole)? else {
                let first = errors
                    .split("\nerror")
                    .next()
                    .unwrap_or_default()
                    .trim_end();
                bundle.warnings.push(format!(
                    "{source} does not compile when pruned, so unused code stays in. The first error:\n{first}"
                ));
                bundle.text = whole;
                return Ok(bundle);
            };
            // These win: with all the code there, rustc can suggest the right name.
            errors = better;
        }
        let advice =
            bundle.advice_on(&errors) + &hints::on_compile_errors(&bundle, &errors).join("\n");
        bail!(CompileError(format!(
            "{source} does not compile:\n{}\n{advice}",
            errors.trim_end()
        )))
    }
}
